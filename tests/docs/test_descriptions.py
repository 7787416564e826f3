"""The manual page and bash's completion agree with --help. check-shells.sh tries the other shells."""
import re
import subprocess
import unittest

from manual import CHECKOUT, SHARE, commands, options_of

COMPLETE = """source "$1"; shift; COMP_WORDS=(hexrender "$@"); COMP_CWORD=$#
current=${COMP_WORDS[-1]}; _hexrender hexrender "${current#=}"; echo "${COMPREPLY[@]}" """


def offers(*words):
    call = ["bash", "-uc", COMPLETE, "bash", SHARE / "hexrender.bash", *words]
    return set(subprocess.run(call, cwd=CHECKOUT, capture_output=True, text=True, check=True).stdout.split())


class Descriptions(unittest.TestCase):
    def test_the_page_has_every_command_and_option(self):
        page = (SHARE / "hexrender.1").read_text().replace("\\-", "-")
        self.assertEqual(re.findall(r"^\.SS ([a-z]+)$", page, re.M), commands())
        self.assertEqual(set(re.findall(r"^\\fB(--[a-z-]+)", page, re.M)), set().union(*map(options_of, commands())))

    def test_bash_offers_each_commands_own_options(self):
        for command in commands():
            self.assertEqual(offers(command, "--"), options_of(command))
        self.assertEqual(offers("a.snap", "-"), options_of("render"))

    def test_bash_offers_what_fits_the_place(self):
        for words, expected in [
            (["gen"], {"generate"}),
            (["golden", ""], {"check", "update", "review"}),
            (["--glyphs", ""], {"unicode", "ascii"}),
            (["--glyphs", "="], {"unicode", "ascii"}),
            (["play", "--camera", "=", "t"], {"tactical"}),
            (["--size", ""], set()),
            (["--path", "scenes/crypt.p"], {"scenes/crypt.path"}),
            (["serve", "--root", "docs/gal"], {"docs/gallery"}),
            (["--budget", "scenes/crypt.s"], {"scenes/crypt.snap"}),
        ]:
            self.assertEqual(offers(*words), expected, words)
