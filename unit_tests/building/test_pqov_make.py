"""The make variables and targets that scripts for the UOV team's repository use, in a copy of the sources."""

import re

import pytest

from helpers.harness import (
    BACKENDS,
    KAT_DIGESTS,
    checkout,
    instance_program,
    make,
    need,
    need_backend,
    need_cross,
    need_linux,
    need_linux_x86,
    run,
    sha256_of,
)
from support.cross import AARCH64

IS = ["PARAM=1", "VARIANT=3", "PROJ=amd64"]


def in_copy(folder, *arguments, **options):
    return run("make", "-j2", *arguments, cwd=folder, **options)


def commands(*variables, **options):
    """What make would run to compile the kernels, and to link."""
    lines = make("-n", "-B", "PARAM=1", *variables, "sign_api-test", **options).stdout.splitlines()
    (compile_line,) = (line for line in lines if re.search(r" -c src/uov/\w+/kernels\.c ", line))
    (link_line,) = (line for line in lines if re.search(r" -o \S*/sign_api-test$", line))
    return compile_line.split(), link_line.split()


def plant(path, old, new):
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new, 1))


@pytest.mark.ci
@pytest.mark.parametrize(
    "target, switch, fault, finding",
    [
        ("test", "ASAN=1", "(void)*(volatile uint8_t *)(sk + 32 + salt[0] % 2 * 0);", "AddressSanitizer"),
        ("test", "UBSAN=yes", "volatile int most = 0x7fffffff; most += 1;", "signed integer overflow"),
        (
            "valgrind",
            "VALGRIND=1",
            "volatile int seen; if (sk[0] & 1) { seen = 1; } (void)seen;",
            "Conditional jump",
        ),
    ],
)
def test_tools_catch_a_planted_fault(target, switch, fault, finding):
    need_linux()
    need(*[target] * (target == "valgrind"))
    with checkout() as folder:
        assert "checks passed" in in_copy(folder, *IS, switch, target).stdout
        plant(
            folder / "src/uov/sign.h",
            "    return variant == UOV_PKC_SKC ?",
            f"{fault}\n return variant == UOV_PKC_SKC ?",
        )
        assert finding in in_copy(folder, *IS, switch, target, status=2).stderr
        if switch.startswith("UBSAN"):
            assert "checks passed" in in_copy(folder, *IS, target).stdout


@pytest.mark.ci
def test_debugging_and_profiling():
    need_linux()
    need("readelf", "gprof")
    with checkout() as folder:
        in_copy(folder, *IS, "DEBUG=y", "GPROF=y", "test")
        assert "nist_api.c" in run("readelf", "--debug-dump=info", folder / "sign_api-test").stdout
        assert "gf_add_scaled" in run("gprof", "-b", "-p", "sign_api-test", cwd=folder).stdout


def test_flags_come_after_ours():
    compiling, linking = commands("CFLAGS=-I/opt/include")
    assert [word for word in compiling if word.startswith("-O")] == ["-O3"] and "-I/opt/include" in compiling
    assert [word for word in commands("CFLAGS=-O0")[0] if word.startswith("-O")] == ["-O3", "-O0"]
    assert not {"-g", "-pg", "-fsanitize=address"} & {*compiling, *linking}

    compiling, linking = commands("AVX=1", "AVX2=1", "INCPATH=-I/i", "LD=c++", "LIBPATH=-L/l", "LIBS=-lm")
    assert (
        {"-mavx", "-mavx2", "-I/i"} <= set(compiling)
        and linking[0] == "c++"
        and {"-L/l", "-lm"} <= set(linking)
    )
    assert commands("CC=cc", "LD=x86_64-linux-gnu-ld")[1][0] == "cc"
    assert "-fsanitize=address" in commands(env={"ASAN": "1"})[0]


@pytest.mark.ci
@pytest.mark.parametrize("cpu", ["a72", "m1"])
def test_cpu_tunes_neon(cpu):
    need_linux_x86()
    need_cross(AARCH64)
    variables = [f"CC={AARCH64.gcc}", "PROJ=neon"]
    assert set(commands(*variables, f"CPU={cpu}")[0]) > set(commands(*variables)[0])
    assert "a72 m1" in make("-n", *variables, "CPU=a73", status=2).stderr
    with checkout() as folder:
        emulator = "RUN=" + " ".join(AARCH64.emulator())
        assert "checks passed" in in_copy(folder, *variables, f"CPU={cpu}", emulator, "test").stdout


@pytest.mark.parametrize("wrong", ["ASNA", "param", "VARIENT", "CFLAG"])
def test_unknown_variables(wrong):
    warnings = make("-n", f"{wrong}=1", "demo").stderr.splitlines()
    assert len(warnings) == 1 and f"nothing here reads {wrong}." in warnings[0]


def test_documented_variables_are_known():
    names = set(re.findall(r"\b([A-Z][A-Z0-9_]*)=", make("help").stdout))
    names -= {"BUILD", "SCHEMES", "SETS", "PARAM", "ROUND", "VARIANT", "PROJ", "AES", "SHAKE", "PYTHONPATH"}
    assert len(names) > 15 and make("-n", "help", *(f"{name}=" for name in names)).stderr == ""


