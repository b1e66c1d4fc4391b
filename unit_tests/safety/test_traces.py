"""No branch or address of NEON depends on a secret: under qemu, every key gives one sequence of them."""

import collections
import re

import pytest

from helpers.harness import CI, FULL, SETS, assert_ran, need, run, scratch, tiered
from helpers.safety_builds import TWO_SETS, aarch64_build
from support.cross import AARCH64


def calls_that_differ(set_name, calls, plant="", cpu="max"):
    need("cc", AARCH64.qemu)
    program = aarch64_build(set_name).file("tests/constant_time" + ("-planted" if plant else ""))
    version = 1 if int(re.search(r"version (\d+)", run(AARCH64.qemu, "--version").stdout)[1]) < 9 else 2
    traces = collections.defaultdict(list)
    with scratch() as folder:
        plugin = folder / "trace.so"
        source = "unit_tests/safety/qemu_trace.c"
        run("cc", "-O2", "-shared", "-fPIC", f"-DPLUGIN_VERSION={version}", source, "-o", plugin)
        for key in range(1, 4):
            command = [
                *AARCH64.emulator("-cpu", cpu),
                "-plugin",
                plugin,
                program,
                f"uov-{set_name}",
                calls,
                key,
            ]
            output = run(*command, env={"PQOV_PLANT": plant}).stdout
            assert_ran(output, backend="neon")
            lines = re.findall(r"^trace ([1-9]\d* \d+ \w+) (\w+ \w+) (\d+)$", output, re.M)
            assert len(lines) == output.count("trace ") >= 7, output
            for step, (trace, call, hashes) in enumerate(lines):
                traces[step, call, hashes].append(trace)
    # Runs are compared only if they had equally many singular attempts.
    compared = {step for (step, _, _), found in traces.items() if len(found) > 1}
    assert compared == set(range(len(lines))), "no two keys needed the same number of attempts"
    return {call for (_, call, _), found in traces.items() if len(set(found)) > 1}


@pytest.mark.parametrize(
    "set_name, calls",
    tiered(
        [(set_name, "fewest") for set_name in SETS] + [("Ip-r3", "every")],
        lambda set_name, calls: CI if set_name in TWO_SETS and calls == "fewest" else FULL,
    ),
)
def test_neon(set_name, calls):
    assert calls_that_differ(set_name, calls) == set()


@pytest.mark.parametrize("set_name", tiered(SETS, lambda set_name: CI if set_name == "Ip-r3" else FULL))
def test_neon_without_eor3(set_name):
    assert calls_that_differ(set_name, "fewest", cpu="cortex-a72") == set()


@pytest.mark.ci
@pytest.mark.parametrize("plant", ["branch", "address"])
def test_planted(plant):
    assert "sign pqov_sign" in calls_that_differ("Ip-r3", "fewest", plant)
