"""Prints a line on what each file is, for the files that `ls -alR` pipes in, or all below this folder."""

import argparse
import contextlib
import os
import re
import signal
import stat
import sys
from pathlib import Path

from .command import Failure
from .descriptions import HEADER_BYTES, describe, table

_MODE = re.compile(r"([-bcdlpsw])[-rwxsStTlL]{9}\S?\s")
_COLOUR = re.compile(r"\x1b\[[0-9;]*[mK]")
_HINT = "\nIf ls escaped the name, run this script with nothing piped in."


def _claim_name(line: str, unclaimed: list[str]) -> str:
    """The file that an entry is about, or "". Owners and dates vary with the system and the locale and may
    have spaces, as names may, so the end of the line is compared with the names that the folder has."""
    is_link = line.startswith("l")
    for name in unclaimed:
        # As ls prints it plainly, with -F, and with quotes.
        for shown in (name, f"{name}*", f"{name}@", f"'{name}'", f'"{name}"'):
            if f" {shown} -> " in line if is_link else line.endswith(f" {shown}"):
                unclaimed.remove(name)
                return name
    return ""


def _files_in(folder: Path) -> list[str]:
    """Longest first, since one name may be the end of another."""
    names = [entry.name for entry in os.scandir(folder) if entry.is_symlink() or entry.is_file()]
    return sorted(names, key=len, reverse=True)


def listed_files(listing: bytes, top: Path) -> list[Path]:
    """The files of a listing that was made in top. Each exists; a listing that does not fit is a Failure."""
    paths = []
    # BSD's ls does not name the first folder.
    folder = top
    unclaimed = _files_in(folder)
    previous = "blank"
    for number, line in enumerate(re.split(r"\r\n?|\n", _COLOUR.sub("", os.fsdecode(listing))), 1):
        mode = _MODE.match(line)
        if not line.strip():
            previous = "blank"
        elif mode:
            previous = "entry"
            if mode[1] in "-l":
                name = _claim_name(line, unclaimed)
                if not name:
                    raise Failure(
                        f"line {number} lists a file that {folder.resolve()} does not have: {line}{_HINT}"
                    )
                paths.append(folder / name)
        elif previous == "blank" and line.endswith(":"):
            previous = "folder"
            folder = top / (line[1:-2] if line[0] in "'\"" and line[0] == line[-2] else line[:-1])
            try:
                unclaimed = _files_in(folder)
            except (OSError, ValueError):
                raise Failure(f"line {number} names no folder that can be read here: {line}{_HINT}") from None
        elif (previous == "folder" or number == 1) and re.search(r"\d", line):
            previous = "total"  # in any language
        else:
            raise Failure(f"line {number} is not from `ls -alR`: {line}")
    return paths


def walked_files(folder: Path) -> list[Path]:
    paths = []
    for path in folder.iterdir():
        mode = path.lstat().st_mode
        if stat.S_ISDIR(mode):
            paths += walked_files(path)
        elif stat.S_ISREG(mode) or stat.S_ISLNK(mode):
            paths.append(path)
    return paths


def _is_output(path: Path) -> bool:
    """Whether this is the regular file that the descriptions go to."""
    output = os.fstat(sys.stdout.fileno())
    return stat.S_ISREG(output.st_mode) and path.exists() and os.path.samestat(path.stat(), output)


def _words(line: str) -> str:
    return " ".join(line.split())


def _written_before(paths: list[Path]) -> str:
    """What the output file holds already. Linux can reopen one that is outside the tree."""
    for path in filter(_is_output, [*paths, Path("/dev/stdout")]):
        with contextlib.suppress(OSError):
            return path.read_bytes().decode(errors="surrogateescape")
    return ""


def _row(path: Path) -> tuple[str, str]:
    if path.is_symlink():
        return str(path), f"A link to {os.readlink(path)}."
    if _is_output(path):
        return str(path), "This file."
    with path.open("rb") as file:
        return str(path), describe(str(path), file.read(HEADER_BYTES))


def main() -> None:
    usage = "[ls -alR |] python3 %(prog)s [-h] [>> README]"
    epilog = "Each description is the first sentence of the file's own header."
    argparse.ArgumentParser(usage=usage, description=__doc__, epilog=epilog).parse_args()
    piped = b"" if sys.stdin is None or sys.stdin.isatty() else sys.stdin.buffer.read()
    listing = piped.removeprefix(b"\xef\xbb\xbf")
    paths = listed_files(listing, Path()) if listing.strip() else walked_files(Path())
    if not paths:
        raise Failure("there are no files to describe")
    # Sorted here, so that the result does not depend on the locale of ls.
    rows = map(_row, sorted(set(paths)))
    known = set(map(_words, _written_before(paths).splitlines()))
    text = table(row for row in rows if _words(" ".join(row)) not in known)
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    sys.stdout.buffer.write(text.encode(errors="surrogateescape"))
    sys.stdout.buffer.flush()
