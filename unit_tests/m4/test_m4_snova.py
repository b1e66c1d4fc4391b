"""SNOVA with PROJ=m4 under QEMU: known answers, memory and divisions."""

import re
import runpy

import pytest

from helpers.harness import (
    BUILD,
    CI,
    FULL,
    ROOT,
    SNOVA_DIGESTS,
    assert_kat,
    assert_ran,
    instance_program,
    need,
    run,
    tiered,
)

REPORT = runpy.run_path(str(ROOT / "benchmark/m4_report.py"))
KIB = 1024
LEVEL_1 = ["snova-I-K", "snova-I-B", "snova-I-S", "snova-I-X", "snova-24-5-4"]


def image(program, name):
    need("arm-none-eabi-gcc", "qemu-system-arm")
    return instance_program(
        program, "PROJ=m4", f"ALG={name}", "CFLAGS=-O2 -Werror", build=BUILD / "m4-checks"
    )


@pytest.mark.parametrize(
    "name, form",
    tiered(
        SNOVA_DIGESTS,
        lambda name, form: CI if form == "ssk" and name in [*LEVEL_1, "snova-V-S-aes"] else FULL,
    ),
)
def test_kat(name, form):
    program = image("PQCgenKAT_sign", name + ("-esk" if form == "esk" else ""))
    assert_ran(assert_kat([*REPORT["QEMU"], "-kernel", program, "-append"], (name, form), 1), backend="m4")


@pytest.mark.ci
@pytest.mark.parametrize("name", LEVEL_1)
def test_limits(name):
    """Instruction counts are exact under emulation, and do not depend on the machine or its load."""
    costs = REPORT["measure"](image("m4-measure", name), image("footprint", name))
    ram, counts = costs.ram, costs.instructions
    assert name != "snova-I-S" or (counts["verify"] <= 5_000_000 and counts["sign"] <= 11_000_000), counts
    assert ram["verify"] <= 32 * KIB and max(ram["keygen"], ram["sign"]) <= 64 * KIB, ram


@pytest.mark.ci
@pytest.mark.parametrize("name", LEVEL_1)
def test_no_division(name):
    listing = run("arm-none-eabi-objdump", "-d", image("footprint", name)).stdout
    assert "<draw_oil" in listing and not re.search(r"\t[us]div", listing)
