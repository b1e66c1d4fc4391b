"""No secret, and nothing made from one, stays in the stack, the registers or a freed block."""

import itertools

import pytest

from helpers.harness import (
    BACKENDS,
    CI,
    FASTEST,
    FULL,
    QUICK,
    SETS,
    SNOVA_SETS,
    assert_ran,
    instance_variables,
    need,
    need_linux_x86,
    run,
    tiered,
)
from helpers.safety_builds import (
    COMPILERS,
    LEVELS,
    ORDINARY,
    TWO_SETS,
    aarch64_build,
    algorithms,
    in_ci,
    matrix_build,
    routine_variables,
)


def tier_of(backend, set_name):
    if set_name in TWO_SETS:
        return QUICK if backend == FASTEST else CI
    return CI if backend == FASTEST else FULL


@pytest.mark.parametrize("backend, set_name", tiered(itertools.product(BACKENDS, SETS), tier_of))
def test_ordinary_build(backend, set_name):
    ORDINARY.able_to_run(backend).passes(backend, "residue", *algorithms(set_name))


# The largest set has the largest frames.
@pytest.mark.parametrize(
    "cc, level, backend, set_name",
    tiered(
        [
            (cc, level, backend, set_name)
            for cc, level, backend, set_name in itertools.product(
                COMPILERS, LEVELS[1:], BACKENDS, [*TWO_SETS, "V-r3"]
            )
            if backend != "ref" or set_name in TWO_SETS
        ],
        lambda cc, level, backend, set_name: CI if in_ci(cc, level, set_name) and backend != "ref" else FULL,
    ),
)
def test_matrix(cc, level, backend, set_name):
    matrix_build(cc, level, set_name).passes(backend, "residue", *algorithms(set_name)[1:])


@pytest.mark.parametrize("backend", tiered(BACKENDS, lambda backend: QUICK if backend == "avx2" else CI))
def test_depth(backend):
    need_linux_x86()
    every = [name for set_name in SETS + SNOVA_SETS for name in algorithms(set_name)]
    ORDINARY.able_to_run(backend).passes(backend, "wipe_depth", *every)


@pytest.mark.parametrize(
    "cc, level, backend, set_name",
    tiered(
        itertools.product(COMPILERS, LEVELS[1:], BACKENDS, ["V-r3", "V-K"]),
        lambda cc, level, backend, set_name: CI if in_ci(cc, level, set_name) and backend == "avx2" else FULL,
    ),
)
def test_depth_in_matrix(cc, level, backend, set_name):
    need_linux_x86()
    matrix_build(cc, level, set_name).passes(backend, "wipe_depth", *algorithms(set_name))


@pytest.mark.parametrize("set_name", tiered(TWO_SETS, lambda set_name: CI if set_name == "Ip-r3" else FULL))
def test_neon_under_qemu(set_name):
    aarch64_build(set_name).passes("neon", "residue", *algorithms(set_name)[1:])


INSTANCES = [("Is", "classic"), ("V-r3", "pkc-skc"), ("I-K", "shake"), ("V-K", "aes"), ("60-10-4", "aes-esk")]


@pytest.mark.parametrize(
    "backend, set_name, variant, routines",
    tiered(
        [
            (backend, *instance, routines)
            for backend, routines in [("ref", "openssl"), (FASTEST, "builtin")]
            for instance in INSTANCES
        ],
        lambda backend, set_name, variant, routines: CI if (set_name, variant) in INSTANCES[:3] else FULL,
    ),
)
def test_nist_api(backend, set_name, variant, routines):
    choice = [f"PROJ={backend}", *instance_variables(set_name, variant), *routine_variables(routines)]
    program = ORDINARY.instance("nist_residue", *choice)
    assert_ran(run(program).stdout, backend=backend)
    assert "block, freed_len" in run(program, "heap", status=1).stderr
    assert "stack, room.len" in run(program, "stack", status=1).stderr


@pytest.mark.parametrize("cc, level", list(itertools.product(COMPILERS, LEVELS)))
def test_wipe_pushes_no_live_register(cc, level, tmp_path):
    need_linux_x86()
    need(cc)
    sources = ["unit_tests/safety/scratch_registers.c", "utils/wipe.c", "utils/cpu.c"]
    run(cc, level, "-Iutils", "-Isupport", "-Wl,-z,now", *sources, "-o", tmp_path / "test")
    run(tmp_path / "test")


PLANTS = {
    "heap-unwiped": "a secret in the heap",
    "heap-disguised": "made from a secret in the heap",
    "token-unwiped": "a secret in the pages of a used token",
    "stack-unwiped": "made from a secret in the stack",
}


@pytest.mark.parametrize("plant", PLANTS)
def test_planted(plant):
    ORDINARY.catches(plant, PLANTS[plant], "residue", "uov-Ip-r3-pkc-skc")
