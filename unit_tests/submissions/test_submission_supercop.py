"""The SUPERCOP tree, judged by building and running it under SUPERCOP's rules."""

import functools
import os

import pytest

from helpers.harness import CI, FULL, SETS, need, need_backend, need_linux_x86, run, tiered
from helpers.safety_builds import TWO_SETS
from helpers.submission_support import (
    SUBMITTED,
    SUPERCOP,
    contents,
    lasting_folder,
    running_target,
    target,
    tree,
)
from submission.command import Failure
from submission.compiler import Workshop
from submission.supercop_harness import CHECKSUMS, LEVELS, build_try, run_try

# What SUPERCOP 20260330 gave for uov-Is-classic with the UOV team's code.
FROM_SUPERCOP = {
    "checksumsmall": "88fd832285b6be0a07aba04248876897088763f5d2dba1ce9bde1241bdbf1873",
    "checksumbig": "a6aaa13d9be2657799dcfbbfe2e53500d9326fbe131a7a400c088b1bfaaf095b",
}
PATTERNS = ["uov1s{}", "uov1p{}r2", "uov3{}r2", "uov5{}r2", "uov1p{}", "uov3{}", "uov5{}"]
PRIMITIVES = {s: [pattern.format(v) for v in ("", "pkc", "pkcskc")] for s, pattern in zip(SETS, PATTERNS)}
SMALL = ["checksumsmall"]


@functools.cache
def shop():
    return Workshop(lasting_folder())


def folder_of(primitive):
    return tree(SUPERCOP) / "crypto_sign" / primitive


def build_and_run(how, primitive, level, checksums):
    files = contents(folder_of(primitive) / how.backend)
    program = build_try(shop(), files, how.cc, level, how.machine)
    for name in checksums if how.emulator is not None else []:
        expected = (folder_of(primitive) / name).read_text()
        assert run_try([*how.emulator, program], name) + "\n" == expected, f"{name} of {primitive}"


def failure_of(function, *arguments):
    try:
        function(*arguments)
    except Failure as failure:
        return str(failure)
    return ""


@pytest.mark.ci
def test_layout():
    assert sorted(os.listdir(tree(SUPERCOP) / "crypto_sign")) == sorted(
        p for s in SETS for p in PRIMITIVES[s]
    )
    for folder in (tree(SUPERCOP) / "crypto_sign").iterdir():
        assert sorted(os.listdir(folder)) == sorted([*SUBMITTED, *CHECKSUMS, "description", "designers"])
        files = contents(folder)
        assert (files["description"].count(b"\n"), files["designers"].count(b"\n")) == (1, 11)
        assert [files.get(f"{b}/architectures") for b in SUBMITTED] == [None, *[b"amd64\n"] * 3, b"aarch64\n"]
        assert {files[f"{b}/goal-const{goal}"] for b in SUBMITTED for goal in ("branch", "index")} == {b""}


@pytest.mark.ci
def test_checksums_are_supercops():
    for name, checksum in FROM_SUPERCOP.items():
        assert (folder_of("uov1s") / name).read_text() == checksum + "\n"
    build_and_run(
        running_target("avx2" if target("avx2").emulator == [] else "ref"), "uov1s", "-O", CHECKSUMS
    )


@pytest.mark.parametrize(
    "backend, set_name, level",
    tiered(
        [(b, s, LEVELS[i % 4]) for i, s in enumerate(SETS) for b in SUBMITTED],
        lambda backend, set_name, level: CI if backend == "avx2" or set_name in TWO_SETS else FULL,
    ),
)
def test_selection(backend, set_name, level):
    """The slow backends run one variant of each level-1 set."""
    for primitive in PRIMITIVES[set_name]:
        runs = backend in ("avx2", "gfni") or primitive in ("uov1s", "uov1ppkcr2", "uov1ppkcskc")
        build_and_run(target(backend), primitive, level, SMALL if runs else [])


@pytest.mark.ci
def test_gfni_through_simde():
    build_and_run(target("simde"), "uov1spkc", "-O", SMALL)


@pytest.mark.full
@pytest.mark.parametrize(
    "backend, set_name, level", [(b, s, level) for s in SETS for b in SUBMITTED for level in LEVELS]
)
def test_every_level(backend, set_name, level):
    for primitive in PRIMITIVES[set_name]:
        build_and_run(running_target(backend), primitive, level, SMALL)


@pytest.mark.full
@pytest.mark.parametrize("backend, set_name", [(b, s) for s in SETS for b in SUBMITTED])
def test_big_checksums(backend, set_name):
    for primitive in PRIMITIVES[set_name]:
        build_and_run(running_target(backend), primitive, "-O3", ["checksumbig"])


@pytest.mark.parametrize(
    "backend, set_name, level",
    tiered(
        [(b, s, LEVELS[i % 4]) for i, s in enumerate(SETS) for b in SUBMITTED],
        lambda backend, set_name, level: CI if set_name == "Ip-r2" and backend != "gfni" else FULL,
    ),
)
def test_with_clang(backend, set_name, level):
    build_and_run(running_target(backend, "clang"), PRIMITIVES[set_name][2], level, SMALL)