def test_one_variant_after_another():
    """As a script does that hashes *.rsp."""
    need_backend("avx2" if "avx2" in BACKENDS else "neon")
    backend = "PROJ=avx2" if "avx2" in BACKENDS else "PROJ=neon"
    with checkout() as folder:
        output = in_copy(folder, "PARAM=1", "VARIANT=3", backend, "test").stdout
        assert "OV(16,160,64)-pkc-skc" in output and "checks passed" in output
        assert not (folder / "PQCgenKAT_sign").exists() and not (folder / "build/libpqov.a").exists()

        in_copy(folder, "PARAM=1", "VARIANT=3", backend, "KAT=yes")
        run(folder / "PQCgenKAT_sign", 1, cwd=folder)
        output = in_copy(folder, "PARAM=1", "VARIANT=6", backend, "KAT=1", "check-NISTKAT").stdout
        assert "PQCsignKAT_32.rsp: OK" in output
        assert sha256_of(folder / "PQCsignKAT_32.rsp") == KAT_DIGESTS["Is", "pkc-skc", 4][100]

        plant(folder / "programs/PQCgenKAT_sign.c", "#define MESSAGE_STEP 33", "#define MESSAGE_STEP 32")
        output = in_copy(folder, "PARAM=1", "VARIANT=6", backend, "KAT=1", "check-NISTKAT", status=2).stdout
        assert "FAILED" in output and "OK" not in output

        in_copy(folder, "clean")
        assert [
            path
            for pattern in ("*.rsp", "*.req", "PQC*", "sign_api*", "build")
            for path in folder.glob(pattern)
        ] == []


OWN_PROGRAM = """#include "api.h"
#include <stdio.h>
static unsigned char pk[CRYPTO_PUBLICKEYBYTES], sk[CRYPTO_SECRETKEYBYTES];
int main(void) { int status = crypto_sign_keypair(pk, sk); printf("%s %d\\n", OV_ALGNAME, status); }
"""


def test_own_programs_and_banners():
    with checkout() as folder:
        (folder / "unit_tests/mine-test.c").write_text(OWN_PROGRAM)
        failing = "int randombytes(unsigned char *out, unsigned long long len) { return out && len; }\n"
        (folder / "benchmark/mine-benchmark.c").write_text(OWN_PROGRAM + failing)
        in_copy(folder, *IS, "CFLAGS=-O0", "mine-test", "mine-benchmark")
        assert run(folder / "mine-test").stdout == "OV(16,160,64)-pkc-skc 0\n"
        assert run(folder / "mine-benchmark").stdout == "OV(16,160,64)-pkc-skc -1\n"

        in_copy(folder, *IS, "CFLAGS=-O0", "sign_api-benchmark")
        banner = run("sh", "-c", "stdbuf -oL ./sign_api-benchmark | head -n 2; :", cwd=folder).stdout
        assert "without optimisation" in banner
        in_copy(folder, "clean")
        assert list(folder.glob("mine*")) == []


def test_benchmark_labels():
    need_backend(BACKENDS[-2])
    output = run(instance_program("sign_api-benchmark", "PARAM=1", f"PROJ={BACKENDS[-2]}")).stdout
    labels = re.findall(r"^benchmark:  (\w+)\(\): \d+$", output, re.M)
    assert (
        labels == ["crypto_sign_keypair", "crypto_sign", "crypto_sign_open"] and "optimisation" not in output
    )


def test_format_outside_git():
    need("clang-format")
    with checkout() as folder:
        tidy = (folder / "src/uov/sign.h").read_text()
        plant(folder / "src/uov/sign.h", "    return variant", "  return    variant")
        in_copy(folder, "format")
        assert (folder / "src/uov/sign.h").read_text() == tidy


def test_other_goals_come_before_the_second_make():
    with checkout() as folder:
        output = in_copy(folder, "-j1", "-n", "SETS=Is", "BACKENDS=ref", "all", "lib").stdout
        assert output.index("AR build/libpqov.a") < output.index("Next: libpqov")


def test_only_still_means_the_suite():
    assert "--only kat" in make("-n", "test", "PARAM=1", "ONLY=kat").stdout
    assert "--only" not in make("-n", "test", "PARAM=1").stdout


def test_help_names_the_submission_scripts():
    assert "create_nist_project.py" in make("help").stdout


def test_ov_h_says_which_folder_it_lacks():
    command = ["cc", "-fsyntax-only", "-Isrc", "-Iutils", "-x", "c", "-"]
    run(*command, "-Isrc/ref", input='#include "ov.h"')
    assert "as in -Isrc/ref" in run(*command, input='#include "ov.h"', status=1).stderr


def test_plain_make_gives_the_programs_first():
    with checkout() as folder:
        output = in_copy(folder, "SETS=Is", "BACKENDS=ref", "CFLAGS=-O0").stdout
        assert output.index("sign_api-test") < output.index("Next: libpqov") < output.index("libpqov.a")
        assert list(folder.glob("build/libpqov.[sd]*"))
