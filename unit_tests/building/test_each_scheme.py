"""The documented make targets and commands that take an instance or a choice of sets, for every scheme."""

import re

import pytest

from helpers.doc_commands import blocks, run_shell
from helpers.harness import CI, FASTEST, FULL, JOBS, checkout, make, need, need_linux, need_openssl, run

OWN_PROGRAM = '#include "api.h"\n#include <stdio.h>\nint main(void) { return puts(CRYPTO_ALGNAME) < 0; }\n'


def in_copy(folder, *arguments):
    return run("make", "-s", f"-j{JOBS}", *arguments, cwd=folder).stdout


@pytest.mark.parametrize(
    "algorithm, backend",
    [
        pytest.param("uov-Is-pkc", FASTEST, marks=CI),
        pytest.param("snova-I-K", FASTEST, marks=CI),
        pytest.param("snova-I-K", "ref", marks=FULL),
        pytest.param("snova-24-5-4-esk", FASTEST, marks=FULL),
    ],
)
def test_targets_of_an_instance(algorithm, backend):
    need_linux()
    need("valgrind")
    with checkout() as folder:
        (folder / "unit_tests/mine-test.c").write_text(OWN_PROGRAM)
        (folder / "benchmark/mine-benchmark.c").write_text(OWN_PROGRAM)
        before = {path.name for path in folder.iterdir() if path.is_file()}
        chosen = [f"ALG={algorithm}", f"PROJ={backend}"]
        assert "checks passed" in in_copy(folder, *chosen, "test")
        assert ".rsp: OK" in in_copy(folder, *chosen, "check-NISTKAT")
        in_copy(folder, *chosen, "all", "mine-test", "mine-benchmark")
        names = ["sign_api-benchmark", "rec-sign-benchmark", "mine-test", "mine-benchmark"]
        assert len({run(folder / name).stdout.split()[0] for name in names}) == 1
        # Valgrind has neither GFNI nor AVX-512.
        chosen = [re.sub("gfni|avx512", "avx2", word) for word in chosen]
        assert "checks passed" in in_copy(folder, *chosen, "valgrind")
        in_copy(folder, "clean")
        assert {path.name for path in folder.iterdir() if path.is_file()} == before


@pytest.mark.ci
@pytest.mark.parametrize("algorithm", ["uov-Is-pkc-skc", "snova-I-K"])
def test_on_the_emulated_cortex_m4(algorithm):
    need("arm-none-eabi-gcc", "qemu-system-arm")
    with checkout() as folder:
        assert "checks passed" in in_copy(folder, "PROJ=m4", f"ALG={algorithm}", "all", "test")


@pytest.mark.ci
def test_built_by_hand():
    commands = [block for block in blocks("docs/building.md", "sh") if block.text.startswith("cc ")]
    assert len(commands) == 2
    with checkout() as folder:
        for block in commands:
            run_shell([block], folder)
            assert "checks passed" in run(folder / "a.out").stdout


@pytest.mark.ci
@pytest.mark.parametrize(
    "name, algorithm, bench", [("Is", "uov-Is-pkc-skc", "bench"), ("I-K", "snova-I-K", "bench-snova")]
)
def test_targets_of_a_library_with_one_scheme(name, algorithm, bench):
    need_linux()
    need_openssl()
    with checkout() as folder:
        (folder / "README.md").write_text("To be signed.\n")
        chosen = [f"SETS={name}", f"BACKENDS={FASTEST}"]
        in_copy(folder, *chosen)
        assert "checks passed" in run(folder / "sign_api-test").stdout
        assert "ok pqov" in in_copy(folder, *chosen, "check")
        in_copy(folder, *chosen, "keyfile", "provider", "amalgamation")
        assert "valid" in in_copy(folder, *chosen, "demo")
        # Only built, since what they measure is time.
        in_copy(folder, *chosen, f"build/{bench}", "build/bench-backends", "build/dudect")
        (other,) = {"bench", "bench-snova"} - {bench}
        assert f"Try make {bench}." in run("make", *chosen, other, cwd=folder, status=2).stderr
        in_copy(folder, *chosen, "install", "PREFIX=prefix")
        run(folder / "prefix/bin/pqov", "keygen", "-a", algorithm, "-o", "key", cwd=folder)
        in_copy(folder, *chosen, "uninstall", "PREFIX=prefix")
        assert [path for path in folder.glob("prefix/**/*") if not path.is_dir()] == []


@pytest.mark.parametrize(
    "variables, instance, warning",
    [
        (["SETS=Is"], "uov-Is", None),
        (["SETS=III-r2 V-r3"], "uov-V-r3", None),
        (["SCHEMES=snova"], "snova-I-K", None),
        (["SETS=V-r2"], "uov-V-r2", "uov-V-r2"),
        (["SETS=Is Ip-r2"], "uov-Ip-r2", "uov-Ip-r2"),
        (["SETS=Is", "PARAM=3"], "uov-Ip-r2", "uov-Ip-r2"),
    ],
)
def test_the_default_instance_is_of_a_set_that_is_kept(variables, instance, warning, tmp_path):
    output = make("-n", *variables, "programs", build=tmp_path).stdout
    assert f"/instance/{instance}-" in output
    assert re.findall(r"warning: (\S+) is", output) == [warning] * bool(warning)
