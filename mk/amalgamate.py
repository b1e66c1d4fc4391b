"""amalgamate.py OUTPUT [-DOPTION...] SOURCE... writes libpqov as one C file. `make amalgamation` runs it.

No preprocessor runs, so the file serves every target. It has these parts:

- The headers through which the sources talk to each other come once, at the top.
- Every other word of the code is then defined as a macro that appends the number of the current source.
  That keeps the sources' static names apart, without anybody having to know which words those are.
- Each source follows. After it, the macros that it may have defined are undefined.
- A scheme stands once, at the end, and the file includes itself to compile it for each set and backend.
"""

from __future__ import annotations

import functools
import re
import sys
from collections.abc import Iterable
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
INCLUDE_PATH = [ROOT / "src", ROOT / "utils"]

PROLOGUE = """\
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
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#endif
#include <stdlib.h>
#include <string.h>

/* This file includes itself. An older compiler finds it only under its first name. */
#ifdef __FILE_NAME__
#define PQOV_SELF __FILE_NAME__
#else
#define PQOV_SELF "pqov.c"
#endif
"""

# Prefixes for pasting, and the words of C and of its library that the common headers may lack.
NOT_OURS = re.compile(
    r"_\w+|\w+_|(u?int|poly|size)\w*_t|v\w+_[psu]\d+|atomic_\w+|ATOMIC_\w+|\w*INT\w*_(MAX|C)|SIZE_MAX|NULL"
    r"|mem(cpy|move|set|cmp|chr)|str(cmp|chr|len)"
    r"|wasm_[iuv]\d\w+|v128_t"
    r"|malloc|free|getenv|offsetof|noclone|noinline|vector_size|aligned|may_alias|target|cleanup"
    r"|break|case|continue|default|do|double|else|for|goto|long|restrict|short|signed|sizeof|switch|union|volatile|while"
)
STRING = r""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"""
DEFINED = re.compile(r"^#define (\w+)", re.M)
LINKED = re.compile(r"^#define (\w+) PQOV_SYMBOL\(\1\)", re.M)
NAMES_HEADER = re.compile(r'^#define (\w+) "([\w/]+\.h)"$', re.M)
GUARDED = re.compile(r"#ifndef (\w+_H)\n#define \1\n")


@functools.cache
def code_of(path: Path) -> str:
    """Without comments, empty lines and line continuations."""
    text = re.sub(rf"({STRING})|/\*.*?\*/", lambda found: found[1] or "", path.read_text("utf-8"), flags=re.S)
    return re.sub(r" *\n\s*?(?= *\S|\Z)", "\n", re.sub(r" *\\\n *", " ", text)).strip() + "\n"


def all_files(pattern: str) -> list[Path]:
    return sorted(path for folder in INCLUDE_PATH for path in folder.rglob(pattern))


@functools.cache
def headers_by_macro() -> dict[str, list[str]]:
    """For each macro that an #include may name, its headers. It is defined as an index into them instead."""
    found: dict[str, list[str]] = {}
    for macro, header in sorted(
        {pair for path in all_files("*.[ch]") for pair in NAMES_HEADER.findall(code_of(path))}
    ):
        found.setdefault(macro, []).append(header)
    return found


def find(name: str, includer: Path) -> Path | None:
    """None for what only a single instance has."""
    paths = [(folder / name).resolve() for folder in [includer.parent, *INCLUDE_PATH]]
    return next((path for path in paths if path.is_file() and "m4" not in path.relative_to(ROOT).parts), None)


def part(number: int) -> list[str]:
    return [f"#define PQOV_PART {number}", "#include PQOV_SELF", "#undef PQOV_PART"]


