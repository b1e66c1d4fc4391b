"""python3 -m mk.firmware FOLDER SET VARIANT [MACRO...] writes pqov_firmware.c and .h for `make firmware`.

The sources are put in the place of their #include lines. Every #if that only asks about the project's own
options, or about a machine with an operating system, is decided here, so that what is left is the code that
runs. An #if about the core or the compiler stays, and so the files serve every microcontroller.
"""

from __future__ import annotations

import itertools
import os
import re
import sys
from dataclasses import dataclass
from pathlib import Path

from mk.generate import tables

ROOT = Path(__file__).resolve().parent.parent
NAME = "pqov_firmware"
HEADER = ROOT / "src/common/firmware_header.h"
OPTIONS = ["PQOV_FIRMWARE", "PQOV_NO_HEAP", "PQOV_AES_TABLES"]
# On these the files run as they would on any other core, which is how they can be tried on a PC.
HOSTED = re.compile(r"__x86_64__|__aarch64__|__AARCH64EL__|__wasm\w*|_WIN32|_MSC_VER|__has_include")
# The compiler defines these, or the C library may.
FOREIGN = re.compile(r"__\w+|memcpy")
DIRECTIVE = re.compile(r"#(ifdef|ifndef|if|elif|else|endif|define|include)\b *(.*)", re.S)
DEFINED = re.compile(r"defined\((\w+)\)")
# The definition of a name that other files would link to, and its first declaration.
LINKED = re.compile(r"^#define (\w+) (?:PQOV_SYMBOL|UOV_INSTANCE|GF_SYMBOL)\(\w+\)$", re.M)


@dataclass
class Conditional:
    """An #if that is open."""

    copying: bool = False  # the lines of its current branch
    settled: bool = False  # an earlier branch is certain to be taken
    kept: bool = False  # its directives are in the output


class Flattening:
    def __init__(self, folders: list[Path], macros: list[str]) -> None:
        self._folders = folders
        self._macros: dict[str, bool | None] = dict.fromkeys(macros, True)  # None if the compiler decides
        self._open: list[Conditional] = []
        self._lines: list[str] = []

    def text_of(self, path: Path) -> str:
        """Headers that an earlier call has included are left out."""
        self._lines = []
        self._add(path)
        return re.sub(r"\n{3,}", "\n\n", "\n".join(self._lines)).strip() + "\n"

    def _is_defined(self, name: str) -> bool | None:
        if HOSTED.fullmatch(name):
            return False
        return None if FOREIGN.fullmatch(name) else self._macros.get(name, False)

    def _with_answers(self, condition: str) -> str:
        return DEFINED.sub(
            lambda found: found[0] if (value := self._is_defined(found[1])) is None else str(int(value)),
            condition,
        )

    def _value_of(self, condition: str) -> bool | None:
        """True or False if it is that whatever the compiler defines, and otherwise None."""
        known = DEFINED.sub(r"\1", self._with_answers(condition).replace("\\\n", " "))
        # Any comparison with a macro's value is one more unknown.
        known = re.sub(r"\b([A-Za-z_]\w*)(\(.*?\))?( *[=!<>]=? *[\w']+)?", r"\1", known)
        unknowns = sorted(set(re.findall(r"\b[A-Za-z_]\w*", known)))
        python = re.sub(r"!(?!=)", " not ", known).replace("&&", " and ").replace("||", " or ")
        values = {
            bool(eval(f"({python})", {}, dict(zip(unknowns, guess))))
            for guess in itertools.product((0, 1), repeat=len(unknowns))
        }
        return values.pop() if len(values) == 1 else None

    def _branch(self, keyword: str, condition: str, line: str) -> None:
        branch = self._open[-1]
        value = False if branch.settled else keyword == "else" or self._value_of(condition)
        branch.copying = value is not False
        if value is None:
            line = self._with_answers(line)
            self._lines.append(line if branch.kept else line.replace("#elif", "#if", 1))
            branch.kept = True
        elif value:
            self._lines += ["#else"] * branch.kept
            branch.settled = True

    def _include(self, name: str, includer: Path) -> None:
        paths = (folder / name for folder in [includer.parent, *self._folders])
        self._add(next(path.resolve() for path in paths if path.is_file()))

    def _add(self, path: Path) -> None:
        text = re.sub(r" */\*(@| NOLINT| clang-format).*?\*/", "", path.read_text("utf-8"), flags=re.S)
        guard = re.search(r"^#ifndef (\w+_H)\n#define \1$", text, re.M)
        if guard and self._macros.get(guard[1]):
            return
        for line in re.split(r"(?<!\\)\n", text):
            directive = DIRECTIVE.fullmatch(line)
            keyword, rest = directive.groups() if directive else ("", "")
            copying = all(branch.copying for branch in self._open)
            if keyword.startswith("if"):
                self._open.append(Conditional(settled=not copying))
                condition = {"ifdef": f"defined({rest})", "ifndef": f"!defined({rest})"}.get(keyword, rest)
                self._branch(keyword, condition, line)
            elif keyword in ("elif", "else"):
                self._branch(keyword, rest, line)
            elif keyword == "endif":
                self._lines += [line] * self._open.pop().kept
            elif copying and keyword == "include" and rest.startswith('"'):
                self._include(rest.split('"')[1], path)
            elif copying and rest != "<string.h>":
                if keyword == "define":
                    name = re.split(r"\W", rest)[0]
                    self._macros[name] = None if any(branch.kept for branch in self._open) else True
                    if guard and name == guard[1] and self._macros[name]:
                        continue
                self._lines.append(line)


