"""Installing the last commit, from the source archive and from a clone, and using it with the source gone."""

import os
import re
import shlex
import shutil

import pytest

from helpers.harness import JOBS, ROOT, make, need, need_linux_x86, need_openssl, run

VERSION = re.search(r'PQOV_VERSION "(.*)"', (ROOT / "include/pqov.h").read_text())[1]
KEYFILE_LIBRARY = {
    "include/pqov_keyfile.h",
    *(f"lib/libpqov-keyfile.{end}" for end in ("a", "so", "so.0", f"so.{VERSION}")),
    "lib/pkgconfig/pqov-keyfile.pc",
}
INSTALLED = KEYFILE_LIBRARY | {
    "bin/pqov",
    "include/pqov.h",
    "lib/libpqov.a",
    "lib/libpqov.so",
    "lib/libpqov.so.0",
    f"lib/libpqov.so.{VERSION}",
    "lib/pkgconfig/pqov.pc",
    "lib/cmake/pqov/pqov-config.cmake",
    "lib/cmake/pqov/pqov-config-version.cmake",
    "share/man/man1/pqov.1",
    "share/bash-completion/completions/pqov",
}


def need_tools():
    need_linux_x86()
    need_openssl()
    need("git", "cc", "c++", "cmake", "readelf")
    if not (ROOT / ".git").exists():
        pytest.skip("this is not a git checkout")


def make_in(source, *arguments, **options):
    strict_umask = ["sh", "-c", 'umask 077; exec "$@"', "sh"]
    return run(*strict_umask, "make", "-s", f"-j{JOBS}", "CFLAGS=-O1 -w", *arguments, cwd=source, **options)


def files_in(folder):
    return {str(path.relative_to(folder)) for path in folder.rglob("*") if not path.is_dir()}


def use(prefix, folder):
    assert files_in(prefix) >= INSTALLED
    assert all(path.stat().st_mode & 0o066 == 0o044 for path in prefix.rglob("*") if not path.is_symlink())
    assert VERSION in (prefix / "share/man/man1/pqov.1").read_text()
    shutil.copy(ROOT / "examples/sign_file.c", folder)
    shutil.copytree(ROOT / "unit_tests/building/consumers", folder / "project")
    example = shutil.copy(ROOT / "examples/sign_with_key_file.c", folder / "project")

    def pkg_config(*options, package="pqov"):
        found = run("pkg-config", *options, package, env={"PKG_CONFIG_PATH": str(prefix / "lib/pkgconfig")})
        return shlex.split(found.stdout)

    assert pkg_config("--modversion") == [VERSION]
    run("cc", "sign_file.c", *pkg_config("--cflags", "--libs"), "-o", "shared", cwd=folder)
    run(
        "cc",
        "-static",
        "sign_file.c",
        *pkg_config("--cflags", "--libs", "--static"),
        "-o",
        "static",
        cwd=folder,
    )
    needed = re.findall(r"NEEDED.*\[(.*)\]", run("readelf", "-d", folder / "shared").stdout)
    assert "libpqov.so.0" in needed and not any("crypto" in name for name in needed)
    assert (
        "valid" in run("./shared", "static", cwd=folder, env={"LD_LIBRARY_PATH": str(prefix / "lib")}).stdout
    )
    assert "valid" in run("./static", "shared", cwd=folder).stdout

    run("cmake", "-S", "project", "-B", "made", f"-DCMAKE_PREFIX_PATH={prefix}", cwd=folder)
    run("cmake", "--build", "made", cwd=folder)
    assert run(folder / "made/consumer").stdout == f"{VERSION} success\n"

    for line in ["keygen -o a", "sign -k a.key static", "verify -p a.pub static"]:
        run(prefix / "bin/pqov", *line.split(), cwd=folder)

    flags = pkg_config("--cflags", "--libs", "--static", package="pqov-keyfile")
    run("cc", "-static", example, *flags, "-o", folder / "with_keyfile")
    for program in "with_keyfile", "made/with_keyfile":
        run(folder / program, "a.key", program, cwd=folder)
        run(prefix / "bin/pqov", "verify", "-p", "a.pub", program, cwd=folder)


@pytest.mark.ci
def test_from_the_archive(tmp_path):
    need_tools()
    archive = make("dist", build=tmp_path / "dist").stdout.strip()
    run("tar", "xf", archive, cwd=tmp_path)
    source, prefix = tmp_path / f"libpqov-{VERSION}", tmp_path / "my prefix"
    (tmp_path / "git").write_text(f"#!/bin/sh\ntouch {tmp_path}/git-was-called\nexit 127\n")
    (tmp_path / "git").chmod(0o755)
    no_git = {"PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}"}

    notes = make_in(source, "PKG_CONFIG=false", env=no_git).stderr.splitlines()
    (note,) = [line for line in notes if "OpenSSL" in line]
    assert "left out pqov" in note and not (source / "build/pqov").exists()
    make_in(source, "PKG_CONFIG=false", "install", f"PREFIX={tmp_path}/bare", env=no_git)
    assert files_in(tmp_path / "bare") == {
        name for name in INSTALLED - KEYFILE_LIBRARY if name.startswith(("lib", "include"))
    }

    make_in(source, "install", f"PREFIX={prefix}", env=no_git)
    assert not (tmp_path / "git-was-called").exists()
    shutil.rmtree(source)
    use(prefix, tmp_path)


@pytest.mark.ci
def test_from_a_clone(tmp_path):
    """Staged as a packager would, and then moved into place."""
    need_tools()
    source, prefix = tmp_path / "clone", tmp_path / "prefix"
    run("git", "clone", "-q", "--depth=1", ROOT.as_uri(), source)
    places = [f"PREFIX={prefix}", f"DESTDIR={tmp_path}/stage"]
    staged = tmp_path / "stage" / prefix.relative_to("/")

    make_in(source, "install", *places)
    (staged / "lib/libother.a").touch()
    make_in(source, "uninstall", *places)
    assert files_in(staged) == {"lib/libother.a"}
    shutil.rmtree(staged)

    make_in(source, "install", *places)
    assert not prefix.exists() and run("git", "status", "--porcelain", cwd=source).stdout == ""
    staged.rename(prefix)
    shutil.rmtree(source)
    shutil.rmtree(tmp_path / "stage")
    use(prefix, tmp_path)
