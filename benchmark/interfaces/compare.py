"""Times each interface beside the bare C call, in turns, and prints one Markdown table.

Each interface but the command has a worker. That runs in a folder with the keys k.key and k.pub, and takes
the names of messages as its arguments. NAME.sig is a message's signature. For each line "OPERATION REPEATS"
on its input, a worker does the operation on every message, that many times, and prints the nanoseconds that
this took. All verify the same signatures, because the time to verify depends on the signature.
"""

import argparse
import itertools
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

# Gives the nanoseconds for one message, from an operation and the number of times to repeat it.
Timer = Callable[[str, int], float]

ALGORITHM = "uov-Is-pkc-skc"
OPERATIONS = {
    "sign": ("C", "command", "provider", "Python", "Rust", "Go"),
    "verify": ("C", "command", "provider", "Python", "Rust", "Go"),
    "sign-many": ("C", "command", "Python", "Rust", "Go"),
    "verify-many": ("C", "command", "Python", "Rust", "Go"),
    "sign-with-token": ("C", "Python"),
    "load-public-pem": ("C", "provider", "Python", "Rust", "Go"),
}
COLUMNS = OPERATIONS["sign"]
# A label, the bytes of a message, the number of messages, and the operations.
INPUTS = [("64 of 100 B", 100, 64, list(OPERATIONS)), ("4 of 1 MB", 10**6, 4, list(OPERATIONS)[:4])]
# Long enough that the switch between processes counts for little.
TURN_NANOSECONDS = 5e6
# Where a key happens to lie in memory can change a process's speed by more than a binding adds.
PROCESSES = 7


@contextmanager
def worker(words: list[str], names: list[str]) -> Iterator[Timer]:
    with subprocess.Popen(words + names, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:

        def timer(operation: str, repeats: int) -> float:
            assert process.stdin is not None and process.stdout is not None
            print(operation, repeats, file=process.stdin, flush=True)
            answer = process.stdout.readline()
            if not answer:
                sys.exit(f"{' '.join(words)} failed at {operation}")
            return int(answer) / repeats / len(names)

        yield timer


def in_rotation(stack: ExitStack, words: list[str], names: list[str]) -> Timer:
    """Gives each turn to the next of several workers. A first pass, which does not count, warms it up."""
    timers = itertools.cycle([stack.enter_context(worker(words, names)) for _ in range(PROCESSES)])

    def timer(operation: str, repeats: int) -> float:
        current = next(timers)
        current(operation, 1)
        return current(operation, repeats)

    return timer


def time_command(pqov: str, names: list[str], operation: str, _repeats: int) -> float:
    """One whole process, for one file or, as a batch, for all. It signs copies, to keep the signatures."""
    names = names if operation.endswith("-many") else names[:1]
    if operation.startswith("sign"):
        words = ["sign", "-qfk", "k.key", *(f"{name}.copy" for name in names)]
    else:
        words = ["verify", "-qp", "k.pub", *names]
    start = time.perf_counter_ns()
    subprocess.run([pqov, *words], check=True)
    return (time.perf_counter_ns() - start) / len(names)


def cells(timers: dict[str, Timer], operation: str, count: int, rounds: int) -> list[str]:
    bare = partial(timers["C"], operation)
    repeats = max(1, round(TURN_NANOSECONDS / count / bare(1)))
    found, all_bare = dict.fromkeys(COLUMNS, "-"), []
    for name in OPERATIONS[operation][1:]:
        pairs = [(bare(repeats), timers[name](operation, repeats)) for _ in range(rounds)]
        added = statistics.median(other - c for c, other in pairs) / 1000
        ratio = statistics.median(other / c for c, other in pairs)
        found[name] = f"{added:+.{2 if abs(added) < 10 else 0}f} ({ratio:.2f}x)"
        all_bare += [c for c, _ in pairs]
    found["C"] = f"{statistics.median(all_bare) / 1000:.2f}"
    return list(found.values())


def make_messages(pqov: str, size: int, count: int) -> list[str]:
    names = [f"{size}-{index}" for index in range(count)]
    for name in names:
        message = os.urandom(size)
        Path(name).write_bytes(message)
        Path(f"{name}.copy").write_bytes(message)
    subprocess.run([pqov, "sign", "-qk", "k.key", *names], check=True)
    return names


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the folder that make built in")
    parser.add_argument("--rounds", type=int, default=21)
    options = parser.parse_args()
    build = options.build.resolve()
    pqov = str(build / "pqov")
    workers = {
        "C": [f"{build}/interfaces-c", "library"],
        "provider": [f"{build}/interfaces-c", "provider"],
        "Python": [sys.executable, str(Path(__file__).resolve().with_name("python_worker.py"))],
        "Rust": [f"{build}/cargo/release/interfaces-rust"],
        "Go": [f"{build}/interfaces-go"],
    }
    os.environ.update(PYTHONPATH=f"{build}/python", OPENSSL_MODULES=str(build))

    print(f"{ALGORITHM}, medians of {options.rounds} turns. C is in microseconds for each message or key.")
    print(
        "The others give the microseconds that they add, and their ratio to C. "
        "The command is a whole process.\n"
    )
    print(f"| Operation | Messages | {' | '.join(COLUMNS)} |\n|---|---|{'--:|' * len(COLUMNS)}")
    # Beside the programs, since /tmp may be in memory, where a flush costs nothing.
    with tempfile.TemporaryDirectory(dir=build) as folder:
        os.chdir(folder)
        subprocess.run([pqov, "keygen", "-qo", "k", "-a", ALGORITHM], check=True)
        for label, size, count, operations in INPUTS:
            names = make_messages(pqov, size, count)
            with ExitStack() as stack:
                timers = {name: in_rotation(stack, words, names) for name, words in workers.items()}
                timers["command"] = partial(time_command, pqov, names)
                for operation in operations:
                    row = [operation, "-" if "load" in operation else label]
                    print(
                        f"| {' | '.join(row + cells(timers, operation, count, options.rounds))} |", flush=True
                    )


if __name__ == "__main__":
    main()
