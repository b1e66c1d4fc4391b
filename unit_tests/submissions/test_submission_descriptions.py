"""generate_filedescriptions_for_nist.py, on the listings of several ls programs and on none."""

import os
import pty
import random
import re
import sys
from contextlib import contextmanager

import pytest

from helpers.harness import CI, QUICK, ROOT, need, need_linux, need_linux_x86, run, scratch, tiered
from helpers.submission_support import DESCRIBE, script
from submission.command import Failure
from submission.listing import listed_files

FILES = {
    ".hidden": ("# Settings. More about them.\n", "Settings."),
    "a.c": (
        "/* One sentence\n * on two lines, e.g. This.\n *\n * Details. */\n",
        "One sentence on two lines, e.g. This.",
    ),
    "old a.c": ("\ufeff// Ends like another name.\r\n// Second.\r\nint a;\r\n", "Ends like another name."),
    "my folder/ends with:": ("Plain text\n\nMore.\n", "Plain text"),
    "my folder/two  spaces.sh": ("#!/bin/sh\n# SPDX-License-Identifier: CC0-1.0\n# A script.\n", "A script."),
    "my folder/total 3/page.md": ("# A title\n\nText.\n", "A title"),
    "my folder/total 3/x -> y.py": ('"""A module."""\n', "A module."),
    "nothing": ("", "An empty file."),
}
EXPECTED = {name: description for name, (_, description) in FILES.items()} | {"link": "A link to old a.c."}

# No heading for the first folder, marks after the mode, and a group with a space.
BSD_LISTING = """total 24
drwxr-xr-x   8 me  domain users  256 Dec 25 06:07 .
drwx------@  5 me  staff  160 Dec 25 06:07 ..
-rw-r--r--@  1 me  staff   29 Dec 25 06:07 .hidden
-rw-r--r--+  1 me  domain users   64 25 déc  2024 a.c
lrwxr-xr-x   1 me  staff    7 Dec 25 06:07 link -> old a.c
drwxr-xr-x   5 me  staff  160 Dec 25 06:07 my folder
-rw-r--r--   1 me  staff    0 12 25 06:07 nothing
-rw-r--r--   1 me  staff   52 Dec 25  2024 old a.c

./my folder:
total 16
-rw-r--r--  1 me  staff   18 Dec 25 06:07 ends with:
drwxr-xr-x  4 me  staff  128 Dec 25 06:07 total 3
-rwxr-xr-x  1 me  staff   57 Dec 25 06:07 two  spaces.sh

./my folder/total 3:
合計 16
-rw-r--r--  1 me  staff  17 12月 25 06:07 page.md
-rw-r--r--  1 me  staff  16 12月 25 06:07 x -> y.py
"""


@contextmanager
def sample():
    with scratch() as folder:
        for name, (content, _) in FILES.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content.encode())
        (folder / "my folder/two  spaces.sh").chmod(0o755)
        os.utime(folder / "a.c", (0, 0))
        (folder / "link").symlink_to("old a.c")
        yield folder


def described(folder, **options):
    lines = script(DESCRIBE, cwd=folder, text=False, **options).stdout.decode().splitlines()
    rows = dict(re.fullmatch(r"(.*\S)  +(\S.*)", line).groups() for line in lines)
    assert len(rows) == len(lines)
    return rows


def listing(folder, *command, env=None):
    return run(*command, cwd=folder, env=env, text=False).stdout


@pytest.mark.parametrize(
    "command",
    tiered(
        [
            "ls -alR",
            "busybox ls -alR",
            "ls -alRF --color=always --full-time",
            "ls -lAR --quoting-style=shell",
        ],
        lambda command: QUICK if command == "ls -alR" else CI,
    ),
)
def test_piped(command):
    need(command.split()[0])
    if "--" in command:
        need_linux_x86()
    with sample() as folder:
        assert described(folder, input=listing(folder, *command.split())) == EXPECTED


def test_bsd_listing():
    with sample() as folder:
        for text in (
            BSD_LISTING,
            "\ufeff" + BSD_LISTING.replace("\n", "\r\n"),
            BSD_LISTING.replace("\n", "\r"),
        ):
            assert described(folder, input=text.encode()) == EXPECTED


