"""Laws that hold for all inputs. test_kernels.py has the backends against ref, and the hard matrices."""

import itertools

from harness import BACKENDS, CI, FULL, QUICK, SETS, check
from safety_builds import FASTEST, ORDINARY, TWO_SETS


@check(cases=["fields", "sets"])
def across(what):
    ORDINARY.passes(FASTEST, "properties", what)


def tier_of(backend, set_name):
    if backend == FASTEST:
        return QUICK if set_name in TWO_SETS else CI
    return CI if set_name in TWO_SETS else FULL


@check(tier=tier_of, cases=list(itertools.product(BACKENDS, SETS)))
def within(backend, set_name):
    ORDINARY.able_to_run(backend).passes(backend, "properties", f"uov-{set_name}")


@check()
def planted():
    ORDINARY.catches("lost-byte", "memcmp(a->bytes[NEW_SIG]", "properties", "uov-Is")
    ORDINARY.catches("loose-bit", "call_verify", "properties", "uov-Is")
