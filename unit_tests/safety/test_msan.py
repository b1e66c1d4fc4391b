"""No branch or address depends on a secret beside VAES, which Valgrind cannot run, by MemorySanitizer."""

import pytest

from helpers.harness import CI, FULL, SETS, assert_ran, native_aes, need, need_linux_x86, tiered
from helpers.safety_builds import TWO_SETS, Build, sets_with


def build_for(set_name):
    need_linux_x86()
    flags = "-O2 -fsanitize=memory -DPQOV_CHECK_MSAN"
    return Build("msan", "clang", flags, sets_with(set_name), ["BACKENDS=gfni ref"]).with_soft_gfni()


@pytest.mark.parametrize("set_name", tiered(SETS, lambda set_name: CI if set_name in TWO_SETS else FULL))
def test_gfni(set_name):
    calls = "every" if set_name in TWO_SETS else "fewest"
    assert_ran(
        build_for(set_name).passes("gfni", "constant_time", f"uov-{set_name}", calls), aes=native_aes("gfni")
    )


@pytest.mark.ci
@pytest.mark.parametrize("plant", ["branch", "address"])
def test_planted(plant):
    need("llvm-symbolizer")
    build_for("Is").catches(plant, "in leak_by_timing", "constant_time", "uov-Is", "fewest", backend="gfni")
