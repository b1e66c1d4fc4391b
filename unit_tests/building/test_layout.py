"""What other build systems and released programs rely on: the list of sources, the layers and the ABI."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from helpers.harness import (
    ALL_BACKENDS,
    BUILD,
    FASTEST,
    ROOT,
    SET_ROWS,
    SNOVA_SETS,
    assert_kat,
    assert_ran,
    built,
    checkout,
    compilations,
    library_kat_command,
    make,
    need,
    need_linux_x86,
    run,
    scratch,
)

SOURCES = [line for line in (ROOT / "src/sources.txt").read_text().splitlines() if not line.startswith("#")]


def test_the_list_is_complete():
    instances = {
        f"src/instances/uov/{name}-{backend}.c" for name in SET_ROWS for backend in compilations(ALL_BACKENDS)
    }
    files = [*ROOT.glob("src/lib/*.c"), *ROOT.glob("src/instances/**/*.c"), *ROOT.glob("utils/*.c")]
    assert sorted(SOURCES) == sorted(str(f.relative_to(ROOT)) for f in files if "openssl" not in f.name)
    assert {name for name in SOURCES if name.startswith("src/instances/uov/")} == instances
    assert {name for name in SOURCES if name.startswith("src/instances/snova/")} == {
        f"src/instances/snova/{name}.c"
        for name in SNOVA_SETS + [f"kernels-{c}" for c in compilations(ALL_BACKENDS)]
    }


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


# What each part may include besides its own headers.
BELOW = {
    "utils": [],
    "src/field": ["utils"],
    "src/lib": ["include", "utils"],
    "apps": ["include"],
    "bindings": ["include", "apps"],
    "support": ["src", "utils"],
    "programs": ["src", "utils", "support"],
    "benchmark": ["src", "utils", "support", "programs"],
    "examples": ["include/pqov.h", "src/m4/incremental.h"],
    "hardware/driver": [],
    "hardware": ["include/pqov.h", "utils", "support", "programs"],
    "src/instances": ["src", "utils"],
    "src": ["src", "utils"],
}


def strays(root):
    """Includes that point the wrong way. Only src/instances may see both a scheme and libpqov."""
    headers = [
        str(path.relative_to(root)) for top in [*BELOW, "unit_tests"] for path in (root / top).rglob("*.[ch]")
    ]
    for name in dict.fromkeys(headers):
        part = next((top for top in BELOW if name.startswith(f"{top}/")), None)
        if part is None or name.startswith("bindings/python/tests/"):
            continue
        barred = ("src/lib/", "src/instances/") if part == "src" else ()
        for included in re.findall(r'^#include "(.*)"', (root / name).read_text(), re.M):
            found = [header for header in headers if header.endswith(f"/{included}")]
            if found and not any(
                h.startswith((part, *BELOW[part])) and not h.startswith(barred) for h in found
            ):
                yield name, included


def test_includes_point_one_way():
    assert list(strays(ROOT)) == []
    with checkout() as folder:
        (folder / "src/lib/stray.c").write_text('#include "params.h"\n')
        assert list(strays(folder)) == [("src/lib/stray.c", "params.h")]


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
