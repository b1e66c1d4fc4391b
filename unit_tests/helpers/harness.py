"""What the test_*.py files share: tiers, skipping, and running make and other programs."""

import fcntl
import functools
import hashlib
import os
import platform
import re
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from mk.generate import tables

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / os.environ.get("BUILD", "build")
JOBS = os.cpu_count() or 1

# make test, make test-ci and make test-full. Each runs the checks of the ones before it too.
# A check without a mark is quick.
QUICK, CI, FULL = pytest.mark.quick, pytest.mark.ci, pytest.mark.full


def tiered(cases, tier_of):
    """Cases for parametrize, each marked with the tier that a function of its arguments gives."""
    cases = [case if isinstance(case, tuple) else (case,) for case in cases]
    return [pytest.param(*case, marks=tier_of(*case)) for case in cases]


def missing(reason):
    """Skips for want of something that could be installed, or fails with STRICT=1.

    A plain pytest.skip is for hardware or a system that this machine does not have.
    """
    if os.environ.get("STRICT"):
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


def need(*programs):
    for program in programs:
        if shutil.which(program) is None:
            missing(f"{program} is not installed")


def outside_samples():
    """The folder of key files that other software wrote, which are not part of the project."""
    named = os.environ.get("PQOV_SAMPLES")
    if named == "none":
        pytest.skip("PQOV_SAMPLES=none leaves out the samples from other software")
    folder = ROOT / (named or "../shared/interop")
    if not (folder / "message.txt").is_file():
        missing(f"{folder} has no samples from other software; set PQOV_SAMPLES to their folder, or to none")
    return folder.resolve()


def need_linux():
    if platform.system() != "Linux":
        pytest.skip("needs Linux")


def need_linux_x86():
    if (platform.system(), platform.machine()) != ("Linux", "x86_64"):
        pytest.skip("needs Linux on x86-64")


def need_cross(target):
    need(target.gcc, target.qemu)


def need_wasi():
    need("clang", "wasm-ld", "node")
    if not Path("/usr/lib/wasm32-wasi").exists():
        missing("wasi-libc is not installed")


def need_openssl():
    need("pkg-config")
    if run("pkg-config", "--atleast-version=3", "libcrypto", status=None).returncode != 0:
        missing("OpenSSL 3's development files are not installed")


# The outer make's choices must not leak into the builds that the checks ask for.
_UNINHERITED = [
    "MAKEFLAGS",
    "MFLAGS",
    "MAKELEVEL",
    "PARAM",
    "ROUND",
    "VARIANT",
    "PROJ",
    "AES",
    "SHAKE",
    "KAT",
    "PQOV_BACKEND",
    "BUILD",
    "PQOV_VARIABLES_CHECKED",
    "PYTEST_ADDOPTS",
]


def run(*command, status=0, env=None, cwd=ROOT, timeout=3600, **options):
    """Runs a command and asserts its exit status, unless that is None. text=False gives bytes."""
    environment = {k: v for k, v in os.environ.items() if k not in _UNINHERITED} | (env or {})
    options.setdefault("text", True)
    if "input" not in options:
        options.setdefault("stdin", subprocess.DEVNULL)
    words = [str(word) for word in command]
    done = subprocess.run(words, cwd=cwd, env=environment, capture_output=True, timeout=timeout, **options)
    assert status in (None, done.returncode), (
        f"{' '.join(words)}: exit status {done.returncode}, not {status}\n"
        f"{done.stdout[-3000:]}{done.stderr[-3000:]}"
    )
    return done


@contextmanager
def locked(folder):
    """Keeps the other workers out of a build folder, which need not exist."""
    lock = BUILD / "locks" / hashlib.sha256(bytes(Path(folder))).hexdigest()[:16]
    lock.parent.mkdir(parents=True, exist_ok=True)
    with open(lock, "w") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        yield


def make(*arguments, build=BUILD, **options):
    """Runs make on one build folder. A folder must always be given the same CC and flags."""
    with locked(build):
        return run("make", "-s", f"-j{JOBS}", f"BUILD={build}", *arguments, **options)


def make_for_test(*arguments, **options):
    """With the rules for test programs too."""
    return make("-f", "unit_tests/programs.mk", *arguments, **options)


@functools.cache
def built(target, *variables, build=BUILD):
    """Makes a file below a build folder and returns its path."""
    make_for_test(build / target, *variables, build=build)
    return build / target


@functools.cache
def instance_program(program, *variables, build=BUILD):
    return Path(
        make_for_test("instance-program", f"PROGRAM={program}", *variables, build=build).stdout.split("\n")[
            -2
        ]
    )


@contextmanager
def scratch():
    with tempfile.TemporaryDirectory(prefix="pqov-") as folder:
        yield Path(folder)


@contextmanager
def checkout():
    """A copy of all that make reads, for a check that changes it or builds in the top folder."""
    with scratch() as folder:
        for name in [
            "include",
            "src",
            "utils",
            "mk",
            "programs",
            "support",
            "benchmark",
            "examples",
            "apps",
            "bindings",
            "unit_tests",
            "docs",
            "research",
        ]:
            shutil.copytree(
                ROOT / name,
                folder / name,
                symlinks=True,
                ignore=shutil.ignore_patterns("stored", "__pycache__", "target", "node_modules"),
            )
        for name in "Makefile", ".clang-format", "ruff.toml":
            shutil.copy(ROOT / name, folder)
        yield folder


@functools.cache
def cpu_flags():
    """From the operating system, so that it does not depend on the detection under test."""
    if platform.system() == "Darwin":
        listing = run("sysctl", "-a").stdout
        return set(re.findall(r"hw\.optional\.(?:arm\.FEAT_)?([A-Za-z0-9]+)\w*: 1", listing.lower(), re.I))
    found = re.search(r"^(?:flags|Features)\s*:(.*)", Path("/proc/cpuinfo").read_text(), re.M)
    return set(found[1].split()) if found else set()


