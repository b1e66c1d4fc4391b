"""Prints instruction counts under emulation and llvm-mca estimates, for CPUs that are not at hand.

Needs gcc for AArch64, qemu-user and llvm. Nothing here is a measured time. Arguments name the sets.
"""

from __future__ import annotations

import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from support.cross import AARCH64

BUILD = Path(os.environ.get("BUILD", "build"))

# The calls of count_calls.c, in its order.
BATCH = 64
IN_BATCH = f"Each of a batch of {BATCH}"
EXPANDED = ["Keygen", "Sign", "Verify"]
COMPACT = ["Keygen, pkc-skc", "Sign, seed", "Verify, compact"]
PREPARED = ["Prepared signer", IN_BATCH, "Verifier", "Compressed verifier"]


def output_of(*command: object, text: str = "", env: dict[str, str] | None = None) -> str:
    words = [str(word) for word in command]
    done = subprocess.run(
        words, input=text, capture_output=True, text=True, env={**os.environ, **(env or {})}
    )
    if done.returncode != 0:
        sys.exit(f"{' '.join(words)} failed:\n{done.stderr}")
    return done.stdout


def counts(program: Path, plugin: Path, backend: str, *arguments: str) -> list[int]:
    """Of each call that count_calls.c marks, on a CPU without EOR3."""
    log = plugin.with_name("log")
    qemu = AARCH64.emulator("-cpu", "cortex-a72", "-plugin", str(plugin), "-d", "plugin", "-D", str(log))
    ran = output_of(*qemu, program, *arguments, env={"PQOV_BACKEND": backend})
    if f"backend={backend} " not in ran:
        sys.exit(f"{backend} did not run: {ran}")
    return [int(line) for line in log.read_text().split()[1::2]]


def print_counts(rows: dict[str, dict[str, str]], columns: list[str]) -> None:
    print(f"\n| Set | {' | '.join(columns)} |\n|---|" + "--:|" * len(columns))
    for name, cells in rows.items():
        print(f"| {name} | {' | '.join(cells[column] for column in columns)} |", flush=True)


def report_counts(sets: list[str], folder: Path) -> None:
    build = BUILD.resolve() / "platforms/neon"
    program, plugin = build / "count_calls", folder / "count.so"
    output_of("make", f"-j{os.cpu_count()}", f"CC={AARCH64.gcc}", f"BUILD={build}", program)
    output_of("cc", "-O2", "-shared", "-fPIC", "benchmark/count_plugin.c", "-o", plugin)
    snova = [name for name in sets if re.fullmatch(r"[IV]+-[KBSX]|[-0-9]+", name)]
    rows: dict[str, dict[str, str]] = {name: {} for name in sets if name not in snova}
    for name in rows:
        for columns, arguments in (
            (EXPANDED + PREPARED, [f"uov-{name}-classic", "prepared"]),
            (COMPACT, [f"uov-{name}-pkc-skc"]),
        ):
            neon, ref = (counts(program, plugin, backend, *arguments) for backend in ("neon", "ref"))
            for column, ours, slow in zip(columns, neon, ref):
                each = ours / BATCH if column == IN_BATCH else ours
                rows[name][column] = f"{each / 1000:,.0f} ({slow / ours:.1f})"
    print("### Thousands of instructions run by neon, and ref's count over that (emulated)")
    print_counts(rows, EXPANDED + COMPACT)
    print_counts(rows, PREPARED)

    rows = {}
    columns = [*EXPANDED, PREPARED[0], PREPARED[2]]
    for name in (f"snova-{name}-{variant}" for name in snova for variant in ("shake", "aes")):
        neon, ref = (counts(program, plugin, backend, name, "prepared") for backend in ("neon", "ref"))
        rows[name] = {
            c: f"{ours / 1000:,.0f} ({slow / ours:.1f})" for c, ours, slow in zip(columns, neon, ref)
        }
    print_counts(rows, columns)


