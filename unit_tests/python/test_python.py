"""The Python package: each way to install it, its docs page, its types, and its pytest suite."""

import os
import re
import shutil
import sys
import zipfile

import pytest

from helpers.doc_commands import blocks, run_shell
from helpers.harness import (
    BUILD,
    CI,
    FULL,
    ROOT,
    make,
    make_for_test,
    missing,
    need,
    need_openssl,
    run,
    scratch,
    tiered,
)
from helpers.small_library import commit_snapshot

PAGE = "docs/python.md"
MYPY = "mypy==2.5.0"

# What is installed must work, but need not be fast.
QUICK_BUILD = {"CFLAGS": "-O0", "BACKENDS": "ref"}


def need_build_tools():
    need_openssl()
    if sys.version_info < (3, 11):
        pytest.skip("the package needs Python 3.11")


def copy_of_checkout(folder):
    """A real clone, with its symbolic links."""
    commit_snapshot(folder / "origin")
    run("git", "clone", "-q", folder / "origin", folder / "checkout")
    shutil.rmtree(folder / "origin")
    return folder / "checkout"


def new_environment(folder, python=sys.executable):
    """Returns the variables that activate a new virtual environment."""
    run(python, "-m", "venv", folder)
    return QUICK_BUILD | {"PATH": f"{folder}/bin{os.pathsep}{os.environ['PATH']}", "PYTHONPATH": ""}


def install_as_written(heading, checkout, folder):
    env = new_environment(folder)
    run_shell(blocks(PAGE, "sh", heading), checkout, env)
    return env


def assert_works_alone(folder, env):
    """Runs the page's examples, and sees that the module is the installed one and shares no libpqov."""
    with scratch() as empty:
        examples = "".join(block.text for block in blocks(PAGE, "python"))
        assert run("python", "-c", examples, cwd=empty, env=env).stdout == "refused\n"
        run("python", "-c", blocks("README.md", "python")[0].text, cwd=empty, env=env)
        run_shell(blocks(PAGE, "sh", "The command"), empty, env)
        script = (
            "import importlib.metadata as m, pqov; print(pqov.__version__, m.version('pqov'), pqov.__file__)"
        )
        built_in, declared, path = run("python", "-c", script, cwd=empty, env=env).stdout.split()
    (module,) = folder.glob("lib/*/site-packages/pqov/_native.abi3.so")
    assert built_in == declared and module.with_name("__init__.py").samefile(path)
    if sys.platform == "linux":
        assert not re.search("libpqov|RUNPATH|RPATH", run("readelf", "-d", module).stdout)
        assert run("nm", "-D", "--defined-only", "-j", module).stdout.split() == ["PyInit__native"]


def assert_typed(folder, env):
    """A user's mypy accepts the examples and sees a mistake, and the stub matches the extension module."""
    (folder / "good.py").write_text("".join(block.text for block in blocks(PAGE, "python")))
    (folder / "bad.py").write_text("import pqov\npqov.SecretKey.generate('uov-Is').sign('text')\n")
    report = run("mypy", "--strict", "good.py", "bad.py", cwd=folder, env=env, status=1).stdout
    assert re.findall(r"^(\S+) error: .*\[(\S+)\]$", report, re.M) == [("bad.py:2:", "arg-type")], report
    stub = (ROOT / "bindings/python/pqov/_native.pyi").read_text()
    names = run("python", "-c", "import pqov; print(*dir(pqov._native))", cwd=folder, env=env).stdout.split()
    declared = re.findall(r"^(?<!@type_check_only\n)(?:def |class )?(\w+)[(:]", stub, re.M)
    assert set(declared) == {n for n in names if not n.startswith("__")}


@pytest.mark.ci
def test_installs_from_checkout_and_wheel(tmp_path):
    need_build_tools()
    checkout = copy_of_checkout(tmp_path)
    direct = install_as_written("From the checkout", checkout, tmp_path / "direct")
    from_wheel = install_as_written("From a wheel", checkout, tmp_path / "wheel")
    (wheel,) = checkout.glob("build/dist/pqov-*-cp311-abi3-*.whl")
    with zipfile.ZipFile(wheel) as archive:
        files = sorted(name for name in archive.namelist() if ".dist-info/" not in name)
    names = [
        "__init__.py",
        "__main__.py",
        "_files.py",
        "_jwk.py",
        "_native.abi3.so",
        "_native.pyi",
        "jwt.py",
        "py.typed",
    ]
    assert files == [f"pqov/{name}" for name in names]
    kept_wheel = shutil.copy(wheel, tmp_path)
    shutil.rmtree(checkout)
    assert_works_alone(tmp_path / "direct", direct)
    assert_works_alone(tmp_path / "wheel", from_wheel)
    run("pip", "install", "--no-compile", MYPY, env=from_wheel)
    assert_typed(tmp_path, from_wheel)

    # The same wheel, in Pythons that it was not built with.
    others = os.environ.get("PQOV_OTHER_PYTHONS") or missing("PQOV_OTHER_PYTHONS names no other Python")
    for number, python in enumerate(others.split(os.pathsep)):
        env = new_environment(tmp_path / f"other{number}", python)
        run("pip", "install", kept_wheel, env=env)
        assert_works_alone(tmp_path / f"other{number}", env)


