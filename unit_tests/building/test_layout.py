"""What other build systems and released programs rely on: the list of sources, the layers and the ABI."""

import re
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from helpers.harness import (
    ALL_BACKENDS,
    BUILD,
    FASTEST,
    ROOT,
    SET_ROWS,
    assert_kat,
    assert_ran,
    built,
    checkout,
    library_kat_command,
    make,
    need,
    need_linux_x86,
    run,
    scratch,
)

SOURCES = [line for line in (ROOT / "src/sources.txt").read_text().splitlines() if not line.startswith("#")]


def generate(*options, cwd=ROOT, status=0):
    return run(sys.executable, "-B", "-m", "mk.generate", *options, cwd=cwd, status=status).stderr


def test_generated_files_are_current():
    generate("--check")
    with checkout() as folder:
        table = folder / "src/sets.txt"
        table.write_text(table.read_text().replace("256  119  45", "256  120  45"))
        stale = generate("--check", cwd=folder, status=1)
        assert all(
            name in stale for name in ["include/pqov.h", "mk/facts.mk", "src/uov/sets.h", "Ip-r3-avx2.c"]
        )


@pytest.mark.parametrize(
    "right, wrong, message",
    [
        ("256  119  45", "256  119", r"\d+ cells stand under"),
        ("256  119  45", "256  11x  45", "the column n needs a number"),
        ("256  119  45", "256  112  44", "an earlier set has the same"),
        ("256  119  45", "17   119  45", "q must be 16 or 256"),
        ("3       experimental", "3       fine", "the standing must be one of"),
        ("snova   I-X", "mayo    I-X", "there is no src/mayo/scheme.py"),
        ("10,20", "10", "the column own needs a word for each of 2 variants"),
        ("10,20", "10,11", "snova-I-K-aes has the OID .* already"),
        ("10,20", "10,2.25.x", "2.25.x is not an OID"),
        ("ffca,ffd4", "ffca,ff83", "a code point is four hex digits that no other"),
    ],
)
def test_a_wrong_row_is_named(right, wrong, message):
    with checkout() as folder:
        table = folder / "src/sets.txt"
        table.write_text(table.read_text().replace(right, wrong))
        assert re.search(rf"src/sets.txt, line \d+: {message}", generate(cwd=folder, status=1))


def test_the_schemes_have_the_same_file_names():
    uov, snova = ({path.name for path in (ROOT / "src" / name).glob("*.*")} for name in ("uov", "snova"))
    assert uov == snova and "keygen.h" in uov


@pytest.mark.parametrize(
    "right, wrong",
    [("INLINE vec vec_min(", "INLINE vec vec_least("), ("vec_splat(uint8_t byte)", "vec_splat(char byte)")],
)
def test_the_compiler_holds_an_instruction_set_to_its_contract(right, wrong):
    need_linux_x86()
    with checkout() as folder:
        command = [
            "cc",
            "-fsyntax-only",
            "-mssse3",
            "-DGF_Q=16",
            "-Isrc/ssse3",
            "-Isrc",
            "-Iutils",
            "-xc",
            "src/field/gf_vec.h",
        ]
        run(*command, cwd=folder)
        header = folder / "src/ssse3/vec.h"
        header.write_text(header.read_text().replace(right, wrong))
        assert "VEC_FUNCTIONS" in run(*command, cwd=folder, status=1).stderr


@pytest.mark.ci
@pytest.mark.parametrize("cc", ["gcc", "clang"])
def test_the_list_needs_no_flags(cc):
    need(cc)
    with scratch() as folder, ThreadPoolExecutor(2) as pool:

        def compiled(source):
            path = folder / f"{source.replace('/', '-')}.o"
            run(cc, "-O0" if "-avx512" in source else "-O1", "-Isrc", "-Iutils", "-c", source, "-o", path)
            return path

        (driver,) = ROOT.glob("unit_tests/**/library_kat.c")
        program = [driver, "programs/kat_drbg.c", "-Iinclude", "-Iutils", "-Isupport", "-Iprograms"]
        run(cc, *program, *pool.map(compiled, SOURCES), "-o", folder / "kat")
        for name in SET_ROWS:
            output = assert_kat(library_kat_command(folder / "kat", name, "pkc"), (name, "pkc", 10), 1)
            assert_ran(output, backend=FASTEST)


FIELD = ["src/field", *(f"src/{name}" for name in [*ALL_BACKENDS, "m4", "x86"]), "utils"]
SHARED = ["src/common", "include/pqov.h", *FIELD]
# What each part may include besides its own headers. A file is of the first part that fits its path.
BELOW = {
    "utils": [],
    # The documented headers of single instances.
    "src/m4/incremental.h": ["src", "utils"],
    **dict.fromkeys(FIELD[:-1], FIELD),
    "src/common": SHARED,
    "src/uov": [*SHARED, "src/ov.h"],
    "src/snova": SHARED,
    "src/lib": ["src/common", "include/pqov.h", "utils"],
    "src": ["src", "utils"],
    "apps": ["include"],
    "bindings/python/native": ["include", "apps"],
    "support": ["include", "src", "utils"],
    "programs": ["src", "utils", "support"],
    "benchmark": ["include", "src", "utils", "support", "programs"],
    "research": ["include", "src", "utils", "benchmark"],
    "examples": ["include", "src/m4/incremental.h"],
    "hardware/driver": [],
    "hardware": ["include/pqov.h", "utils", "support", "programs"],
}


