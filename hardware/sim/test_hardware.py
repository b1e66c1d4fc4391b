"""The coprocessor and its driver, for `make hardware-test`. The simulator's checks are in checks.h."""

import functools
import hashlib
import os
import re
import subprocess
from pathlib import Path

import pytest
from cocotb_tools.check_results import get_results
from cocotb_tools.runner import get_runner

import report

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / os.environ["BUILD"]
SETS = {
    name: tuple(map(int, numbers))
    for name, *numbers in re.findall(
        r"(?m)^uov +(\S+) +(\d+) +(\d+) +(\d+)", (ROOT / "src/sets.txt").read_text()
    )
}
STYLES = ["pipelined", "iterative", "expanded"]
ALL = [f"{name}-{style}" for name in SETS for style in STYLES]
LEVEL_1 = [f"{name}-{style}" for name in ("Ip-r2", "Is") for style in STYLES]
IN_CI = ["Ip-r2-pipelined", "Is-iterative", "Ip-r2-expanded", "Is-expanded"]


def case(build, *values, full=False):
    """One worker takes all the cases of a build, so that it is made once."""
    marks = [pytest.mark.xdist_group(build), *[pytest.mark.full] * (full or build not in IN_CI)]
    return pytest.param(build, *values, marks=marks)


@functools.cache
def made(build, product="simulator"):
    path = Path(os.environ["BUILD"], "hardware", build, product)
    subprocess.run([os.environ["HARDWARE_MAKE"], "-s", path], cwd=ROOT, check=True)
    return ROOT / path


def simulate(build, *arguments):
    return subprocess.run([made(build), *map(str, arguments)], capture_output=True, text=True)


def known_digest(build, records):
    name, style = build.rsplit("-", 1)
    start = f"uov-{name}\t{'classic' if style == 'expanded' else 'pkc-skc'}\t10\tpublished\t"
    lines = (ROOT / "unit_tests/vectors/kat-digests.tsv").read_text().splitlines()
    (digests,) = [line.removeprefix(start).split() for line in lines if line.startswith(start)]
    return digests[[1, 10, 100].index(records)]


@pytest.mark.parametrize(
    ("build", "records"),
    [case(build, 10 if build in LEVEL_1 else 1) for build in ALL]
    + [case(build, 100, full=True) for build in LEVEL_1 if "iterative" not in build],
)
def test_kat(build, records):
    done = simulate(build, "kat", records)
    assert done.returncode == 0, done.stderr
    assert hashlib.sha256(done.stdout.encode()).hexdigest() == known_digest(build, records)


def checks():
    """An expanded build is the quickest to simulate, so it tries the most cases of what all builds share."""
    for build in LEVEL_1:
        zeros = 2 if build.startswith("Is") else 1
        counts = {"retries": zeros, "pivots": zeros, "framing": 1, "registers": 1, "driver": 1}
        if "expanded" in build:
            counts |= {"seeds": 20, "lengths": 10, "forgeries": 16, "stalls": 3, "interruptions": 20}
            counts |= {"systems": 3, "exhaustion": 1, "traces": 8, "wipes": 10}
            yield case(build, "lengths", 150, full=True)
            yield case(build, "forgeries", 160, full=True)
        else:
            counts |= {"seeds": 1, "lengths": 3, "forgeries": 2, "stalls": 1, "interruptions": 2}
            counts |= {"traces": 2, "wipes": 1}
        yield from (case(build, check, count) for check, count in counts.items())
        yield case(build, "untaken", 1, full="iterative" in build)
    for check, count in {"seeds": 5, "stalls": 3, "interruptions": 6, "traces": 4, "wipes": 4}.items():
        yield case("Ip-r2-pipelined", check, count, full=True)
    # Odd sizes: entries that start at any byte of a block, and a last beat that is half empty.
    for build in "Ip-r3-pipelined", "Ip-r3-expanded":
        yield from (case(build, check, 1) for check in ("stalls", "framing", "wipes"))
    for build in ALL:
        if build not in LEVEL_1 and "expanded" in build:
            yield from (case(build, *check) for check in [("systems", 1), ("traces", 2), ("wipes", 2)])


@pytest.mark.parametrize(("build", "check", "count"), list(checks()))
def test_check(build, check, count):
    done = simulate(build, check, count)
    assert done.returncode == 0, done.stderr


@pytest.mark.xdist_group("planted")
@pytest.mark.parametrize(
    ("fault", "check", "complaint"),
    [
        ("time", "traces", "core.hw.cycles == first_cycles"),
        ("address", "traces", "addresses == first_addresses"),
        ("memory", "wipes", "after[0] == after[1]"),
        ("register", "wipes", "after[0] == after[1]"),
    ],
)
def test_a_planted_leak_is_caught(fault, check, complaint):
    build = "Is-expanded-planted"
    assert simulate(build, check, 4).returncode == 0
    assert simulate(build, "seeds", 2, f"+{fault}").returncode == 0
    assert complaint in simulate(build, check, 4, f"+{fault}").stderr


def budgets(build):
    """Cycles for key generation, signing and verification: the fewest that the rows and the AES allow, plus
    15% and 1,500, or for uov-Ip-r2 tighter figures."""
    name, style = build.rsplit("-", 1)
    if name == "Ip-r2":
        return {
            "pipelined": [260_000, 18_000, 16_000],
            "iterative": [400_000, 152_000, 149_000],
            "expanded": [0, 4_800, 3_300],
        }[style]
    q, n, m = SETS[name]
    entries, solving = n * (n + 1) // 2, m * (m + 1) // 2
    streamed = entries - solving
    aes = streamed * (m if q == 256 else m // 2) / 16 * (10 if style == "iterative" else 1)
    floors = [streamed * m, max(aes, 2 * streamed) + solving, max(aes, entries)]
    if style == "expanded":
        floors = [0, streamed / 2 + solving, entries / 2]
    return [1.15 * floor + 1500 for floor in floors]


@pytest.mark.parametrize("build", [case(build) for build in ALL])
def test_cycles(build):
    counts = report.cycles(made(build))
    assert all(count <= budget for count, budget in zip(counts, budgets(build))), counts
    row = " | ".join(f"{count:,}" for count in counts if count)
    assert f"| {row} |" in (ROOT / "docs/hardware.md").read_text()


@pytest.mark.parametrize(
    ("build", "luts", "brams"),
    [
        case("Ip-r2-pipelined", 20_000, 24, full=True),
        case("Ip-r2-iterative", 12_000, 24),
        case("Ip-r2-expanded", 12_000, 12),
    ],
)
def test_area(build, luts, brams):
    size = report.area(made(build, "xc7.json"))
    assert 0 < size.luts <= luts and size.brams <= brams and size.depth <= 10, size


@pytest.mark.parametrize("style", ["expanded", pytest.param("pipelined", marks=pytest.mark.full)])
def test_with_an_independent_axi_model(style, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", os.environ["HARDWARE_BIN"], prepend=os.pathsep)
    runner = get_runner("verilator")
    runner.build(
        sources=[ROOT / name for name in os.environ["HARDWARE_RTL"].split()],
        hdl_toplevel="uov_coprocessor",
        parameters={"CompactKeys": f"1'b{int(style != 'expanded')}"},
        build_args=["--no-public-flat-rw", str(ROOT / "hardware/sim/ports.vlt")],
        build_dir=tmp_path,
        timescale=("1ns", "1ps"),
    )

    results = runner.test("axi_bench", "uov_coprocessor", extra_env={"LIBPQOV": str(BUILD / "libpqov.so")})
    assert get_results(results) == (1, 0)
