"""api.h and ov.h as programs for the UOV team's repository use them."""

import itertools

from harness import (
    BACKENDS,
    CI,
    DIMENSIONS,
    FULL,
    QUICK,
    ROOT,
    SETS,
    built,
    check,
    instance_program,
    instance_variables,
    need,
    need_backend,
    need_linux_x86,
    read_vectors,
    run,
    runnable,
    scratch,
)

FASTEST = next(filter(runnable, BACKENDS))
CORE = [*ROOT.glob("src/*.c"), *ROOT.glob("src/ref/*.c")]
UTILS = list(ROOT.glob("utils/*.c"))
INCLUDES = ["-Isrc", "-Isrc/ref", "-Iutils"]


@check(
    tier=lambda backend, name: (QUICK if backend == FASTEST else CI) if name in ("Is", "Ip-r3") else FULL,
    cases=list(itertools.product(BACKENDS, SETS)),
)
def ov_functions(backend, set_name):
    need_backend(backend)
    _, seed, message, salt, _, signature = [
        row for row in read_vectors("signatures.tsv") if row[0] == f"uov-{set_name}"
    ][-1]
    program = instance_program("ov_test", *instance_variables(set_name, "pkc-skc"), f"PROJ={backend}")
    name, plain, q, n, m, pk, sk, sig = run(program, seed, message, salt, signature).stdout.split()
    assert (name, plain) == (f"OV({DIMENSIONS[set_name]})-pkc-skc", f"OV({q},{n},{m})")
    entry = int(m) // (2 if q == "16" else 1)
    assert (int(pk), int(sk), int(sig)) == (16 + entry * int(m) * (int(m) + 1) // 2, 32, len(signature) // 2)


@check(cases=[("cc", "c", "c99"), ("c++", "c++", "c++11")])
def default_instance(compiler, language, standard):
    need(compiler)
    source = '#include "ov.h"\n#include <stdio.h>\nint main(void) { printf("%s %d", OV_ALGNAME, OV_PUBLICKEYBYTES); }\n'
    flags = [f"-std={standard}", "-pedantic-errors", "-Wall", "-Werror", "-Wundef", *INCLUDES, "-x", language]
    with scratch() as folder:
        run(compiler, *flags, "-", "-o", folder / "a", input=source)
        assert run(folder / "a").stdout == "OV(256,112,44)-classic 278432"
    two = ["-D_OV16_160_64", "-D_OV256_112_44"]
    assert "at most one" in run(compiler, *flags, *two, "-E", "-", input=source, status=1).stderr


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


@check(CI)
def several_instances_in_one_program():
    """As objects, where any symbol that two of them share is an error; and libpqov beside them."""
    need_linux_x86()
    need_backend("ssse3")
    vector_core = [*ROOT.glob("src/*.c"), *ROOT.glob("src/simd/*.c")]
    instances = {
        "a": (CORE, INCLUDES),
        "b": (CORE, [*INCLUDES, "-D_OV_PKC"]),
        "c": (CORE, [*INCLUDES, "-D_OV16_160_64", "-D_OV_PKC"]),
        "d": (vector_core, ["-Isrc", "-Isrc/ssse3", "-Iutils", "-mssse3"]),
    }
    main = """#include <pqov.h>
void a(void), b(void), c(void), d(void);
int main(void) { a(), b(), c(), d(); return pqov_backend() == 0; }"""
    with scratch() as folder:
        (folder / "trip.c").write_text(ROUND_TRIP)
        for name, (sources, flags) in instances.items():
            flags = [*flags, f"-DNAME={name}", "-DLENGTH=unsigned long long"]
            run("cc", "-O1", "-r", *flags, *sources, folder / "trip.c", "-o", folder / f"{name}.o")
        rest = [*UTILS, "programs/system_randombytes.c", built("libpqov.a")]
        run(
            "cc",
            "-O1",
            "-Iutils",
            "-Isrc/lib",
            "-xc",
            "-",
            "-xnone",
            *folder.glob("*.o"),
            *rest,
            "-o",
            folder / "a",
            input=main,
        )
        assert run(folder / "a").stdout.splitlines() == [
            "OV(256,112,44)-classic ref 0",
            "OV(256,112,44)-pkc ref 0",
            "OV(16,160,64)-pkc ref 0",
            "OV(256,112,44)-classic ssse3 0",
        ]


OWN_DECLARATIONS = """typedef unsigned char byte;
int crypto_sign_keypair(byte *pk, byte *sk);
int crypto_sign(byte *sm, unsigned long long *smlen, const byte *m, unsigned long long mlen, const byte *sk);
int crypto_sign_open(byte *m, unsigned long long *mlen, const byte *sm, unsigned long long smlen, const byte *pk);
int crypto_sign_signature(byte *s, unsigned long long *len, const byte *m, unsigned long long mlen, const byte *sk);
int crypto_sign_verify(const byte *s, unsigned long long len, const byte *m, unsigned long long mlen, const byte *pk);
static byte pk[66576], sk[32], sm[97], m[97];
int main(void) {
    unsigned long long len;
    return crypto_sign_keypair(pk, sk) || crypto_sign(sm, &len, m, 1, sk) || crypto_sign_open(m, &len, sm, len, pk) ||
           crypto_sign_signature(sm, &len, m, 1, sk) || crypto_sign_verify(sm, len, m, 1, pk) ||
           !crypto_sign_verify(sm, len, m, 0, pk);
}"""


@check()
def plain_names_still_link():
    """Declared by the program, or by api.h with no backend's folder on the include path."""
    library = instance_program(f"libpqov-{FASTEST}.a", "PARAM=1", "VARIANT=3", f"PROJ={FASTEST}")
    trip = ROUND_TRIP.replace("LENGTH", "unsigned long long") + "int main(void) { NAME(); }"
    with scratch() as folder:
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
                "-o",
                folder / "a",
                input=source,
            )
            assert run(folder / "a").stdout == output


@check(CI)
def pqm4_lengths():
    """On a target where size_t and unsigned long long differ in width."""
    need_linux_x86()
    need("arm-linux-gnueabihf-gcc", "qemu-arm")
    source = ROUND_TRIP.replace("LENGTH", "size_t") + "int main(void) { NAME(); }"
    flags = ["-O1", "-static", "-Werror", "-DPQM4", "-D_OV16_160_64", *INCLUDES]
    with scratch() as folder:
        sources = ["-xc", "-", "-xnone", *CORE, *UTILS, "programs/system_randombytes.c"]
        run("arm-linux-gnueabihf-gcc", *flags, *sources, "-o", folder / "a", input=source)
        assert run("qemu-arm", folder / "a").stdout == "OV(16,160,64)-classic ref 0\n"