@pytest.mark.ci
def test_installs_from_git(tmp_path):
    need_build_tools()
    checkout = copy_of_checkout(tmp_path)
    env = install_as_written("From git", checkout, tmp_path / "venv")
    shutil.rmtree(checkout)
    assert_works_alone(tmp_path / "venv", env)


@pytest.mark.ci
def test_installs_from_source_archive(tmp_path):
    need_build_tools()
    checkout = copy_of_checkout(tmp_path)
    install_as_written("Making a source archive", checkout, tmp_path / "maker")
    archive = shutil.copy(*checkout.glob("build/dist/pqov-*.tar.gz"), tmp_path)
    shutil.rmtree(checkout)
    env = new_environment(tmp_path / "venv") | {"SETS": "Is I-K"}
    run("pip", "install", archive, cwd=tmp_path, env=env)
    assert_works_alone(tmp_path / "venv", env)
    script = "import pqov; print(pqov.backend(), len(pqov.algorithms()), len(pqov.algorithms('snova')))"
    assert run("python", "-c", script, cwd=tmp_path, env=env).stdout == "ref 3 2\n"


@pytest.mark.ci
def test_installs_editable(tmp_path):
    need_build_tools()
    checkout, env = copy_of_checkout(tmp_path), new_environment(tmp_path / "venv") | {"SCHEMES": "snova"}
    run("pip", "install", "-e", checkout, env=env)
    script = "import pqov; assert pqov.algorithms(None) == pqov.algorithms('snova'); print(pqov.__file__)"
    path = run("python", "-c", script, cwd=tmp_path, env=env).stdout.strip()
    assert (checkout / "bindings/python/pqov/__init__.py").samefile(path)


def test_signs_only_through_a_signer():
    """The one-shot calls do not check their signatures."""
    need_build_tools()
    need("nm")
    objects = [
        BUILD / f"obj/python/bindings/python/native/{c.stem}.o"
        for c in ROOT.glob("bindings/python/native/*.c")
    ]
    make(*objects, f"PYTHON={sys.executable}")
    called = set(re.findall(r"pqov_\w*sign\w*", run("nm", "-u", *objects).stdout))
    assert "pqov_signer_sign" in called and not called & {"pqov_sign", "pqov_sign_final"}


PRETEND_MACOS = """
import platform, sys, sysconfig
import build_hook
platform.system = lambda: "Darwin"
platform.mac_ver = lambda: ("14.5", ("", "", ""), "arm64")
sysconfig.get_platform = lambda: sys.argv[1]
print(build_hook.platform_tag())
"""


@pytest.mark.ci
def test_wheel_tag_on_a_pretended_mac(tmp_path):
    """From macOS 11 on, pip takes only tags whose minor version is 0."""
    need_build_tools()
    env = new_environment(tmp_path)
    run("pip", "install", "--no-compile", "hatchling", env=env)
    for built_as in ("macosx-10.9-universal2", "macosx-14.5-arm64"):
        done = run("python", "-Bc", PRETEND_MACOS, built_as, cwd=ROOT / "bindings/python", env=env)
        assert done.stdout == "macosx_14_0_arm64\n"


@pytest.mark.ci
def test_says_what_the_build_lacks():
    need_build_tools()
    for variable, advice in [("PKG_CONFIG=false", "libssl-dev"), ("PYTHON_INCLUDE=no such", "python3-dev")]:
        with scratch() as folder:
            assert advice in make("python-needs", variable, build=folder, status=2).stderr


@pytest.mark.parametrize("records", tiered((1, 100), lambda records: CI if records == 1 else FULL))
def test_pytest(records, record_property):
    """On the module that make links with the optimised libpqov, by the rule that pip uses too."""
    need_build_tools()
    make_for_test("python", BUILD / "pqov", BUILD / "python/scripted_random.so", f"PYTHON={sys.executable}")
    env = {"PYTHONPATH": str(BUILD / "python"), "BUILD": str(BUILD), "KAT_RECORDS": str(records)}
    only = [] if records == 1 else ["-k", "fastest_backend"]
    report = run(sys.executable, "-X", "dev", "-m", "pytest", "-qrs", "-pno:cacheprovider", *only, env=env)
    for line in re.findall("^SKIPPED.*", report.stdout, re.M):
        record_property("note", f"python.pytest: {line}")
