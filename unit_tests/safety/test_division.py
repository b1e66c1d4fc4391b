"""No division instruction, whose time depends on its operands, in code that can see a secret."""

import itertools
import re

import pytest

from helpers.harness import CI, FULL, need, run, tiered
from helpers.safety_builds import COMPILERS, LEVELS, ORDINARY, aarch64_build, in_ci, matrix_build
from support.cross import AARCH64

DIVISION = re.compile(r"\t(v?[ifsu]?div\w*)\s|\s(__\w*(?:div|mod)\w*)")

# It divides to size its pages, and never reads a token.
PUBLIC_OBJECTS = ["token_store.o"]
# Unless they optimise for speed, compilers keep these divisions of loop counters and lengths by constants.
DIVIDING_INDICES = {
    "-Os": {"generate", "look_at", "multiply_strip", "rows_before"},
    "-O0": {
        "generate",
        "look_at",
        "place_in_block",
        "multiply_tile",
        "multiply_strip",
        "multiply_pairs",
        "add_combinations",
        "store_tables",
        "exchange",
        "rows_before",
    },
}
PLANTED = "obj/tests/unit_tests/safety/planted.o"


def dividing_functions(path, objdump="objdump"):
    need(objdump)
    found, public, function = set(), False, None
    for line in run(objdump, "-dr", "--no-show-raw-insn", path).stdout.splitlines():
        if "file format" in line:
            public = line.split(":")[0] in PUBLIC_OBJECTS
        elif line.endswith(">:"):
            function = line[line.index("<") + 1 : -2].split(".")[0]
        elif ("div" in line or "mod" in line) and DIVISION.search(line) and not public:
            found.add(function)
    assert function is not None
    return found


def test_ordinary_build():
    assert dividing_functions(ORDINARY.file("libpqov.a")) == set()


@pytest.mark.parametrize(
    "cc, level, sets",
    tiered(
        itertools.product(COMPILERS, LEVELS, ["two-sets", "all-sets"]),
        lambda cc, level, sets: CI if in_ci(cc, level) and sets == "two-sets" else FULL,
    ),
)
def test_matrix(cc, level, sets):
    found = dividing_functions(
        matrix_build(cc, level, "Is" if sets == "two-sets" else "V-r3").file("libpqov.a")
    )
    assert found <= DIVIDING_INDICES.get(level, set()), found


@pytest.mark.ci
def test_aarch64():
    build = aarch64_build()
    assert dividing_functions(build.file("libpqov.a"), AARCH64.tool("objdump")) == set()
    assert dividing_functions(build.file(PLANTED), AARCH64.tool("objdump")) == {"leak_by_timing"}


def test_planted():
    assert dividing_functions(ORDINARY.file(PLANTED)) == {"leak_by_timing"}
