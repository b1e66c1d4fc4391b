"""Prepared keys, batches, and the soundness of compressed verifiers."""

import itertools

import pytest

from helpers.harness import BACKENDS, CI, FULL, QUICK, SETS, tiered
from helpers.safety_builds import FASTEST, ORDINARY, TWO_SETS, Build, algorithms


def tier_of(backend, set_name):
    if backend == FASTEST or (set_name == "Ip-r3" and backend != "gfni"):
        return QUICK
    return CI if set_name in TWO_SETS else FULL


@pytest.mark.parametrize("backend, set_name", tiered(itertools.product(BACKENDS, SETS), tier_of))
def test_same_as_one_shot(backend, set_name):
    ORDINARY.able_to_run(backend).passes(backend, "batch_test", *algorithms(set_name)[::2])


def forgeries(build, backend, set_name, verifiers):
    lines = build.passes(backend, "soundness_test", f"uov-{set_name}", verifiers).splitlines()
    return [tuple(map(int, line.split())) for line in lines[:3]]


@pytest.mark.parametrize("set_name", SETS)
def test_every_equation_counts(set_name):
    assert [passed for _, passed in forgeries(ORDINARY, FASTEST, set_name, 3)] == [0, 0, 0]


@pytest.mark.parametrize(
    "backend, set_name",
    tiered(
        itertools.product({FASTEST: 0, "ref": 0}, TWO_SETS),
        lambda backend, _: CI if backend == FASTEST else FULL,
    ),
)
def test_a_tiny_matrix_is_fooled_at_the_predicted_rate(backend, set_name):
    """With one byte of C, one forgery in 256 passes; but none that is wrong only where C is the identity."""
    tiny = Build("tiny-compression", "cc", "-DUOV_CHECKED_BYTES=1", TWO_SETS, [f"BACKENDS={FASTEST}"])
    at_random, in_first_byte, in_one_other = forgeries(tiny, backend, set_name, 1500)
    assert in_first_byte[0] >= 1500 and in_first_byte[1] == 0
    for attempts, passed in at_random, in_one_other:
        assert attempts > 60000 and abs(passed - attempts / 256) < 4 * (attempts / 256) ** 0.5
