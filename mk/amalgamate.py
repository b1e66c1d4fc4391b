"""amalgamate.py OUTPUT [-DOPTION...] SOURCE... writes libpqov as one C file. `make amalgamation` runs it.

No preprocessor runs, so the file serves every target. The headers through which the sources talk come once,
at the top. Each source follows with its other headers, which hold a set's or a backend's constants and
code. There its file-scope names get a prefix, and after it its macros are undefined.
"""

from __future__ import annotations

import functools
import itertools
import re
import string
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
INCLUDE_PATH = [ROOT / "src", ROOT / "utils"]

PROLOGUE = """\
/* libpqov in one file, written by `make amalgamation`. SPDX-License-Identifier: CC0-1.0 OR Apache-2.0 */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#ifndef _DARWIN_C_SOURCE
#define _DARWIN_C_SOURCE
#endif

/* The library is tuned at this level. */
#if defined(__GNUC__) && !defined(__clang__) && defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
#pragma GCC optimize("O3")
#endif

/* Unused inline functions are expected in headers, which these no longer are. */
#ifdef __clang__
#pragma clang diagnostic ignored "-Wunused-function"
#pragma clang diagnostic ignored "-Wunused-const-variable"
#endif

/* What gcc first sees under a target pragma, it cannot inline under another. */
#if defined(__x86_64__)
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif
#include <stdlib.h>
#include <string.h>
"""

STRING = r""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"""
TOKEN = re.compile(rf"{STRING}|#include.*|\w+|->|[=!<>]=|\S")
DEFINED = re.compile(r"^ *# *define +(\w+)", re.M)
LINKED = re.compile(r"^#define (\w+) PQOV_SYMBOL\(\1\)", re.M)
NAMES_HEADER = re.compile(r'^(#define (\w+)) +"([\w/]+\.h)"$')
GUARDED = re.compile(r"\s*#ifndef (\w+_H)\n#define \1\n")
TYPE_KEYWORDS = ("enum", "struct", "union")


@functools.cache
def without_comments(path: Path) -> str:
    text = re.sub(rf"({STRING})|/\*.*?\*/", lambda found: found[1] or "", path.read_text("utf-8"), flags=re.S)
    return re.sub(r" *\n(\s*\n)?", "\n", re.sub(r" *\\\n *", " ", text))


def find(name: str, includer: Path) -> Path | None:
    return next(
        ((f / name).resolve() for f in [includer.parent, *INCLUDE_PATH] if (f / name).is_file()), None
    )


class Expansion:
    """Puts files in the place of their #include lines, and leaves out those that are certain to be there."""

    def __init__(self, present: set[Path]) -> None:
        self.lines: list[str] = []
        # For each #if that is open, the files that its branch has included so far.
        self.present = [set(present)]
        # For a macro that an #include names, its headers. It is defined as an index into them.
        self._headers: dict[str, list[str]] = {}

    def add(self, path: Path) -> None:
        if any(path in files for files in self.present):
            return
        text = without_comments(path)
        lines = text.strip().splitlines()
        # A guard stays, but is no reason to include anything again.
        guard = GUARDED.match(text) is not None
        if guard:
            self.present[-1].add(path)
        for number, line in enumerate(lines):
            if guard and number in (0, len(lines) - 1):
                self.lines.append(line)
            else:
                self._add_line(line, path)

    def _add_line(self, line: str, path: Path) -> None:
        if named := NAMES_HEADER.match(line):
            headers = self._headers.setdefault(named[2], [])
            headers += [] if named[3] in headers else [named[3]]
            self.lines.append(f"{named[1]} {headers.index(named[3])}")
        elif computed := re.match(r"#include (\w+)", line):
            headers = self._headers.get(computed[1], [])
            for index, name in enumerate(headers):
                include = [f'#include "{name}"']
                for part in (
                    include if len(headers) == 1 else [f"#if {computed[1]} == {index}", *include, "#endif"]
                ):
                    self._add_line(part, path)
        elif included := re.match(r'#include "(.*)"', line):
            if header := find(included[1], path):
                self.add(header)
            else:
                self.lines.append(f'#error "{included[1]} is for single instances"')
        else:
            if line.startswith(("#el", "#endif")):
                self.present.pop()
            if line.startswith(("#if", "#el")):
                self.present.append(set())
            self.lines.append(line)

    def text(self) -> str:
        return "\n".join(self.lines) + "\n"


