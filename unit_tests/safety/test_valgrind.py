"""No branch or address depends on a secret, by Memcheck's following of undefined bytes."""

import itertools

import pytest

from helpers.harness import (
    BACKENDS,
    CI,
    FULL,
    SETS,
    assert_ran,
    instance_variables,
    need_backend,
    run,
    tiered,
)
from helpers.safety_builds import (
    COMPILERS,
    LEVELS,
    MEMCHECK,
    TWO_SETS,
    in_ci,
    matrix_build,
    routine_variables,
)

# Valgrind has neither AVX-512 nor GFNI.
CHECKED = [backend for backend in BACKENDS if backend != "avx512"]
RUNNABLE = [backend for backend in CHECKED if backend != "gfni"]


@pytest.mark.parametrize(
    "cc, level, backend, set_name",
    tiered(
        [
            (cc, level, backend, set_name)
            for cc, level, backend, set_name in itertools.product(COMPILERS, LEVELS, CHECKED, SETS)
            if backend in RUNNABLE or set_name in TWO_SETS
        ],
        lambda cc, level, backend, set_name: (
            CI if in_ci(cc, level, set_name) and (backend in RUNNABLE or level == "-O3") else FULL
        ),
    ),
)
def test_kernels(cc, level, backend, set_name):
    build = matrix_build(cc, level, set_name)
    if backend == "gfni":
        build = build.with_soft_gfni()
    build.passes(backend, "constant_time", f"uov-{set_name}", "fewest", under=MEMCHECK)


# What lies between the API and the kernels is the same code for every set and backend.
@pytest.mark.parametrize(
    "cc, level", tiered(itertools.product(COMPILERS, LEVELS), lambda *cell: CI if in_ci(*cell) else FULL)
)
def test_every_call(cc, level):
    matrix_build(cc, level).passes(RUNNABLE[0], "constant_time", "uov-Ip-r3", "every", under=MEMCHECK)


@pytest.mark.parametrize(
    "set_name, variant, routines",
    tiered(
        [
            ("Ip-r3", "classic", "builtin"),
            ("Ip-r3", "pkc-skc", "openssl"),
            ("I-K", "shake", "builtin"),
            ("24-5-4", "aes-esk", "openssl"),
        ],
        lambda set_name, variant, routines: FULL if set_name == "24-5-4" else CI,
    ),
)
def test_nist_api(set_name, variant, routines):
    need_backend(RUNNABLE[0])
    choice = [f"PROJ={RUNNABLE[0]}", *instance_variables(set_name, variant), *routine_variables(routines)]
    run(*MEMCHECK, matrix_build("gcc", "-O3").instance("nist_safety", *choice))


# UOV's two variants here have all of the low-memory loops between them.
@pytest.mark.parametrize(
    "cc, level, set_name, variant",
    tiered(
        [
            *itertools.product(COMPILERS, LEVELS[1:], TWO_SETS, ["classic", "pkc-skc"]),
            *itertools.product(COMPILERS, ["-Os"], ["I-K"], ["shake"]),
        ],
        lambda cc, level, set_name, variant: (
            CI
            if (cc, level) == ("gcc", "-Os")
            and (set_name, variant) in [("Is", "classic"), ("Ip-r3", "pkc-skc")]
            else FULL
        ),
    ),
)
def test_m4_on_the_host(cc, level, set_name, variant):
    choice = ["PROJ=m4", *instance_variables(set_name, variant)]
    assert_ran(run(*MEMCHECK, matrix_build(cc, level).instance("nist_safety", *choice)).stdout, backend="m4")


@pytest.mark.ci
@pytest.mark.parametrize("plant", ["branch", "address"])
def test_planted(plant):
    build = matrix_build("gcc", "-O3")
    build.catches(plant, "leak_by_timing", "constant_time", "uov-Is", "fewest", under=MEMCHECK, backend="ref")
