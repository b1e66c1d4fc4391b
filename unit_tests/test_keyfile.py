"""The key-file module, through its C interface."""

from harness import CI, QUICK, built, check, need_openssl, run


@check(
    tier=lambda part: QUICK if part == "contract" else CI, cases=["contract", "algorithms", "seeds", "memory"]
)
def module(part):
    need_openssl()
    run(built("tests/keyfile_test"), part)
