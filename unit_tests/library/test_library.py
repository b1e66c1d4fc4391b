"""libpqov as an application sees it: its functions, limits, header and symbols."""

import hashlib
import platform
import re

import pytest

from helpers.harness import (
    BACKENDS,
    FASTEST,
    FULL,
    QUICK,
    ROOT,
    SETS,
    SNOVA_ALGORITHMS,
    VARIANTS,
    assert_ran,
    built,
    make,
    native_aes,
    need,
    need_backend,
    run,
    tiered,
)

# ref is slow at the higher levels, and these checks generate many keys.
EVERY_INSTANCE = tiered(
    [(backend, set_name) for backend in BACKENDS for set_name in SETS],
    lambda backend, set_name: FULL if backend == "ref" and set_name[:2] not in ("Is", "Ip") else QUICK,
)


def run_with(backend, program, *arguments):
    need_backend(backend)
    assert_ran(
        run(built(f"tests/{program}"), *arguments, env={"PQOV_BACKEND": backend}).stdout,
        backend=backend,
        aes=native_aes(backend),
    )


def need_elf():
    if platform.system() == "Darwin":
        pytest.skip("needs an ELF linker")


@pytest.mark.parametrize("backend, set_name", EVERY_INSTANCE)
def test_api(backend, set_name):
    run_with(backend, "api_test", f"uov-{set_name}")


@pytest.mark.parametrize("backend, set_name", EVERY_INSTANCE)
def test_limits_and_failures(backend, set_name):
    need_elf()
    run_with(backend, "resources_test", *(f"uov-{set_name}-{variant}" for variant in VARIANTS))


@pytest.mark.parametrize("backend", BACKENDS)
def test_threads(backend):
    run_with(backend, "threads_test")


@pytest.mark.parametrize("name", ["", "AVX2", "m4", "neon" if "avx2" in BACKENDS else "avx2"])
def test_unusable_backend_names_give_the_fastest(name):
    output = run(built("tests/api_test"), "uov-Is", env={"PQOV_BACKEND": name}).stdout
    assert_ran(output, backend=FASTEST)


def test_exports_exactly_the_header():
    need_elf()
    need("nm", "readelf")
    declared = set(re.findall(r"\b(pqov_\w+)\(", (ROOT / "include/pqov.h").read_text()))
    shared = built("libpqov.so")
    assert set(run("nm", "-Dj", "--defined-only", shared).stdout.split()) == declared
    in_archive = re.findall(
        r"^\w+ [A-Z] (\S+)", run("nm", "-g", "--defined-only", built("libpqov.a")).stdout, re.M
    )
    assert declared <= set(in_archive)
    assert [name for name in in_archive if not name.startswith("pqov_")] == []
    needed = re.findall(r"NEEDED.*\[(.*)\]", run("readelf", "-d", shared).stdout)
    assert [name for name in needed if not name.startswith(("libc.", "ld-"))] == []


@pytest.mark.parametrize("compiler, language, standard", [("cc", "c", "c99"), ("c++", "c++", "c++11")])
def test_header_compiles_and_links(compiler, language, standard, tmp_path):
    need(compiler)
    source = '#include <pqov.h>\nint main(void) { return !pqov_alg_by_name("uov-Is"); }\n'
    flags = [f"-std={standard}", "-pedantic-errors", "-Wall", "-Wextra", "-Werror", "-Iinclude"]
    run(
        compiler,
        *flags,
        "-x",
        language,
        "-",
        "-x",
        "none",
        built("libpqov.a"),
        "-o",
        tmp_path / "a",
        input=source,
    )
    run(tmp_path / "a")


def test_size_constants(tmp_path):
    """api_test holds the functions to the specifications."""
    names = [f"uov-{name}-{variant}" for name in SETS for variant in VARIANTS] + SNOVA_ALGORITHMS
    checks = [
        f"{{ static char buffer[PQOV_{name.upper().replace('-', '_')}_{size.upper()}];"
        f'CHECK(sizeof buffer == pqov_{size}(pqov_alg_by_name("{name}"))); }}\n'
        for name in names
        for size in ("public_key_bytes", "secret_key_bytes", "signature_bytes")
    ]
    source = f'#include "check.h"\n#include <pqov.h>\nint main(void) {{\n{"".join(checks)}}}\n'
    (tmp_path / "sizes.c").write_text(source)
    run("cc", "-Iinclude", "-Isupport", tmp_path / "sizes.c", built("libpqov.a"), "-o", tmp_path / "sizes")
    run(tmp_path / "sizes")


@pytest.mark.parametrize("name, folder", [("uov-Ip-r2-pkc-skc", "."), ("snova-I-K", "snova/snova-I-K")])
def test_fingerprint(name, folder):
    key = ROOT / "unit_tests/stored" / folder / "bare.pub.raw"
    expected = hashlib.shake_256(key.read_bytes()).hexdigest(32)
    assert run(built("tests/fingerprint"), name, key).stdout == expected


def test_demo(tmp_path):
    (tmp_path / "it's empty").touch()
    output = make("demo", f"FILE={tmp_path}/it's empty").stdout
    assert re.search(rf"backend +{FASTEST}\n", output)
    assert re.search(r"0 bytes\n(.*\n)*verification +valid.*\nchanged copy +refused\n", output)
    assert "No such file" in make("demo", f"FILE={tmp_path}/missing", status=2).stderr
