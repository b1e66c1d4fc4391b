"""The key-file module, through its C interface."""

import pytest

from helpers.harness import CI, QUICK, built, need_openssl, run, tiered


@pytest.mark.parametrize(
    "part",
    tiered(["contract", "algorithms", "seeds", "memory"], lambda part: QUICK if part == "contract" else CI),
)
def test_module(part):
    need_openssl()
    run(built("tests/keyfile_test"), part)
