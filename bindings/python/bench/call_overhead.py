"""Times calls through the package and the same calls in a C loop, in turns, and prints the difference."""

import argparse
import ctypes
import os
import statistics
import time
from collections.abc import Callable

import pqov

CALLS = 100
MESSAGE = bytes(32)


def microseconds_per_call(loop: Callable[[], None]) -> float:
    start = time.perf_counter_ns()
    loop()
    return (time.perf_counter_ns() - start) / CALLS / 1000


def succeed(status: int) -> None:
    if status != 0:
        raise RuntimeError(f"the C loop failed with status {status}")


def report(loops: ctypes.CDLL, algorithm: str, rounds: int) -> None:
    key = pqov.SecretKey.generate(algorithm)
    public = key.public_key()
    signature = key.sign(MESSAGE)
    succeed(loops.loops_load(algorithm.encode(), public.public_bytes_raw(), key.secret_bytes_raw()))

    def sign() -> None:
        for _ in range(CALLS):
            key.sign(MESSAGE)

    def verify() -> None:
        for _ in range(CALLS):
            public.verify(signature, MESSAGE)

    def sign_in_c() -> None:
        succeed(loops.loops_sign(CALLS))

    def verify_in_c() -> None:
        succeed(loops.loops_verify(CALLS, signature))

    for operation, in_c, in_python, tokens in [
        ("sign", sign_in_c, sign, 0),
        ("verify", verify_in_c, verify, 0),
        ("sign with a token", sign_in_c, sign, CALLS),
    ]:
        pairs = []
        for _ in range(rounds):
            succeed(loops.loops_precompute(tokens))
            c_time = microseconds_per_call(in_c)
            key.precompute(tokens)
            pairs.append((c_time, microseconds_per_call(in_python)))
        c_time, python_time = (statistics.median(column) for column in zip(*pairs))
        added = statistics.median(python - c for c, python in pairs)
        print(f"{algorithm:20}{operation:20}{c_time:8.2f}{python_time:8.2f}{added:8.2f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("loops", help="the shared library made from c_loops.c")
    parser.add_argument("--rounds", type=int, default=201)
    options = parser.parse_args()
    loops = ctypes.CDLL(os.path.abspath(options.loops))
    print(f"backend={pqov.backend()}; microseconds, medians of {options.rounds} rounds of {CALLS} calls")
    print(f"{'algorithm':20}{'operation':20}{'C':>8}{'Python':>8}{'added':>8}")
    for algorithm in ("uov-Is-pkc-skc", "uov-Ip-r3-pkc-skc"):
        report(loops, algorithm, options.rounds)


if __name__ == "__main__":
    main()
