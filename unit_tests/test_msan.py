"""No branch or address depends on a secret beside VAES, which Valgrind cannot run, by MemorySanitizer."""

from harness import CI, FULL, SETS, assert_ran, check, native_aes, need, need_linux_x86
from safety_builds import TWO_SETS, Build, sets_with


def build_for(set_name):
    need_linux_x86()
    flags = "-O2 -fsanitize=memory -DUOV_CHECK_MSAN"
    return Build("msan", "clang", flags, sets_with(set_name), ["BACKENDS=gfni ref"]).with_soft_gfni()


@check(tier=lambda set_name: CI if set_name in TWO_SETS else FULL, cases=SETS)
def gfni(set_name):
    calls = "every" if set_name in TWO_SETS else "fewest"
    assert_ran(
        build_for(set_name).passes("gfni", "constant_time", f"uov-{set_name}", calls), aes=native_aes()
    )


@check(tier=CI, cases=["branch", "address"])
def planted(plant):
    need("llvm-symbolizer")
    build_for("Is").catches(plant, "in leak_by_timing", "constant_time", "uov-Is", "fewest", backend="gfni")