class Expansion:
    """Puts files in the place of their #include lines, and leaves out those that are certain to be there."""

    def __init__(
        self, paths: Iterable[Path], present: Iterable[Path] = (), parts: list[Path] | None = None
    ) -> None:
        self._lines: list[str] = []
        # For each #if that is open, the files that its branch has included so far.
        self._present = [set(present)]
        # If it is a list, included files are added to it and stand elsewhere.
        self._parts = parts
        for path in paths:
            self._add(path)
        self.files = self._present[0]
        self.text = "".join(f"{line}\n" for line in self._lines)

    def _add(self, path: Path) -> None:
        if any(path in files for files in self._present):
            return
        lines = code_of(path).splitlines()
        # A guard stays, but is no reason to include anything again.
        guard = GUARDED.match(code_of(path)) is not None
        if guard:
            self._present[-1].add(path)
        for number, line in enumerate(lines):
            if guard and number in (0, len(lines) - 1):
                self._lines.append(line)
            else:
                self._add_line(line, path)

    def _include(self, name: str, includer: Path) -> None:
        header = find(name, includer)
        if header is None:
            self._lines.append(f'#error "{name} is for single instances"')
        elif self._parts is None or header in self._present[0]:
            self._add(header)
        else:
            self._parts += [header] * (header not in self._parts)
            self._lines += part(1 + self._parts.index(header))

    def _add_line(self, line: str, path: Path) -> None:
        if named := NAMES_HEADER.match(line):
            self._lines.append(f"#define {named[1]} {headers_by_macro()[named[1]].index(named[2])}")
        elif computed := re.match(r"#include (\w+)", line):
            for index, name in enumerate(headers_by_macro()[computed[1]]):
                for choice in f"#if {computed[1]} == {index}", f'#include "{name}"', "#endif":
                    self._add_line(choice, path)
        elif included := re.match(r'#include "(.*)"', line):
            self._include(included[1], path)
        elif not re.match(r"#define _\w+_SOURCE", line):
            if line.startswith(("#el", "#endif")):
                self._present.pop()
            if line.startswith(("#if", "#el")):
                self._present.append(set())
            self._lines.append(line)


def words_of(text: str) -> set[str]:
    return set(re.findall(r"\b[A-Za-z_]\w*", re.sub(STRING, "", text)))


def main(output: str, *arguments: str) -> None:
    sources = [ROOT / word for word in arguments if word[0] != "-"]
    # These use the system's words, and its macros must not reach the others. So they come last, as they are.
    of_system = [path for path in sources if path.name.startswith(("os_", "cpu"))]
    linking = [
        path for path in all_files("*.h") if LINKED.search(code_of(path)) or "\nstruct pqov_" in code_of(path)
    ]
    common = Expansion([ROOT / "src/instances/catalogue.h", *linking])

    schemes: list[Path] = []
    units = [
        Expansion([path], common.files, schemes if path.parent.parent.name == "instances" else None).text
        for path in sources
        if path not in of_system
    ]
    parts = [Expansion([path], common.files).text for path in schemes]
    code = "".join(units + parts)
    macros = set(DEFINED.findall(code)) - set(DEFINED.findall(common.text)) - {"PQOV_PART"}
    directives = "".join(re.findall(r"^#(?!define).*\n|^#define ", code, re.M))
    # A scheme's name is pasted into those of its symbols.
    kept = words_of(common.text + directives) | macros | {path.parent.name for path in all_files("scheme.py")}
    words = sorted(word for word in words_of(code) - kept if not NOT_OURS.fullmatch(word))
    parts.append("".join(f"#undef {macro}\n" for macro in sorted(macros)))

    # Wiping the stack relies on these having frames of their own, as they do between files.
    functions = "|".join(LINKED.findall(common.text))
    lines = [
        "/* libpqov in one file, generated by `make amalgamation`.",
        " * SPDX-License-Identifier: CC0-1.0 OR Apache-2.0 */",
        "#ifndef PQOV_PART",
        "#line 5 /* It changes no number, but stops gcc's note that it cannot check the indentation. */",
        PROLOGUE,
        *(f"#define {word[2:]} 1" for word in arguments if word.startswith("-D")),
        re.sub(rf"^(?=\w[\w *]*\b(?:{functions})\()", "NO_INLINE ", common.text, flags=re.M),
        *(f"#define {word} PQOV_JOIN({word}, PQOV_UNIT)" for word in words),
    ]
    for number, text in enumerate(units):
        lines += [f"\n#define PQOV_UNIT _u{number}", text, *part(len(parts)), "#undef PQOV_UNIT"]
    lines += [f"#undef {word}" for word in words]
    lines.append(Expansion(of_system, common.files).text)
    for number, text in enumerate(parts, 1):
        lines += [f"#elif PQOV_PART == {number}", text]
    Path(output).write_bytes("\n".join([*lines, "#endif", ""]).encode())


if __name__ == "__main__":
    main(*sys.argv[1:])
