"""The documents' commands run, their scenes load, and what they name exists."""
import os
import pty
import re
import select
import shlex
import subprocess
import tempfile
import termios
import unittest
from contextlib import ExitStack
from pathlib import Path

from manual import CHECKOUT, PAGES, PROGRAM, blocks, commands, options_of
from stand_ins import furnish

IS_COMMAND = re.compile(r"(\$ )?(hexrender|game|curl|parallel|rm|head|mkdir|echo) ")
IS_SYNOPSIS = re.compile(r"hexrender [^#]*( \[|\b(SCENE|OUT|REPORT)\b|  [a-z])")
FINDS_FAULT = re.compile(r"hexrender diff |audit scenes/unreadable|# fails")
# Findings in files that the reader has too.
IS_QUOTATION = re.compile(r"error \[[a-z-]+\] (scenes/|level\.snap)")
OTHER_PROGRAMS_OPTIONS = {"--cflags", "--libs", "--static", "--demo", "--data-binary", "--tool"}
# By its first line, the file that a snippet is saved as, and the commands that try it.
SNIPPETS = {
    "hexrender: 1": ("level.snap", "hexrender level.snap"),
    "hexrender-path: 1": ("shown.path", "hexrender room.snap --path shown.path --frame 1"),
    "hexrender-suite: 1": ("golden/suite.yaml", "hexrender golden update"),
    '{"hexrender": 1,': ("shown.jsonl", "hexrender --stream --hash <shown.jsonl"),
}
# Files that a page takes its reader to have made.
PREPARATIONS = {
    "convert.md": "hexrender convert room.snap from-the-game.snapb; ln -s /bin/cat bin/less",
    "play.md": "rm walk.path",
    "diff.md": "mkdir golden; hexrender room.snap --yaw 5 --ansi=golden/room.ans --png before.png;"
               "hexrender room.snap --png after.png",
}


class Reader:
    """Follows one page from the top, in a folder of its own."""

    def __init__(self, page, stack):
        self.page, self.stack, self.port = page, stack, None
        self.folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        furnish(self.folder)
        (self.folder / "bin/hexrender").symlink_to(PROGRAM)
        self.env = {"HOME": str(self.folder), "PATH": f"{self.folder}/bin:{os.environ['PATH']}", "TERM": "xterm"}
        self.said = ""

    def start(self, line, **streams):
        call = ["bash", "-eo", "pipefail", "-c", line]
        process = self.stack.enter_context(subprocess.Popen(call, cwd=self.folder, env=self.env, **streams))
        self.stack.callback(process.kill)
        return process

    def run(self, line, status=0):
        process = self.start(line, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        out, err = (text.decode(errors="replace") for text in process.communicate(timeout=120))
        assert process.returncode == status, f"{line}\n{out[-1000:]}{err}"
        self.said += out

    def play(self, line):
        ours, theirs = pty.openpty()
        self.stack.callback(os.close, ours)
        self.stack.callback(os.close, theirs)
        termios.tcsetwinsize(theirs, (24, 80))
        process = self.start(line, stdin=theirs, stdout=theirs, stderr=theirs, start_new_session=True)
        seen = b""
        while process.poll() is None:
            if select.select([ours], [], [], 0.05)[0]:
                news = os.read(ours, 1 << 16)
                # A terminal answers each query, and the player quits once there is a picture.
                os.write(ours, b"\033[?62c" * news.count(b"\033[c") + b"q" * (len(seen + news) > 1000))
                seen += news
        assert process.returncode == 0, f"{line}\n{seen[-1000:]}"

    def serve(self, line):
        """On any free port, and on loopback whatever the page says."""
        call = re.sub(r"--address \S+", "--address 127.0.0.1", line.split("#")[0])
        process = self.start(f"exec {call} --port 0", stdout=subprocess.PIPE, text=True)
        address = re.match(r"http://127\.0\.0\.1:(\d+)/", process.stdout.readline())
        assert address, line
        self.port = address[1]

    def type(self, line):
        if line.startswith("hexrender serve"):
            self.serve(line)
        elif line.startswith("hexrender play") and "--screenreader" not in line.split("#")[0]:
            self.play(line)
        elif line.startswith("curl"):
            assert self.port and "'localhost:8420/" in line, line
            self.run(line.replace("localhost:8420", f"127.0.0.1:{self.port}").replace("curl", "curl -qsSf", 1))
        else:
            self.run(line, status=1 if FINDS_FAULT.search(line) else 0)

    def follow(self):
        self.run(PREPARATIONS.get(self.page.name, ":"))
        for text in blocks(self.page):
            self.follow_block(text)

    def follow_block(self, text):
        for start, (name, command) in SNIPPETS.items():
            if text.startswith(start):
                (self.folder / name).parent.mkdir(exist_ok=True)
                (self.folder / name).write_text(text)
                self.run(command)
                return
        for line in text.splitlines():
            if IS_SYNOPSIS.match(line):
                check_synopsis(line)
            elif IS_COMMAND.match(line):
                self.type(line.removeprefix("$ "))
            elif IS_QUOTATION.match(text):
                assert line.strip() in self.said, f"the program no longer says: {line}"


def check_synopsis(line):
    words = shlex.split(line.split("  ")[0])
    command = words[1] if words[1].isalpha() and words[1].islower() else "render"
    assert command in commands(), line
    assert set(re.findall(r"--[a-z-]+", " ".join(words))) <= options_of(command), line


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


class Pages(unittest.TestCase):
    def test_a_reader_can_follow_each(self):
        for page in PAGES:
            with self.subTest(page.name), ExitStack() as stack:
                Reader(page, stack).follow()

    def test_they_name_every_option_and_no_other(self):
        options = set().union(*map(options_of, commands()))
        named = {name for page in PAGES for name in re.findall(r"(?<![\w#-])--[a-z][a-z-]*", page.read_text())}
        self.assertEqual(named - OTHER_PROGRAMS_OPTIONS, options)

    def test_the_targets_and_files_that_they_name_exist(self):
        makefile = (CHECKOUT / "Makefile").read_text().replace("\\\n", "")
        targets = " ".join(re.findall(r"^\.PHONY:(.*)", makefile, re.M)).split()
        for page in PAGES:
            text = page.read_text()
            for target in re.findall(r"(?:`|^    )make ([a-z-]+)(?![\w/])", text, re.M):
                with self.subTest(page.name, target=target):
                    self.assertIn(target, targets)
            for name in re.findall(r"`((?:cmd|examples|formats|packaging|render|scenes|scripts|tests)/[\w./-]*)`", text):
                with self.subTest(page.name, file=name):
                    self.assertTrue((CHECKOUT / name).exists())

    def test_links_lead_somewhere(self):
        for page in PAGES:
            for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
                with self.subTest(page.name, link=name, anchor=anchor):
                    target = page.parent / name if name else page
                    self.assertTrue(target.exists())
                    self.assertTrue(not anchor or anchor in anchors(target))

    def test_the_readme_leads_to_each(self):
        for page in PAGES[1:]:
            with self.subTest(page.name):
                self.assertTrue(f"(docs/{page.name})" in PAGES[0].read_text())