@pytest.mark.ci
@pytest.mark.parametrize("language, encoding", [("fr_FR", "ISO-8859-1"), ("ja_JP", "UTF-8")])
def test_other_locale(language, encoding):
    need_linux_x86()
    need("localedef")
    with sample() as folder, scratch() as locales:
        run("localedef", "-i", language, "-f", encoding, locales / "other")
        env = {"LOCPATH": str(locales), "LC_ALL": "other"}
        name = os.fsdecode("é.h".encode(encoding))
        (folder / name).write_text("/* Accented. */")
        text = listing(folder, "ls", "-alR", env=env)
        assert b" Jan " not in text, "the locale is in use"
        assert described(folder, input=text, env=env) == EXPECTED | {"é.h": "Accented."}


def test_markup_and_long_headers(tmp_path):
    files = {
        "speed.svg": ((ROOT / "docs/performance-calls.svg").read_text(), "An SVG image."),
        "titled.svg": ("<svg>\n<title>Key\n sizes</title></svg>", "An SVG image: Key sizes"),
        "spec.tex": ("\\documentclass{article}\n\\title{UOV}\n", "A LaTeX source: UOV"),
        "part.tex": ("\\usepackage{amsmath}\n", "A LaTeX source."),
        "words.txt": ("word " * 2000, " ".join(["word"] * 39) + "..."),
        "digits.txt": ("1" * 5000, "1" * 197 + "..."),
    }
    for name, (content, _) in files.items():
        (tmp_path / name).write_text(content)
    assert described(tmp_path) == {name: description for name, (_, description) in files.items()}


def test_without_a_pipe():
    controller, terminal = pty.openpty()
    with sample() as folder, open(controller), open(terminal):
        assert described(folder) == described(folder, stdin=terminal) == EXPECTED


@pytest.mark.parametrize("output", ["README", "../outside"])
def test_appending_again_adds_only_what_is_new(output, tmp_path):
    if output != "README":
        need_linux()
    folder = tmp_path / "tree"
    folder.mkdir()

    def append():
        line = f'ls -alR | "$@" >>{output}'
        run("sh", "-c", line, "sh", sys.executable, ROOT / DESCRIBE, cwd=folder)
        return (folder / output).read_text()

    (folder / output).touch()
    (folder / "a.c").write_text("/* The first. */")
    first = append()
    assert "The first." in first and append() == first
    (folder / "a longer name.c").write_text("/* The second. */")
    assert append() == first + "a longer name.c  The second.\n"


def test_bad_input():
    with sample() as folder:

        def refusal(text):
            done = script(DESCRIBE, cwd=folder, input=text, status=1)
            assert done.stdout == "" and "Traceback" not in done.stderr
            return done.stderr

        assert "line 1 is not from `ls -alR`" in refusal("a.c\nlink\n")
        assert "elsewhere" in refusal("./elsewhere:\ntotal 0\n")
        (folder / "old a.c").unlink()
        assert "line 9 lists a file" in refusal(BSD_LISTING)
        (folder / "bare.c").write_text("#include <stdio.h>\n")
        assert "bare.c does not start with a comment" in script(DESCRIBE, cwd=folder).stderr


def mutated(rng, text):
    """Drops, doubles, truncates or garbles one line or one byte."""
    pieces = text.splitlines(keepends=True) if rng.randrange(2) else [bytes([byte]) for byte in text]
    if not pieces:
        return text
    at = rng.randrange(len(pieces))
    piece, cut = pieces[at], rng.randrange(len(pieces[at]))
    noise = bytes([rng.choice([rng.randrange(256), *b"\0\n\r:'\"-l \xff"])])
    before, after = b"".join(pieces[:at]), b"".join(pieces[at + 1 :])
    return before + rng.choice(
        [
            after,
            piece * 2 + after,
            piece[:cut],
            piece[:cut] + b"\n" + after,
            piece[:cut] + noise + piece[cut + 1 :] + after,
        ]
    )


def test_damaged_listings():
    rng = random.Random(1)
    with sample() as folder:
        # Opening it would block, so no listing may pass it off as a file.
        os.mkfifo(folder / "pipe")
        real = listing(folder, "ls", "-alR")
        originals = [real, real.replace(b"\nprw", b"\n-rw"), BSD_LISTING.encode()]
        outcomes = set()
        for _ in range(3000):
            text = rng.choice(originals)
            for _ in range(rng.randint(1, 3)):
                text = mutated(rng, text)
            try:
                paths = listed_files(text, folder)
            except Failure as failure:
                assert re.match(r"line \d+ ", str(failure)), text
                outcomes.add("refused")
            else:
                assert all(path.is_symlink() or path.is_file() for path in paths), text
                outcomes.add("whole" if len(paths) == len(EXPECTED) else "part")
        assert outcomes == {"refused", "whole", "part"}
