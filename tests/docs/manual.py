"""The documents, and what they show."""
import functools
import os
import re
import subprocess
import textwrap
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ["HEXRENDER"])
SHARE = PROGRAM.parent / "share"
PAGES = [CHECKOUT / "README.md", *sorted((CHECKOUT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```\w*\n(.*?)^```$|(?<=\n\n)((?:    [^\n]*\n)+)", re.M | re.S)


def blocks(page):
    return [fenced or textwrap.dedent(indented) for fenced, indented in BLOCK.findall(page.read_text())]


def scenes_shown():
    return [text for page in PAGES for text in blocks(page) if re.search("^hexrender: 1$", text, re.M)]


@functools.cache
def help_of(command):
    return subprocess.run([PROGRAM, command, "--help"], capture_output=True, text=True, check=True).stdout


def commands():
    return ["render", *re.findall(r"^ +hexrender ([a-z]+) ", help_of("render"), re.M)]


def options_of(command):
    return set(re.findall(r"^  (--[a-z-]+)", help_of(command), re.M))
