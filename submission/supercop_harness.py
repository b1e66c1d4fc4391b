"""Builds and tries one implementation under SUPERCOP's rules, without SUPERCOP."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Union

from .command import Failure, output_of
from .compiler import Workshop
from .project import Files, read

CHECKSUMS = ("checksumsmall", "checksumbig")
LEVELS = ("-O", "-O2", "-O3", "-Os")

# SUPERCOP gives each implementation its own prefix. One for all lets them share objects.
NAMESPACE = "crypto_sign_primitive_implementation"
_FIXED_FLAGS = [
    "-fwrapv",
    "-fPIC",
    "-fPIE",
    "-Wall",
    "-DSUPERCOP",
    f"-DCRYPTO_NAMESPACE(name)={NAMESPACE}_##name",
]

_CRYPTO_SIGN_H = f"""
#define crypto_sign_keypair {NAMESPACE}_keypair
#define crypto_sign {NAMESPACE}
#define crypto_sign_open {NAMESPACE}_open
int crypto_sign_keypair(unsigned char *, unsigned char *);
int crypto_sign(unsigned char *, unsigned long long *, const unsigned char *, unsigned long long,
                const unsigned char *);
int crypto_sign_open(unsigned char *, unsigned long long *, const unsigned char *, unsigned long long,
                     const unsigned char *);
""".encode()

_SUPPLIED = {
    "randombytes.h": b"void randombytes(unsigned char *, unsigned long long);\n",
    "crypto_declassify.h": b"void crypto_declassify(void *, unsigned long long);\n",
}

# Hands the implementation to supercop_try.c, which is then the same for every primitive.
_TRIED_C = f"""
#include "crypto_sign.h"
#include "supercop_try.h"
const primitive tried = {{{NAMESPACE}_PUBLICKEYBYTES, {NAMESPACE}_SECRETKEYBYTES, {NAMESPACE}_BYTES,
                         crypto_sign_keypair, crypto_sign, crypto_sign_open}};
""".encode()

_TRY_FILES = [f"submission/supercop_{name}.{suffix}" for name in ("try", "streams") for suffix in "ch"]
_TRY_FILES += ["utils/compiler.h", "utils/little_endian.h"]


def _check_text(files: Files) -> None:
    for name, content in files.items():
        if name.startswith(("try", "measure")) or name in ("crypto_sign.h", *_SUPPLIED):
            raise Failure(f"the name {name} belongs to SUPERCOP")
        if unknown := re.search(rb"crypto_[a-z0-9]+_\w+\.h", content):
            raise Failure(f"{name} names {unknown[0].decode()}, for which SUPERCOP would drop it")
    lines = re.sub(r"(?s)/\*.*?\*/", "", files["api.h"].decode()).strip().splitlines()
    sizes = [re.sub(r"^#define CRYPTO_(\w+) \d+$", r"\1", line) for line in lines]
    if sorted(sizes) != ["BYTES", "PUBLICKEYBYTES", "SECRETKEYBYTES"]:
        raise Failure("api.h must hold the three sizes as plain numbers, and nothing else")


def _check_symbols(objects: Sequence[Path]) -> None:
    for line in output_of("nm", "-gP", *objects).splitlines():
        symbol = re.match(r"_?(\S+) [A-TV-Z] ", line)
        if symbol and not symbol[1].startswith((NAMESPACE, "_")):
            raise Failure(f"the symbol {symbol[1]} is outside CRYPTO_NAMESPACE")


def build_try(
    shop: Workshop,
    files: Files,
    cc: Sequence[str],
    level: str,
    machine: Sequence[str] = ("-march=native",),
    valgrind: bool = False,
) -> Path:
    """Compiles every top-level source with SUPERCOP's flags and headers, and links it with the test."""
    _check_text(files)
    sizes = re.sub(rb"[ \t]CRYPTO_", f" {NAMESPACE}_".encode(), files["api.h"])
    supplied = _SUPPLIED | {"crypto_sign.h": b"#pragma once\n" + sizes + _CRYPTO_SIGN_H}
    sources = sorted(name for name in files if name.endswith((".c", ".S")))
    objects = shop.compile([*cc, *machine, level, *_FIXED_FLAGS], files | supplied, sources)
    _check_symbols(objects)

    own = supplied | {Path(path).name: read(path) for path in _TRY_FILES} | {"tried.c": _TRIED_C}
    objects += shop.compile(
        [*cc, "-O2", *["-DPQOV_CHECK_VALGRIND"] * valgrind],
        own,
        [name for name in own if name.endswith(".c")],
    )
    return shop.link(cc, objects)


def run_try(command: Sequence[Union[str, Path]], checksum: str) -> str:
    """Runs the program, after any emulator in the command, and returns one of CHECKSUMS."""
    return output_of(*command, checksum).strip()