@pytest.mark.ci
@pytest.mark.parametrize(
    "backend, cpu, message",
    [
        ("gfni", "haswell", "needs GFNI"),
        ("avx2", "westmere", "needs AVX2"),
        ("ssse3", "x86-64", "needs SSSE3"),
    ],
)
def test_does_not_compile_for_a_cpu_without_it(backend, cpu, message):
    need_linux_x86()
    files = contents(folder_of("uov1s") / backend)
    assert message in failure_of(build_try, shop(), files, ["gcc"], "-O2", [f"-march={cpu}"])


def under_valgrind(files):
    """Valgrind knows no instructions after Haswell's."""
    need_linux_x86()
    need_backend("avx2")
    need("valgrind")
    program = build_try(shop(), files, ["gcc"], "-O2", ["-march=haswell"], valgrind=True)
    return run("valgrind", "-q", "--error-exitcode=99", program, "checksumsmall", status=None)


@pytest.mark.parametrize(
    "backend, primitive",
    tiered(
        [(b, p) for b in ("ref", "avx2") for p in PRIMITIVES["Is"] + PRIMITIVES["Ip-r3"]],
        lambda backend, primitive: (
            CI if backend == "avx2" and primitive in ("uov1p", "uov1ppkcskc") else FULL
        ),
    ),
)
def test_declassifies_enough(backend, primitive):
    done = under_valgrind(contents(folder_of(primitive) / backend))
    assert done.returncode == 0, done.stderr[:3000]
    assert done.stdout == (folder_of(primitive) / "checksumsmall").read_text()


# A scheme with a sum for a signature, into which FAULT puts one mistake.
TOY = b"""
#include "crypto_declassify.h"
#include "crypto_sign.h"
#include "randombytes.h"
#include <stdio.h>
#include <string.h>
static unsigned char sum(const unsigned char *m, unsigned long long len, unsigned char total) {
    while (len-- > 0) total += m[len];
    return total;
}
int crypto_sign_keypair(unsigned char *pk, unsigned char *sk) {
    randombytes(sk, 8);
    memcpy(pk, sk, 8);
    /*keypair*/
    return 0;
}
int crypto_sign(unsigned char *sm, unsigned long long *smlen, const unsigned char *m, unsigned long long mlen,
                const unsigned char *sk) {
    memcpy(sm, m, mlen);
    sm[mlen] = sum(m, mlen, sk[0]);
    *smlen = mlen + 1;
    /*sign*/
    return 0;
}
int crypto_sign_open(unsigned char *m, unsigned long long *mlen, const unsigned char *sm,
                     unsigned long long smlen, const unsigned char *pk) {
    *mlen = smlen - 1;
    /*open*/
    int wrong = sm[*mlen] != sum(sm, *mlen, pk[0]);
    crypto_declassify(&wrong, sizeof wrong);
    /*verified*/
    memmove(m, sm, *mlen);
    return -wrong;
}
/*end*/
"""
TOY_API = b"#define CRYPTO_SECRETKEYBYTES 8\n#define CRYPTO_PUBLICKEYBYTES 8\n#define CRYPTO_BYTES 2\n"


def toy(place="end", fault=""):
    return {"api.h": TOY_API, "toy.c": TOY.replace(f"/*{place}*/".encode(), fault.encode())}


@pytest.mark.ci
def test_harness_catches_mistakes():
    def complaint(files):
        return failure_of(lambda: run_try([build_try(shop(), files, ["cc"], "-O", [])], "checksumsmall"))

    assert complaint(toy()) == ""
    for files, expected in [
        (toy("keypair", "pk[8] ^= 1;"), "writes outside pk"),
        (toy("keypair", "sk[-1] ^= 1;"), "writes outside sk"),
        (toy("keypair", "if ((size_t)pk % 2) return -1;"), "keypair fails"),
        (toy("keypair", 'if (!fopen("/dev/null", "r")) return -1;'), "keypair fails"),
        (toy("sign", "sm[mlen + 1] ^= 1;"), "outside the length that it returns"),
        (toy("sign", "*smlen += 2;"), "impossible length"),
        (toy("sign", "*(unsigned char *)sk ^= 1;"), "changes sk"),
        (toy("open", "m[smlen] ^= 1;"), "outside the first smlen bytes"),
        (toy("open", "memmove(m, sm, *mlen);"), "output at pk"),
        (toy("open", "m[*mlen] = 0;"), "output at sm"),
        (toy("verified", "*mlen /= 2;"), "another message"),
        (toy("verified", "if (wrong) return 0;"), "accepts a corrupted"),
        (toy("end", "int helper(void) { return 0; }"), "helper is outside CRYPTO_NAMESPACE"),
        (toy("end", '#if 0\n#include "crypto_hash_sha256.h"\n#endif'), "would drop it"),
        (toy() | {"unlisted.c": b"#error compiled too\n"}, "compiled too"),
        (toy() | {"measure.h": b""}, "belongs to SUPERCOP"),
        (toy() | {"api.h": TOY_API.replace(b"2", b"(1 + 1)")}, "plain numbers"),
    ]:
        assert expected in complaint(files), expected


@pytest.mark.ci
def test_harness_catches_leaks():
    assert under_valgrind(toy()).returncode == 0
    for place, secret in [("keypair", "sk[0]"), ("sign", "sk[0]"), ("sign", "sum(m, mlen, 0)")]:
        assert under_valgrind(toy(place, f"if ({secret} == 7) fflush(stdout);")).returncode == 99
