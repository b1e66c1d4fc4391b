"""Compares the CPU time of pqov sign and verify with that of openssl dgst -shake256, on one large file."""

import argparse
import os
import resource
import statistics
import subprocess
import tempfile
from pathlib import Path


def cpu_seconds(command: list[str], folder: str) -> float:
    """User plus system time, which other work on the machine disturbs less than it does elapsed time."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pqov", type=Path, help="the command to measure")
    parser.add_argument("--mib", type=int, default=512, help="the file's size (default 512)")
    parser.add_argument("--rounds", type=int, default=7, help="runs of each command (default 7)")
    options = parser.parse_args()
    pqov = str(options.pqov.resolve())
    versions = [
        subprocess.check_output(command, text=True).strip()
        for command in ([pqov, "--version"], ["openssl", "version"])
    ]
    # OpenSSL 3.4 and later have no default length for SHAKE.
    commands = {
        "openssl dgst -shake256": ["openssl", "dgst", "-shake256", "-xoflen", "32", "data"],
        "pqov sign": [pqov, "sign", "-k", "k.key", "--force", "data"],
        "pqov verify": [pqov, "verify", "-p", "k.pub", "data"],
    }
    times: dict[str, list[float]] = {name: [] for name in commands}
    with tempfile.TemporaryDirectory(prefix="pqov-") as folder:
        with open(Path(folder, "data"), "wb") as data:
            for _ in range(options.mib):
                data.write(os.urandom(1 << 20))
        cpu_seconds([pqov, "keygen", "-o", "k"], folder)
        for _ in range(options.rounds):
            for name, command in commands.items():
                times[name].append(cpu_seconds(command, folder))

    print(*versions, sep="\n")
    print(
        f"User + system seconds on {options.mib} MiB in the page cache, {options.rounds} interleaved rounds"
    )
    print(f"{'':24}{'median':>8}{'MiB/s':>8}  ratio to OpenSSL in the same round: median (least to most)")
    for name, seconds in times.items():
        ratios = sorted(ours / theirs for ours, theirs in zip(seconds, times["openssl dgst -shake256"]))
        median = statistics.median(seconds)
        print(
            f"{name:24}{median:8.3f}{options.mib / median:8.0f}"
            f"  {statistics.median(ratios):.3f} ({ratios[0]:.3f} to {ratios[-1]:.3f})"
        )


if __name__ == "__main__":
    main()
