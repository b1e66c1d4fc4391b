"""Constant time and wiping under the newest compilers, which find new ways to turn a mask into a branch.

.ci/run shows how to install them as gcc-current and clang-current.
"""

import itertools

import pytest
from safety.test_division import DIVIDING_INDICES, dividing_functions

from helpers.harness import CI, FULL, SNOVA_OF_EACH_RANK, tiered
from helpers.safety_builds import LEVELS, MEMCHECK, TWO_SETS, algorithms, matrix_build

CELLS = list(itertools.product(["gcc-current", "clang-current"], LEVELS[1:]))


def in_every_cell(*more):
    cases = [(*cell, *rest) for cell in CELLS for rest in itertools.product(*more)]
    return tiered(
        cases, lambda cc, level, *rest: CI if level == "-O3" and not {"gfni", "V-K"} & {*rest} else FULL
    )


@pytest.mark.parametrize(
    "cc, level, backend, set_name",
    in_every_cell(["gfni", "avx2", "ssse3", "ref"], TWO_SETS + SNOVA_OF_EACH_RANK),
)
def test_memcheck(cc, level, backend, set_name):
    build = matrix_build(cc, level)
    build = build.with_soft_gfni() if backend == "gfni" else build
    build.passes(backend, "constant_time", algorithms(set_name)[0], "fewest", under=MEMCHECK)


@pytest.mark.parametrize("cc, level", in_every_cell())
def test_planted(cc, level):
    build = matrix_build(cc, level)
    build.catches(
        "branch", "leak_by_timing", "constant_time", "uov-Is", "fewest", under=MEMCHECK, backend="ref"
    )


@pytest.mark.parametrize("cc, level", in_every_cell())
def test_division(cc, level):
    assert dividing_functions(matrix_build(cc, level).file("libpqov.a")) <= DIVIDING_INDICES.get(level, set())


@pytest.mark.parametrize("cc, level, algorithm", in_every_cell(["uov-Ip-r3-pkc-skc", "snova-24-5-4"]))
def test_residue(cc, level, algorithm):
    matrix_build(cc, level).passes("avx2", "residue", algorithm)