class Word(NamedTuple):
    """An identifier, with the two tokens before it and the one after."""

    name: str
    start: int
    scopes: tuple[str, ...]  # the open brackets, outermost first; a type's brace goes by its keyword
    earlier: str
    before: str
    after: str

    def is_declared_at_file_scope(self) -> bool:
        """Finding more is harmless, since a name is renamed throughout."""
        if self.scopes[-1:] == ("enum",):
            return self.before in ("{", ",")
        if self.scopes == ("(",):
            return (self.earlier, self.before, self.after) == ("(", "*", ")")
        return not self.scopes and self.after in ("(", "[", "{", "=", ",", ";", "__attribute__")

    def is_member(self) -> bool:
        declared = self.scopes[-1:] in [("struct",), ("union",)] and self.after in ("[", ",", ";")
        return (
            declared or self.before in (".", "->") or (self.scopes[-1:], self.before) == (("offsetof",), ",")
        )


def words(text: str) -> Iterator[Word]:
    found = list(TOKEN.finditer(text))
    tokens = ["", "", *(match[0] for match in found), ""]
    scopes: tuple[str, ...] = ()
    for match, earlier, before, token, after in zip(found, tokens, tokens[1:], tokens[2:], tokens[3:]):
        if token == "{":
            scopes += (next((word for word in (before, earlier) if word in TYPE_KEYWORDS), token),)
        elif token in ("(", "["):
            scopes += (before if before == "offsetof" else token,)
        elif token in (")", "]", "}"):
            scopes = scopes[:-1]
        elif token.isidentifier():
            yield Word(token, match.start(), scopes, earlier, before, after)


class Common:
    """The headers of libpqov's own types and of whatever has external linkage, and all that they include."""

    def __init__(self) -> None:
        headers = sorted(path for folder in INCLUDE_PATH for path in folder.rglob("*.h"))
        expansion = Expansion(set())
        for path in headers:
            text = without_comments(path)
            if LINKED.search(text) or "\nstruct pqov_" in text or path.name == "snova_kernels.h":
                expansion.add(path)
        self.files = expansion.present[0]
        text = expansion.text()
        self.macros = set(DEFINED.findall(text))
        self.tags = set(re.findall(r"\bstruct (\w+)", text))
        # Wiping the stack relies on these having frames of their own, as they do between files.
        functions = "|".join(LINKED.findall(text))
        self.text = re.sub(rf"^(?=\w[\w *]*\b(?:{functions})\()", "NO_INLINE ", text, flags=re.M)


def unit(path: Path, number: int, common: Common) -> str:
    expansion = Expansion(common.files)
    expansion.add(path)
    text = re.sub(r"^#define _\w+_SOURCE\n", "", expansion.text(), flags=re.M)
    macros = sorted(set(DEFINED.findall(text)) - common.macros)
    code = re.sub(r"^#.*", "", text, flags=re.M)
    names = {word.name for word in words(code) if word.is_declared_at_file_scope()}
    # A macro may hold enumerators.
    names |= set(re.findall(r"\b([A-Z][A-Z0-9_]*) = ", "".join(re.findall(r"^#define.*", text, re.M))))
    names -= {*macros, *common.macros, *common.tags, *TYPE_KEYWORDS}
    names = {name for name in names if not name.startswith(("_", "pqov_"))}
    # Or functions, whose names it pastes from a stem and a number.
    stems = re.findall(r"\bstatic [\w *]*?(\w+)##\w+\(", text)
    own = (word for word in words(text) if word.name in names or word.name.rstrip(string.digits) in stems)
    cuts = [word.start for word in own if not word.is_member()]
    text = f"u{number}_".join(text[start:end] for start, end in zip([0, *cuts], [*cuts, len(text)]))
    return f"\n/* {path.relative_to(ROOT).as_posix()} */\n{text}" + "".join(f"#undef {m}\n" for m in macros)


def main(output: str, *arguments: str) -> None:
    options = [f"#define {word[2:]} 1\n" for word in arguments if word.startswith("-D")]
    # The system's headers come last, since they define many macros.
    sources = sorted((ROOT / word for word in arguments if word[0] != "-"), key=lambda p: p.name[:3] == "os_")
    common = Common()
    units = map(unit, sources, itertools.count(1), itertools.repeat(common))
    Path(output).write_bytes("".join([PROLOGUE, *options, common.text, *units]).encode())


if __name__ == "__main__":
    main(*sys.argv[1:])