_ARCH = platform.machine().replace("arm64", "aarch64")

_BACKENDS = {row["backend"]: row for row in tables.backends()}
_FLAGS = {name: row.words("flags") for name, row in _BACKENDS.items()}
_FLAGS |= {row["extended"]: row.words("extended_flags") for row in _BACKENDS.values() if row["extended"]}

# Fastest first: every backend, and those that are compiled for this machine.
ALL_BACKENDS = list(_BACKENDS)
BACKENDS = [name for name, row in _BACKENDS.items() if row["arch"] in ("", _ARCH)]


def compilations(backends):
    """libpqov compiles some backends twice. The second time has the backend's name and a suffix."""
    return [name for backend in backends for name in tables.compilations(_BACKENDS[backend])]


def backend_flags(backend):
    return _FLAGS.get(backend, [])


def runnable(backend):
    """Whether the CPU has the feature that each of the backend's -m flags names."""
    features = {flag.removeprefix("-m").rpartition("+")[2] for flag in backend_flags(backend)}
    return features <= {flag.replace("_", "") for flag in cpu_flags()}


FASTEST = next(backend for backend in BACKENDS if runnable(backend))
# For builds that would spend their time on code that no check of theirs can run.
WITHOUT_IDLE_BACKENDS = "BACKENDS=" + " ".join(
    b for b in ALL_BACKENDS if not _BACKENDS[b]["rare"] or runnable(b)
)


def need_backend(backend):
    if not runnable(backend):
        pytest.skip(f"this CPU cannot run {backend}")


def need_simde(cc="cc"):
    need_backend("avx2")
    if run(cc, "-E", "-", input="#include <simde/simde-arch.h>", status=None).returncode != 0:
        missing("SIMDe is not installed")


def native_aes(backend=None):
    """The built-in AES routine that should be chosen on this machine, when that backend is asked for."""
    flags = cpu_flags()
    if (backend or FASTEST).startswith("avx512") and {"aes", "vaes"} <= flags:
        return "vaes512"
    if "neon" in BACKENDS:
        return "armv8" if "aes" in flags else "neon-bitsliced"
    if "avx2" in BACKENDS and "aes" in flags:
        return "vaes" if {"vaes", "avx2"} <= flags else "aesni"
    return "bitsliced"


def assert_ran(output, **routines):
    """A fallback can hide a broken routine, so programs print backend=, aes= and shake=."""
    for kind, name in routines.items():
        assert f"{kind}={name}" in output.split(), f"expected {kind}={name} in: {output[:300]}"


def read_vectors(name):
    lines = (ROOT / "unit_tests/vectors" / name).read_text().splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]


# (set, variant, AES rounds) -> {records: SHA-256}
KAT_DIGESTS = {
    (row[0].removeprefix("uov-"), row[1], int(row[2])): dict(zip((1, 10, 100), row[4:]))
    for row in read_vectors("kat-digests.tsv")
}
# (algorithm, "ssk" or "esk") -> {records: SHA-256}
SNOVA_DIGESTS = {
    (
        row[0].replace("_", "-").replace("SNOVA", "snova").replace("AES", "aes").replace("SHAKE", "shake"),
        row[1],
    ): dict(zip((1, 10, 100), row[4:]))
    for row in read_vectors("snova-kat-digests.tsv")
}
SNOVA_ALGORITHMS = [name for name, form in SNOVA_DIGESTS if form == "ssk"]
SNOVA_SETS = [name.removeprefix("snova-") for name in SNOVA_ALGORITHMS[::2]]
# One set of each rank. Between them they have both rounds, r = l and r > l, and the largest workspaces.
SNOVA_OF_EACH_RANK = ["I-X", "24-5-4", "V-K"]
REQUEST_DIGEST = "81ff60e3ef698751e5572f0bb7f831f069605229c220ee1cf27a92572d6ebc7e"
SETS = list(dict.fromkeys(key[0] for key in KAT_DIGESTS))
VARIANTS = ["classic", "pkc", "pkc-skc"]


# name -> q, n, m, PARAM, first round
SET_ROWS = {
    one.name: [*(one.row[column] for column in ("q", "n", "m", "param")), one.row.words("rounds")[0]]
    for one in tables.sets()
    if one.scheme == "uov"
}
DIMENSIONS = {name: ",".join(row[:3]) for name, row in SET_ROWS.items()}


def instance_variables(set_name, variant="classic", rounds=10):
    if set_name in SNOVA_SETS:
        return [f"ALG=snova-{set_name}-{variant}"]
    *_, param, nist_round = SET_ROWS[set_name]
    number = VARIANTS.index(variant) + (1 if rounds == 10 else 4)
    return [f"PARAM={param}", f"ROUND={nist_round}", f"VARIANT={number}"]


def sha256_of(path):
    digest = hashlib.sha256()
    with open(path, "rb") as file:
        while piece := file.read(1 << 20):
            digest.update(piece)
    return digest.hexdigest()


def assert_kat(command, key, records, env=None):
    """Runs a KAT generator, which takes the count as its last argument, and returns what it printed."""
    with scratch() as folder:
        output = run(*command, records, cwd=folder, env=env).stdout
        (response,) = folder.glob("*.rsp")
        assert sha256_of(response) == (KAT_DIGESTS | SNOVA_DIGESTS)[key][records], (
            f"wrong digest of {records} records of {key}"
        )
    return output


def library_kat_command(program, set_name, variant):
    return [program, f"uov-{set_name}-{variant}", f"OV({DIMENSIONS[set_name]})-{variant}"]
