"""What the test_submission_*.py files share: generated trees, and a way to build and run each backend."""

import atexit
import collections
import functools
import platform
import shutil
import sys
import tempfile
from pathlib import Path

from helpers.harness import (
    BACKENDS,
    ROOT,
    need,
    need_backend,
    need_cross,
    need_linux_x86,
    need_simde,
    run,
    runnable,
)
from support.cross import AARCH64

NIST = "create_nist_project.py"
SUPERCOP = "create_supercop_project.py"
DESCRIBE = "generate_filedescriptions_for_nist.py"
SUBMITTED = ["ref", "avx2", "gfni", "ssse3", "neon"]


def lasting_folder():
    folder = Path(tempfile.mkdtemp(prefix="pqov-"))
    atexit.register(shutil.rmtree, folder)
    return folder


def copy_checkout(copy):
    for name in ("include", "src", "utils", "programs", "support", "mk", "submission", "docs"):
        shutil.copytree(ROOT / name, copy / name)
    for name in (NIST, SUPERCOP, DESCRIBE, "README.md", "LICENSE"):
        shutil.copy(ROOT / name, copy)
    return copy


def script(name, *arguments, checkout=ROOT, **options):
    """-S leaves out every package but the standard library."""
    return run(sys.executable, "-S", checkout / name, *arguments, **options)


@functools.cache
def tree(name, *arguments):
    """A tree that has been moved, from a checkout that is gone."""
    folder = lasting_folder()
    checkout = copy_checkout(folder / "checkout")
    script(name, *arguments, checkout=checkout, cwd=checkout)
    (made,) = checkout.glob("pqov_*_submission")
    moved = made.rename(folder / "moved tree")
    shutil.rmtree(checkout)
    return moved


def contents(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


# machine stands for SUPERCOP's -march=native. emulator is None if this CPU cannot run the code.
Target = collections.namedtuple("Target", "backend cc machine emulator")


@functools.cache
def target(name, cc="gcc"):
    """name is a backend, or simde for gfni through SIMDe."""
    need(cc)
    if name == "simde":
        need_linux_x86()
        need_simde(cc)
        return Target("gfni", [cc, "-DPQOV_SIMDE"], ["-march=haswell"], [])
    if name == "neon" and name not in BACKENDS:
        need_cross(AARCH64)
        return Target(name, [*AARCH64.compiler(cc), "-static"], ["-march=armv8-a"], AARCH64.emulator())
    if name not in BACKENDS:
        need_linux_x86()
    if not runnable(name):
        return Target(name, [cc], ["-march=icelake-client"], None)
    return Target(name, [cc], ["-march=native" if platform.machine() == "x86_64" else "-mcpu=native"], [])


def running_target(backend, cc="gcc"):
    """The cheapest way to run a backend here."""
    if backend == "gfni" and not runnable(backend):
        return target("simde", cc)
    need_backend(backend)
    return target(backend, cc)
