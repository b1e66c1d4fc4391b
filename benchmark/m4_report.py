"""Prints instructions, RAM and code size for Cortex-M4 instances: SET,PARAM,ROUND,VARIANT, or a name."""

from __future__ import annotations

import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

QEMU = ["qemu-system-arm", "-M", "mps2-an386", "-nographic", "-semihosting"]
OPERATIONS = ["keygen", "sign", "verify", "incremental"]


@dataclass(frozen=True)
class Costs:
    instructions: dict[str, int]
    ram: dict[str, int]  # the deepest stack, and all the library's static data
    code: int  # with constants, and with what the library takes from the C library


def output_of(*command: str | Path) -> str:
    return subprocess.run(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True, check=True
    ).stdout


def measure(image: Path, footprint: Path) -> Costs:
    text, data, bss = map(int, output_of("arm-none-eabi-size", footprint).splitlines()[1].split()[:3])
    lines = output_of(*QEMU, "-icount", "shift=0", "-kernel", image).splitlines()
    rows = [line.split() for line in lines[1:]]
    return Costs(
        instructions={name: int(count) for name, count, _ in rows},
        ram={name: int(stack) + data + bss for name, _, stack in rows},
        code=text + data,
    )


def built(program: str, variables: list[str]) -> Path:
    make = os.environ.get("MAKE", "make")
    command = [make, "-s", "--no-print-directory", "instance-program", f"PROGRAM={program}", "PROJ=m4"]
    return Path(output_of(*command, *variables).splitlines()[-1])


def main(instances: list[str]) -> None:
    print("Thousands of instructions under emulation, which are a lower bound on cycles, and bytes of RAM")
    print("besides the keys. incremental takes the key in 512-byte pieces and checks its fingerprint.\n")
    print(f"{'set':13}{'VARIANT':>7}", *(f"{name:>12}{'RAM':>7}" for name in OPERATIONS), f"{'code':>7}")
    for instance in instances:
        name, *numbers = instance.split(",")
        variables = [f"{v}={n}" for v, n in zip(("PARAM", "ROUND", "VARIANT"), numbers)] or [f"ALG={name}"]
        variant = "".join(numbers[2:])
        costs = measure(built("m4-measure", variables), built("footprint", variables))
        cells = (f"{round(costs.instructions[op] / 1000):12}{costs.ram[op]:7}" for op in OPERATIONS)
        print(f"{name:13}{variant:>7}", *cells, f"{costs.code:7}", flush=True)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"report: {error}")
