"""Laws that hold for all inputs. test_kernels.py has the backends against ref, and the hard matrices."""

import itertools

import pytest

from helpers.harness import BACKENDS, CI, FASTEST, FULL, QUICK, SETS, tiered
from helpers.safety_builds import ORDINARY, TWO_SETS


@pytest.mark.parametrize("what", ["fields", "sets"])
def test_across(what):
    ORDINARY.passes(FASTEST, "properties", what)


def tier_of(backend, set_name):
    if backend == FASTEST:
        return QUICK if set_name in TWO_SETS else CI
    return CI if set_name in TWO_SETS else FULL


@pytest.mark.parametrize("backend, set_name", tiered(itertools.product(BACKENDS, SETS), tier_of))
def test_within(backend, set_name):
    ORDINARY.able_to_run(backend).passes(backend, "properties", f"uov-{set_name}")


def test_planted():
    ORDINARY.catches("lost-byte", "memcmp(a->bytes[NEW_SIG]", "properties", "uov-Is")
    ORDINARY.catches("loose-bit", "call_verify", "properties", "uov-Is")
