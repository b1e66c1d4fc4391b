"""What distributions and cross builds pass to make: hardening, CPUs, install folders, and make check."""

import re
import shutil

import pytest

from helpers.harness import (
    BUILD,
    FULL,
    JOBS,
    checkout,
    make,
    need,
    need_cross,
    need_linux_x86,
    need_openssl,
    run,
    tiered,
)
from helpers.small_library import VERIFIER
from support.cross import AARCH64

SMALL = ["SETS=Is I-K", "BACKENDS=avx2 neon"]
# Those of Debian, Ubuntu, Fedora and Arch together, with the -fPIE and -pie of older hardened systems.
HARDENED = {
    "CFLAGS": "-g -O2 -flto=auto -ffat-lto-objects -fexceptions -pipe -fstack-protector-strong -fPIE "
    "-fno-plt -fstack-clash-protection -fcf-protection -Wformat -Werror=format-security",
    "CPPFLAGS": "-Wdate-time -D_FORTIFY_SOURCE=3",
    "LDFLAGS": "-flto=auto -pie -Wl,-Bsymbolic-functions -Wl,-z,relro -Wl,-z,now -Wl,--as-needed -Wl,-z,defs",
}


def assert_machine_code(*files):
    assert not re.search(r"\.gnu\.lto_|\.llvm\.lto", run("readelf", "-SW", *files).stdout)


@pytest.mark.parametrize(
    "variables",
    [["CC=gcc", "CFLAGS=-flto=auto"], ["CC=gcc -flto"], ["CC=clang", "CPPFLAGS=-flto=thin"]],
    ids=["gcc", "in CC", "clang"],
)
def test_no_link_time_optimisation(variables, tmp_path):
    need_linux_x86()
    need("readelf", variables[0].removeprefix("CC=").split()[0])
    objects = [tmp_path / "obj/lib/utils/wipe.o", tmp_path / "obj/utils-aesni-builtin/utils/wipe.o"]
    make(*variables, "PROJ=avx2", *objects, build=tmp_path)
    assert_machine_code(*objects)


@pytest.mark.ci
def test_as_a_distribution_builds_it(tmp_path):
    need_linux_x86()
    need_openssl()
    need("readelf", "cmake", "c++")
    with checkout() as source:

        def step(*arguments, **options):
            # Build machines have no package index, and need not have Python.
            words = ["make", "-s", f"-j{JOBS}", *SMALL, "PYTHON=false", *arguments]
            return run(*words, cwd=source, env=HARDENED, **options)

        assert "nothing here reads" not in step("V=1", "VERBOSE=1").stderr
        assert_machine_code(*source.glob("build/obj/**/*.o"))
        assert len(re.findall("^ok ", step("check").stdout, re.M)) == 3 + 2 + 1
        folders = ["prefix=/usr", "libdir=/usr/lib64", "mandir=/usr/man", "CMAKEDIR=/usr/share/cmake/pqov"]
        assert step("install", f"DESTDIR={tmp_path}", "INSTALL=install -p", *folders).stderr == ""

        table = source / "unit_tests/vectors/snova-kat-digests.tsv"
        table.write_text(table.read_text().replace("\t065189c5", "\t165189c5"))
        assert "SNOVA_I_K_AES does not give the known answer" in step("check", status=2).stderr

    for name in "bin/pqov", "lib64/libpqov.so.0", "lib64/ossl-modules/pqovprovider.so", "man/man1/pqov.1":
        assert (tmp_path / "usr" / name).is_file()
    project = shutil.copytree(VERIFIER.parent, tmp_path / "project")
    shutil.copy(VERIFIER.parents[3] / "examples/sign_with_key_file.c", project)
    run("cmake", "-S", project, "-B", tmp_path / "made", f"-DCMAKE_PREFIX_PATH={tmp_path}/usr")
    run("cmake", "--build", tmp_path / "made")
    assert run(tmp_path / "made/consumer").stdout.endswith(" success\n")


# The first three each add an extension that a target of our own choosing would take away, or EOR3 would lack.
ARM_TARGETS = [
    "-mcpu=octeontx2",
    "-march=armv8-a+fp16",
    "-march=armv8.1-a+sm4+rng",
    "-march=armv8-a+nocrypto -mstrict-align -mbranch-protection=standard",
    "-mcpu=cortex-a53",
    "-mcpu=thunderx2t99",
    "-mcpu=neoverse-n1",
    "-mcpu=a64fx",
    "-march=armv9-a",
]


@pytest.mark.parametrize(
    "flags", tiered(ARM_TARGETS, lambda flags: pytest.mark.ci if flags in ARM_TARGETS[:2] else FULL)
)
def test_cross_build_for_an_arm_cpu(flags):
    """Emulated, on a CPU that has every extension. The static flag is for the programs alone."""
    need_linux_x86()
    need_cross(AARCH64)
    variables = [
        f"CC={AARCH64.gcc}",
        f"CFLAGS=-O1 {flags}",
        "CPPFLAGS=-D_FORTIFY_SOURCE=2",
        "LDFLAGS=-static",
    ]
    emulator = "RUN=" + " ".join(AARCH64.emulator("-cpu", "max"))
    folder = BUILD / "packagers" / str(ARM_TARGETS.index(flags))
    output = make(*SMALL, *variables, emulator, "lib", "check", build=folder).stdout
    assert len(re.findall("^ok .*backend=neon", output, re.M)) == 3 + 2


@pytest.mark.full
@pytest.mark.parametrize("cc", ["gcc", "clang"])
@pytest.mark.parametrize("flags", ["-march=native", "-march=x86-64-v2 -mno-avx -Os", "-march=core2 -Og"])
def test_build_for_an_x86_cpu(cc, flags, tmp_path):
    need_linux_x86()
    need(cc)
    variables = [f"CC={cc}", f"CFLAGS={flags}", "CPPFLAGS=-D_FORTIFY_SOURCE=2", "PKG_CONFIG=false"]
    assert "All checks passed" in make(SMALL[0], *variables, "check", build=tmp_path).stdout