def made_static(code: str) -> str:
    """The compiler can then drop what is unused. Wiping the stack relies on each keeping its own frame."""
    for name in LINKED.findall(code):
        declaration = rf"^(?!extern|static)(?:KERNEL |NO_INLINE )?(?=\w[\w *]*\b{name}\()"
        # One that this build does not define is not declared either.
        if re.search(rf"{declaration}[^;{{]*\{{", code, re.M):
            code = re.sub(declaration, "static NO_INLINE ", code, count=1, flags=re.M)
    code = re.sub(r"^extern (const .*\[\];)\n", "", code, flags=re.M)
    return re.sub(
        r"^(?:extern )?(const (?:aes_routine|keccak_routine|snova_kernels) )", r"static \1", code, flags=re.M
    )


def main(folder: str, set_name: str, variant_name: str, *macros: str) -> None:
    (chosen,) = (one for one in tables.sets() if one.name == set_name)
    (variant,) = (one for one in chosen.variants if one.name == variant_name)
    scheme = ROOT / "src" / chosen.scheme
    flattening = Flattening(
        [scheme, ROOT / "src/m4", ROOT / "src", ROOT / "utils"],
        [chosen.option, *variant.options, *OPTIONS, *macros],
    )
    witnesses = 2 if "PQOV_HARDENED" in macros else 1
    sizes = {
        "CRYPTO_PUBLICKEYBYTES": variant.public_key_bytes,
        "CRYPTO_SECRETKEYBYTES": variant.secret_key_bytes,
        "CRYPTO_BYTES": chosen.signature_bytes,
    }
    # A witness has a hash and a signature. The C file checks that this is enough.
    room = witnesses * (272 + chosen.signature_bytes) + chosen.verifier_bytes(witnesses)
    hardened = "hardened" if witnesses == 2 else "NOT hardened"
    title = f"""/* {variant.algorithm} for a microcontroller, {hardened} against glitches.
 * This file is generated by `make firmware` from libpqov's sources.
 * SPDX-License-Identifier: CC0-1.0 OR Apache-2.0 */"""
    header = [
        title,
        f"#ifndef {NAME.upper()}_H\n#define {NAME.upper()}_H\n",
        f'#define CRYPTO_ALGNAME "{variant.title}"',
        *(f"#define {name} {size}" for name, size in sizes.items()),
        f"#define CRYPTO_VERIFIERBYTES {room}",
        flattening.text_of(HEADER).partition("\n")[2],
        "#endif\n",
    ]
    source = [
        title,
        f'#include "{NAME}.h"\n',
        "/* The scheme works these out again, and the end of this file compares them. */",
        *(f"#undef {name}" for name in ["CRYPTO_ALGNAME", *sizes]),
        "",
        made_static(flattening.text_of(scheme / "firmware.h")),
        *(f'_Static_assert({name} == {size}, "as in the header");' for name, size in sizes.items()),
        "",
    ]
    Path(folder).mkdir(parents=True, exist_ok=True)
    for suffix, lines in ("h", header), ("c", source):
        path = Path(folder, f"{NAME}.{suffix}")
        unfinished = path.with_name(f"{path.name}.{os.getpid()}")
        unfinished.write_bytes("\n".join(lines).encode())
        unfinished.replace(path)


if __name__ == "__main__":
    main(*sys.argv[1:])
