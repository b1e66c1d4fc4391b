"""No branch or address depends on a secret: every key gives one sequence of them.

NEON is traced under qemu. On x86-64 the ordinary build is single-stepped on this CPU.
"""

import collections
import re

import pytest

from helpers.harness import (
    CI,
    FULL,
    SETS,
    SNOVA_OF_EACH_RANK,
    SNOVA_SETS,
    assert_ran,
    missing,
    native_aes,
    need,
    need_backend,
    need_linux_x86,
    run,
    scratch,
    tiered,
)
from helpers.safety_builds import ORDINARY, TWO_SETS, aarch64_build, algorithms
from support.cross import AARCH64

# Over GF(16) a quarter of the batches have a singular attempt, so two alike may take several keys.
KEYS = range(1, 8)


def calls_that_differ(outputs):
    """From what constant_time.c printed for each key."""
    traces = collections.defaultdict(list)
    for output in outputs:
        lines = re.findall(r"^trace ([1-9]\d* \d+ \w+) (\w+ \w+) (\d+)$", output, re.M)
        assert len(lines) == output.count("trace ") >= 7, output
        for step, (trace, call, hashes) in enumerate(lines):
            traces[step, call, hashes].append(trace)
    # Runs are compared only if the same attempts were singular in them.
    compared = {step for (step, _, _), found in traces.items() if len(found) > 1}
    assert compared == set(range(len(lines))), "no two keys needed the same number of attempts"
    return {call for (_, call, _), found in traces.items() if len(set(found)) > 1}


def emulated(set_name, calls, plant="", cpu="max"):
    need("cc", AARCH64.qemu)
    program = aarch64_build(set_name).file("tests/constant_time" + ("-planted" if plant else ""))
    version = 1 if int(re.search(r"version (\d+)", run(AARCH64.qemu, "--version").stdout)[1]) < 9 else 2
    with scratch() as folder:
        plugin = folder / "trace.so"
        source = "unit_tests/safety/qemu_trace.c"
        run("cc", "-O2", "-shared", "-fPIC", f"-DPLUGIN_VERSION={version}", source, "-o", plugin)
        command = [*AARCH64.emulator("-cpu", cpu), "-plugin", plugin, program, algorithms(set_name)[0], calls]
        outputs = [run(*command, key, env={"PQOV_PLANT": plant}).stdout for key in KEYS]
    for output in outputs:
        assert_ran(output, backend="neon")
    return outputs


@pytest.mark.parametrize(
    "set_name, calls",
    tiered(
        [(set_name, "fewest") for set_name in SETS + SNOVA_SETS] + [("Ip-r3", "every")],
        lambda set_name, calls: (
            CI if set_name in TWO_SETS + SNOVA_OF_EACH_RANK and calls == "fewest" else FULL
        ),
    ),
)
def test_neon(set_name, calls):
    assert calls_that_differ(emulated(set_name, calls)) == set()


@pytest.mark.parametrize("set_name", tiered(SETS, lambda set_name: CI if set_name == "Ip-r3" else FULL))
def test_neon_without_eor3(set_name):
    assert calls_that_differ(emulated(set_name, "fewest", cpu="cortex-a72")) == set()


@pytest.mark.ci
@pytest.mark.parametrize("plant", ["branch", "address"])
def test_planted(plant):
    assert "sign pqov_sign" in calls_that_differ(emulated("Ip-r3", "fewest", plant))


# Each compilation, and which of these instruction sets it must be seen to run. The names are Zydis's.
TELLING_SETS = {"AVX_GFNI", "AVX512_GFNI_512", "AVX512BW_512"}
X86_CODE = {
    "avx512_gfni": {"AVX512_GFNI_512", "AVX512BW_512"},
    "avx512": {"AVX512BW_512"},
    "gfni": {"AVX_GFNI"},
    "avx2": set(),
}
AES_SETS = {"vaes512": "AVX512_VAES_512", "vaes": "VAES", "aesni": "AES", "bitsliced": "I86"}
ROUND_2 = ["snova-24-5-4", "snova-37-8-4", "snova-60-10-4"]  # whose plain names have AES


def stepped(code, algorithm, calls, plant=""):
    backend = code.partition("_")[0]
    need_linux_x86()
    need_backend(backend)
    if "gfni" in code:
        need_backend("gfni")
    if run("cc", "-E", "-", input="#include <Zydis/Zydis.h>", status=None).returncode != 0:
        missing("Zydis 4 is not installed")
    program = ORDINARY.file("tests/x86_trace" + ("-planted" if plant else ""))
    env = {"PQOV_BACKEND": backend, "PQOV_PLANT": plant} | ({} if "gfni" in code else {"PQOV_HIDE_GFNI": "1"})
    outputs = run(program, algorithm, calls, *KEYS, env=env).stdout.split("\n\n")[:-1]
    assert len(outputs) == len(KEYS)
    for output in outputs:
        assert_ran(output, backend=backend, aes=native_aes(backend))
        seen = set(re.findall(r"isa=(\w+)", output))
        assert seen & TELLING_SETS == X86_CODE[code]
        with_aes = algorithm.startswith("uov") or algorithm.endswith("-aes") or algorithm in ROUND_2
        assert not with_aes or AES_SETS[native_aes(backend)] in seen
    return outputs


def x86_cases():
    """CI has each field, each rank, both streams, and for avx512 entries longer than a vector."""
    few = [algorithms(set_name)[0] for set_name in TWO_SETS + SNOVA_OF_EACH_RANK]
    rest = [algorithms(name)[0] for name in SETS] + [a for name in SNOVA_SETS for a in algorithms(name)]
    for code in X86_CODE:
        in_ci = [] if code == "avx2" else few + ["uov-III-r3-classic"] * code.startswith("avx512")
        for algorithm in few if code == "avx2" else rest:
            yield pytest.param(code, algorithm, "fewest", marks=CI if algorithm in in_ci else FULL)
        for algorithm in "uov-Ip-r3-classic", "snova-I-K":
            yield pytest.param(code, algorithm, "every", marks=FULL)


@pytest.mark.parametrize("code, algorithm, calls", list(x86_cases()))
def test_x86(code, algorithm, calls):
    assert calls_that_differ(stepped(code, algorithm, calls)) == set()


@pytest.mark.ci
@pytest.mark.parametrize("code, routine", [("avx2", "vaes"), ("avx512", "vaes512")])
def test_x86_vaes(code, routine):
    """The other cases take the AES routine that the CPU has, and so pass without VAES."""
    if native_aes(code) != routine:
        pytest.skip(f"this CPU cannot run {routine}")
    assert calls_that_differ(stepped(code, "uov-Is-pkc-skc", "fewest")) == set()


@pytest.mark.ci
@pytest.mark.parametrize("code, plant", [("avx2", "branch"), ("avx2", "address"), ("avx512", "mask")])
def test_x86_planted(code, plant):
    assert "sign pqov_sign" in calls_that_differ(stepped(code, "uov-Ip-r3-classic", "fewest", plant))
