"""Times `pqov sign` and `pqov verify` beside minisign, in turns, on one small file, many, and a large one."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

MANY = 5000
LARGE_MIB = 1024


def compare(label: str, rounds: int, ours: list[str], theirs: list[str]) -> None:
    times: tuple[list[float], list[float]] = [], []
    for _ in range(rounds):
        for words, seen in zip([ours, theirs], times):
            start = time.perf_counter()
            subprocess.run(words, check=True, stdout=subprocess.DEVNULL)
            seen.append(time.perf_counter() - start)
    pqov, minisign = map(statistics.median, times)
    print(f"{label:24}{1000 * pqov:10.1f}{1000 * minisign:13.1f}{pqov / minisign:8.2f}", flush=True)


def main() -> None:
    pqov = Path(sys.argv[1]).resolve()
    # Beside the program, since /tmp may be in memory, where a flush costs nothing.
    with tempfile.TemporaryDirectory(dir=pqov.parent) as folder:
        os.chdir(folder)
        subprocess.run([pqov, "keygen", "-qo", "k"], check=True)
        subprocess.run(
            ["minisign", "-GW", "-p", "m.pub", "-s", "m.key"], check=True, stdout=subprocess.DEVNULL
        )
        small = [f"f{i}" for i in range(MANY)]
        for name in small:
            Path(name).write_bytes(os.urandom(1000))
        with open("large", "wb") as large:
            large.writelines([os.urandom(1 << 20)] * LARGE_MIB)
        os.sync()
        signs = [str(pqov), "sign", "-qfk", "k.key"], ["minisign", "-Ss", "m.key", "-m"]
        verifies = [str(pqov), "verify", "-qp", "k.pub"], ["minisign", "-Vqp", "m.pub", "-m"]
        print(f"{'Median of wall time':24}{'pqov, ms':>10}{'minisign, ms':>13}{'ratio':>8}")
        for label, rounds, (ours, theirs), files in [
            ("sign 1 small file", 101, signs, small[:1]),
            ("verify 1 small file", 101, verifies, small[:1]),
            (f"sign {MANY} small files", 3, signs, small),
            (f"sign {LARGE_MIB} MiB", 3, signs, ["large"]),
            (f"verify {LARGE_MIB} MiB", 3, verifies, ["large"]),
        ]:
            compare(label, rounds, ours + files, theirs + files)


if __name__ == "__main__":
    main()