def innermost_loops(assembly: str) -> Iterator[str]:
    """Each run of instructions from a label to a branch back to it, with no other branch between."""
    for label in re.finditer(r"^(\.L\d+):\n", assembly, re.M):
        body: list[str] = []
        for line in assembly[label.end() :].split("\n", 1000)[:1000]:
            if re.match(r"\t(j\w+|b\.?\w\w|b|bl|[ct]bn?z|ret|call)\b", line) and not re.match(
                r"\tb(sl|ic|i[tf])\b", line
            ):
                if line.endswith(label[1]):
                    yield "\n".join([label[0], *body, line])
                break
            if re.match(r"\t[a-z]", line):
                body.append(line)


def estimate(compiler: list[str], kernel: str, multiply: str, products: float, cpu: str) -> float:
    """Field products a cycle in the kernel's main loop, where each multiplication is worth so many.

    For the CPU "", products an instruction.
    """
    flags = ["-O3", "-S", "-Isrc", "-Iutils", "-xc", f"src/uov/simd/{kernel}.h", "-o", "-"]
    function = {"simd_derive": "multiply_whole_tile", "simd_sign": "sweep_rows"}[kernel]
    code = re.findall(rf"^{function}[.\w]*:.*?\t\.size", output_of(*compiler, *flags), re.M | re.S)
    loops = list(innermost_loops(code[0]))
    if kernel == "simd_derive":
        loops = [loop for loop in loops if not re.search(r"vpand|\t(and|sli|ushr)", loop)]  # not the packing
    loop = max(loops, key=lambda body: len(re.findall(multiply, body)))
    products *= len(re.findall(multiply, loop))
    if not cpu:
        return products / loop.count("\n\t")
    triple = "aarch64" if compiler[0] == AARCH64.gcc else "x86_64"
    report = output_of(
        "llvm-mca", f"-mtriple={triple}", f"-mcpu={cpu}", "-mattr=+gfni", "-iterations=100", text=loop
    )
    cycles = int(re.findall(r"Total Cycles: +(\d+)", report)[0]) / 100
    return products / cycles


def report_gfni() -> None:
    print("\n### Field products a cycle in the main loops, gfni against avx2 (llvm-mca estimates)\n")
    print("| Field | Loop | CPU model | avx2 | gfni | Ratio |\n|---|---|---|--:|--:|--:|")
    # What one look-up and one GFNI multiplication are worth, in key generation and in a row product.
    for field, option, tile, row in (
        ("GF(16)", "-D_OV16_160_64", (64, 128), (32, 64)),
        ("GF(256)", "-D_OV256_119_45", (64 / 3, 128 / 3), (16, 32)),
    ):
        gcc = ["gcc", option, "-mavx2"]
        for title, kernel, worth in (("key generation", "simd_derive", tile), ("rows", "simd_sign", row)):
            cpu = "icelake-server"
            avx2 = estimate([*gcc, "-Isrc/avx2"], kernel, "vpshufb", worth[0], cpu)
            gfni = estimate([*gcc, "-Isrc/gfni", "-mgfni"], kernel, "vgf2p8", worth[1], cpu)
            print(f"| {field} | {title} | {cpu} | {avx2:.1f} | {gfni:.1f} | {gfni / avx2:.2f} |")


def report_neon() -> None:
    print("\n### GF(256) products a cycle on NEON (llvm-mca estimates)\n")
    print("| CPU model | Rows by TBL | Rows by PMULL | Key generation by TBL |\n|---|--:|--:|--:|")
    gcc = [AARCH64.gcc, "-D_OV256_119_45", "-Isrc/neon"]
    for cpu in ("", "cortex-a55", "cortex-a72", "apple-a14", "exynos-m5"):
        lookup = estimate([*gcc, "-DPQOV_NEON_LOOKUP"], "simd_sign", "tbl", 8, cpu)
        pmull = estimate(gcc, "simd_sign", "pmull", 8, cpu)
        tile = estimate(gcc, "simd_derive", "tbl", 32 / 3, cpu)
        print(f"| {cpu or 'none: products an instruction'} | {lookup:.1f} | {pmull:.1f} | {tile:.1f} |")


if __name__ == "__main__":
    os.chdir(Path(__file__).parent.parent)
    with tempfile.TemporaryDirectory() as scratch:
        report_counts(sys.argv[1:], Path(scratch))
    report_gfni()
    report_neon()
