"""Every backend's field arithmetic against the definition, for every pair of elements in every lane."""

import shutil

import pytest

from helpers.harness import (
    BACKENDS,
    ROOT,
    assert_ran,
    backend_flags,
    compilations,
    need,
    need_backend,
    need_cross,
    need_linux,
    run,
    scratch,
)
from support.cross import AARCH64, ARMHF

pytestmark = pytest.mark.ci
FIELDS = [16, 256]
# These programs include sources for their static functions, and call only some.
ONLY_WHAT_IS_CALLED = ["-ffunction-sections", "-fdata-sections", "-Wl,--gc-sections"]


def compile_and_run(arguments, target=None, root=ROOT, status=0):
    need_cross(target) if target else need("cc")
    with scratch() as folder:
        includes = [f"-I{root}/src", "-Iutils", "-Isupport"]
        run(target.gcc if target else "cc", "-std=c11", "-O2", *arguments, *includes, "-o", folder / "field")
        return run(*(target.emulator() if target else []), folder / "field", status=status)


def vectors(code, q, root=ROOT):
    folder = root / "src" / code.partition("_")[0]
    return [f"-DGF_Q={q}", f"-I{folder}", *backend_flags(code), "unit_tests/kernels/field_vectors.c"]


def words(backend, q, root=ROOT, program="field_words"):
    source = root / "src" / "uov" / {"ref": "ref/kernels.c", "m4": "m4/m4_words.c"}[backend]
    option = "-D_OV16_160_64" if q == 16 else "-D_OV256_119_45"
    return [
        option,
        f"-I{root}/src/{backend}",
        source,
        *ONLY_WHAT_IS_CALLED,
        f"unit_tests/kernels/{program}.c",
    ]


@pytest.mark.parametrize("q", FIELDS)
@pytest.mark.parametrize("code", ["avx512_gfni", "avx512", "gfni", "avx2", "ssse3", "neon_sha3", "neon"])
def test_vectors(code, q):
    """On the CPU's own instructions, but for NEON on another architecture."""
    emulated = code.startswith("neon") and "neon" not in BACKENDS
    if not emulated:
        if code not in compilations(BACKENDS):
            pytest.skip(f"this CPU cannot run {code}")
        need_backend(code)
    output = compile_and_run(vectors(code, q), AARCH64 if emulated else None).stdout
    assert_ran(output, backend=code.partition("_")[0])
    assert ("gf_gfni.h" in output) == ("gfni" in code)


@pytest.mark.parametrize("q", FIELDS)
@pytest.mark.parametrize("backend, target", [("ref", "native"), ("ref", "armhf"), ("m4", "native")])
def test_words(backend, target, q):
    output = compile_and_run(words(backend, q), ARMHF if target == "armhf" else None).stdout
    assert_ran(output, backend=backend)


@pytest.mark.parametrize("q", FIELDS)
def test_m4_tables(q):
    need_linux()
    arguments = [*words("m4", q, program="field_m4"), "-DPQOV_NO_HEAP"]
    assert_ran(compile_and_run(arguments).stdout, backend="m4")


@pytest.mark.parametrize("backend, target", [("ref", "native"), ("ref", "armhf"), ("m4", "native")])
def test_snova_words(backend, target):
    need_linux()
    arguments = [f"-Isrc/{backend}", *["-DPQOV_NO_HEAP"] * (backend == "m4"), *ONLY_WHAT_IS_CALLED]
    output = compile_and_run(
        [*arguments, "src/m4/m4_keccak.c", "unit_tests/kernels/field_snova.c"],
        ARMHF if target == "armhf" else None,
    )
    assert_ran(output.stdout, backend=backend)


@pytest.mark.parametrize(
    "code, file, right, wrong",
    [
        ("ssse3", "field/gf_lookup.h", "0x030402090806010c", "0x030402090807010c"),
        ("gfni", "field/gf_common.h", "0xe534d53c4c462001", "0xe534d53c4c462101"),
        ("m4", "uov/m4/m4_words.c", "0x60606060", "0x60406060"),
    ],
)
def test_planted(code, file, right, wrong):
    """One wrong bit in a table."""
    if code != "m4":
        need_backend(code)
    with scratch() as root:
        shutil.copytree(ROOT / "src", root / "src")
        path = root / "src" / file
        path.write_text(path.read_text().replace(right, wrong))
        arguments = (words if code == "m4" else vectors)(code, 256, root)
        assert "failed" in compile_and_run(arguments, root=root, status=1).stderr
