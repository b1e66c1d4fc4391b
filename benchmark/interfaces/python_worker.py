"""The worker for Python. compare.py says what a worker does."""

import sys
import time
from collections.abc import Callable
from pathlib import Path

import pqov


def main() -> None:
    key, pem = pqov.SecretKey.load("k.key"), Path("k.pub").read_bytes()
    public = pqov.load_public_key(pem)
    messages = [Path(name).read_bytes() for name in sys.argv[1:]]
    signatures = [Path(f"{name}.sig").read_bytes() for name in sys.argv[1:]]

    def sign() -> None:
        for message in messages:
            key.sign(message)

    def verify() -> None:
        for signature, message in zip(signatures, messages):
            public.verify(signature, message)

    def load() -> None:
        for _ in messages:
            pqov.load_public_key(pem)

    operations: dict[str, Callable[[], object]] = {
        "sign": sign,
        "verify": verify,
        "sign-many": lambda: key.sign_many(messages),
        "verify-many": lambda: public.verify_many(signatures, messages),
        "sign-with-token": sign,
        "load-public-pem": load,
    }
    for name, repeats in map(str.split, sys.stdin):
        if name == "sign-with-token":
            key.precompute(int(repeats) * len(messages))
        start = time.perf_counter_ns()
        for _ in range(int(repeats)):
            operations[name]()
        print(time.perf_counter_ns() - start, flush=True)


if __name__ == "__main__":
    main()