def strays(root):
    """Includes that point the wrong way. Only src/instances may see both a scheme and libpqov."""
    tops = {"include", "unit_tests", *(part.split("/")[0] for part in BELOW)}
    headers = [
        path.relative_to(root).as_posix() for top in sorted(tops) for path in (root / top).rglob("*.[ch]")
    ]
    for name in headers:
        part = next((top for top in BELOW if f"{name}/".startswith(f"{top}/")), None)
        for included in (
            re.findall(r'^#include "(?:[.][.]/)*(.*)"', (root / name).read_text(), re.M) if part else []
        ):
            found = [header for header in headers if f"/{header}".endswith(f"/{included}")]
            if found and not any(header.startswith((part, *BELOW[part])) for header in found):
                yield name, included


def test_includes_point_one_way():
    assert list(strays(ROOT)) == []
    with checkout() as folder:
        (folder / "src/lib/stray.c").write_text('#include "params.h"\n')
        (folder / "src/snova/stray.c").write_text('#include "lib/algorithms.h"\n')
        assert sorted(strays(folder)) == [
            ("src/lib/stray.c", "params.h"),
            ("src/snova/stray.c", "lib/algorithms.h"),
        ]


SCHEME = "(?:" + "|".join(path.parent.name for path in ROOT.glob("src/*/scheme.py")) + ")"
ASKS_FOR_A_SCHEME = re.compile(
    rf"""is_?{SCHEME}|(?:cmp|strstr|starts_?with|HasPrefix|of_scheme)\(.*["']{SCHEME}-?["']"""
    rf"""|(?:[=!]=|\bin) *[(\[]?["']{SCHEME}["']|["']{SCHEME}["'] *(?:[=!]=|=>)""",
    re.I,
)


def test_applications_do_not_ask_which_scheme_they_have():
    sources = [
        path
        for top in ("apps", "bindings/python", "bindings/go", "bindings/rust/src")
        for path in (ROOT / top).rglob("*")
        if path.suffix in (".c", ".h", ".py", ".go", ".rs") and "test" not in str(path.relative_to(ROOT))
    ]
    assert len(sources) > 50
    assert [path.name for path in sources if ASKS_FOR_A_SCHEME.search(path.read_text())] == []
    for planted in "keyfile_is_snova(a)", 'strcmp(pqov_alg_scheme(a), "snova")', 'if scheme in ("uov", None)':
        assert ASKS_FOR_A_SCHEME.search(planted)


@pytest.mark.parametrize("set_name", ["Is", "Ip-r3"])
def test_a_library_of_one_set(set_name):
    variables = [f"SETS={set_name}", "CFLAGS=-O1", f"BACKENDS={FASTEST}"]
    program = built("tests/library_kat", *variables, build=BUILD / f"only-{set_name}")
    output = assert_kat(library_kat_command(program, set_name, "pkc"), (set_name, "pkc", 10), 1)
    assert_ran(output, backend=FASTEST)
    assert "Is Ip-r2" in make("-n", "SETS=Ip", status=2).stderr


@pytest.mark.parametrize(
    "variables, kept, absent",
    [
        (["SCHEMES=snova", "SETS=I-K"], "snova-I-K", ["_ov16_", "snova_I_S"]),
        (["SCHEMES=uov", "SETS=Is"], None, ["snova"]),
    ],
)
def test_a_library_of_one_scheme(variables, kept, absent):
    need("nm")
    build = BUILD / f"only-{variables[1].removeprefix('SETS=')}"
    program = built("tests/library_kat", *variables, "CFLAGS=-O1", f"BACKENDS={FASTEST}", build=build)
    if kept:
        assert_ran(assert_kat([program, kept, "SNOVA_I_K"], (kept, "ssk"), 1), backend=FASTEST)
    symbols = run("nm", build / "libpqov.a").stdout
    assert "pqov_sign" in symbols and [name for name in absent if name in symbols] == []
    assert "uov snova" in make("-n", "SCHEMES=mayo", status=2).stderr


ABIDIFF = ["abidiff", "--no-added-syms", "--drop-private-types", "--headers-dir2"]


@pytest.mark.ci
def test_the_released_abi_stays():
    """Against the record of each release, which CONTRIBUTING.md says how to make."""
    need_linux_x86()
    need("abidiff")
    records = sorted(ROOT.glob("unit_tests/**/libpqov-*.abi"))
    assert records
    with checkout() as folder:

        def differences():
            run("make", "-j2", "DEBUG=1", "CFLAGS=-O0", "SETS=Is", "BACKENDS=ref", "lib", cwd=folder)
            (folder / "public").mkdir(exist_ok=True)
            (folder / "public/pqov.h").write_text((folder / "include/pqov.h").read_text())
            compared = [
                run(*ABIDIFF, "public", record, "build/libpqov.so", cwd=folder, status=None)
                for record in records
            ]
            return "".join(done.stdout + done.stderr for done in compared if done.returncode != 0)

        assert differences() == ""
        header = folder / "include/pqov.h"
        header.write_text(header.read_text().replace("PQOV_ERR_FLAGS = -7", "PQOV_ERR_FLAGS = -70"))
        assert "PQOV_ERR_FLAGS" in differences()


def test_only_refuses_a_name_that_matches_nothing():
    command = [sys.executable, "-m", "pytest", "-c", "unit_tests/pytest.ini", "-n1", __file__, "--only"]
    assert "no check matches typo\n" in run(*command, "layout.the_schemes", "typo", status=5).stdout
