"""api.h and ov.h as programs for the UOV team's repository use them."""

import itertools
import os

import pytest

from helpers.harness import (
    BACKENDS,
    CI,
    DIMENSIONS,
    FASTEST,
    FULL,
    QUICK,
    ROOT,
    SETS,
    built,
    instance_program,
    instance_variables,
    need,
    need_backend,
    need_cross,
    need_linux,
    need_linux_x86,
    read_vectors,
    run,
    scratch,
    tiered,
)
from support.cross import ARMHF

CORE = [*ROOT.glob("src/*.c"), *ROOT.glob("src/ref/*.c")]
UTILS = list(ROOT.glob("utils/*.c"))
INCLUDES = ["-Isrc", "-Isrc/ref", "-Iutils"]


@pytest.mark.parametrize(
    "backend, set_name",
    tiered(
        itertools.product(BACKENDS, SETS),
        lambda backend, name: (QUICK if backend == FASTEST else CI) if name in ("Is", "Ip-r3") else FULL,
    ),
)
def test_ov_functions(backend, set_name):
    need_backend(backend)
    _, seed, message, salt, _, signature = [
        row for row in read_vectors("signatures.tsv") if row[0] == f"uov-{set_name}"
    ][-1]
    program = instance_program("ov_test", *instance_variables(set_name, "pkc-skc"), f"PROJ={backend}")
    name, plain, q, n, m, pk, sk, sig = run(program, seed, message, salt, signature).stdout.split()
    assert (name, plain) == (f"OV({DIMENSIONS[set_name]})-pkc-skc", f"OV({q},{n},{m})")
    entry = int(m) // (2 if q == "16" else 1)
    assert (int(pk), int(sk), int(sig)) == (16 + entry * int(m) * (int(m) + 1) // 2, 32, len(signature) // 2)


def test_ov_failures():
    need_linux()
    run(instance_program("ov_failures", *instance_variables("Is", "pkc-skc"), f"PROJ={FASTEST}"))


@pytest.mark.parametrize("compiler, language, standard", [("cc", "c", "c99"), ("c++", "c++", "c++11")])
def test_default_instance(compiler, language, standard):
    need(compiler)
    source = '#include "ov.h"\n#include <stdio.h>\n'
    source += 'int main(void) { printf("%s %d", OV_ALGNAME, OV_PUBLICKEYBYTES); }\n'
    flags = [f"-std={standard}", "-pedantic-errors", "-Wall", "-Werror", "-Wundef", *INCLUDES, "-x", language]
    with scratch() as folder:
        run(compiler, *flags, "-", "-o", folder / "a", input=source)
        assert run(folder / "a").stdout == "OV(256,112,44)-classic 278432"
    two = ["-D_OV16_160_64", "-D_OV256_112_44"]
    assert "only one" in run(compiler, *flags, *two, "-E", "-", input=source, status=1).stderr


ROUND_TRIP = """#include "api.h"
#include <stdio.h>
#include <string.h>
static unsigned char pk[CRYPTO_PUBLICKEYBYTES], sk[CRYPTO_SECRETKEYBYTES], sm[1 + CRYPTO_BYTES], m[sizeof sm];
void NAME(void) {
    LENGTH smlen, mlen;
    int failed = crypto_sign_keypair(pk, sk) || crypto_sign(sm, &smlen, (const unsigned char *)"x", 1, sk) ||
                 crypto_sign_open(m, &mlen, sm, smlen, pk) || mlen != 1 || m[0] != 'x';
    printf("%s %s %d\\n", CRYPTO_ALGNAME, nist_backend(), failed);
}
"""


@pytest.mark.ci
def test_several_instances_in_one_program(tmp_path):
    """As objects, where any symbol that two of them share is an error; and libpqov beside them."""
    need_linux_x86()
    need_backend("ssse3")
    instances = {
        "a": (CORE, INCLUDES),
        "b": (CORE, [*INCLUDES, "-D_OV_PKC"]),
        "c": (CORE, [*INCLUDES, "-D_OV16_160_64", "-D_OV_PKC"]),
        "d": (CORE, ["-Isrc", "-Isrc/ssse3", "-Iutils"]),
    }
    main = """#include <pqov.h>
void a(void), b(void), c(void), d(void);
int main(void) { a(), b(), c(), d(); return pqov_backend() == 0; }"""
    (tmp_path / "trip.c").write_text(ROUND_TRIP)
    for name, (sources, flags) in instances.items():
        flags = [*flags, f"-DNAME={name}", "-DLENGTH=unsigned long long"]
        run("cc", "-O1", "-r", *flags, *sources, tmp_path / "trip.c", "-o", tmp_path / f"{name}.o")
    rest = [*UTILS, "programs/system_randombytes.c", built("libpqov.a")]
    run(
        "cc",
        "-O1",
        "-Iutils",
        "-Iinclude",
        "-xc",
        "-",
        "-xnone",
        *tmp_path.glob("*.o"),
        *rest,
        "-o",
        tmp_path / "a",
        input=main,
    )
    assert run(tmp_path / "a").stdout.splitlines() == [
        "OV(256,112,44)-classic ref 0",
        "OV(256,112,44)-pkc ref 0",
        "OV(16,160,64)-pkc ref 0",
        "OV(256,112,44)-classic ssse3 0",
    ]


OWN_DECLARATIONS = """typedef unsigned char byte;
typedef unsigned long long length;
int crypto_sign_keypair(byte *pk, byte *sk);
int crypto_sign(byte *sm, length *smlen, const byte *m, length mlen, const byte *sk);
int crypto_sign_open(byte *m, length *mlen, const byte *sm, length smlen, const byte *pk);
int crypto_sign_signature(byte *s, length *len, const byte *m, length mlen, const byte *sk);
int crypto_sign_verify(const byte *s, length len, const byte *m, length mlen, const byte *pk);
static byte pk[66576], sk[32], sm[97], m[97];
int main(void) {
    length len;
    return crypto_sign_keypair(pk, sk) || crypto_sign(sm, &len, m, 1, sk) ||
           crypto_sign_open(m, &len, sm, len, pk) || crypto_sign_signature(sm, &len, m, 1, sk) ||
           crypto_sign_verify(sm, len, m, 1, pk) || !crypto_sign_verify(sm, len, m, 0, pk);
}"""


def test_plain_names_still_link(tmp_path):
    """Declared by the program, or by api.h with no backend's folder on the include path."""
    library = instance_program(f"libpqov-{FASTEST}.a", "PARAM=1", "VARIANT=3", f"PROJ={FASTEST}")
    trip = ROUND_TRIP.replace("LENGTH", "unsigned long long")
    trip += "int main(void) { NAME(); return nist_missing_cpu_feature() != NULL; }"
    for source, output in (OWN_DECLARATIONS, ""), (trip, f"OV(16,160,64)-pkc-skc {FASTEST} 0\n"):
        flags = ["-Isrc", "-Iutils", "-D_OV16_160_64", "-D_OV_PKC_SKC"]
        run(
            "cc",
            *flags,
            "-xc",
            "-",
            "-xnone",
            "programs/system_randombytes.c",
            library,
            *os.environ.get("LDLIBS", "").split(),
            "-o",
            tmp_path / "a",
            input=source,
        )
        assert run(tmp_path / "a").stdout == output


@pytest.mark.ci
def test_pqm4_lengths(tmp_path):
    """On a target where size_t and unsigned long long differ in width."""
    need_linux_x86()
    need_cross(ARMHF)
    source = ROUND_TRIP.replace("LENGTH", "size_t") + "int main(void) { NAME(); }"
    flags = ["-O1", "-static", "-Werror", "-DPQM4", "-D_OV16_160_64", *INCLUDES]
    sources = ["-xc", "-", "-xnone", *CORE, *UTILS, "programs/system_randombytes.c"]
    run(ARMHF.gcc, *flags, *sources, "-o", tmp_path / "a", input=source)
    assert run(*ARMHF.emulator(), tmp_path / "a").stdout == "OV(16,160,64)-classic ref 0\n"
