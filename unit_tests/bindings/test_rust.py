"""The Rust crate: its own tests, and its docs page as a user would follow it."""

import re
import shutil

import pytest

from helpers.cli_support import program
from helpers.doc_commands import blocks, continued, make_files
from helpers.harness import BUILD, CI, FULL, ROOT, need, run
from helpers.small_library import commit_snapshot

CRATE = ROOT / "bindings/rust"
# The folder that make lint uses too.
CARGO = {"CARGO_TARGET_DIR": str(BUILD / "cargo")}
# With a distribution's flag, whose objects rustc could not link.
QUICK_CARGO = CARGO | {"PQOV_BACKENDS": "ref", "CFLAGS": "-flto=auto"}


def test_the_crate_has_the_librarys_version():
    version = re.search(r'PQOV_VERSION (".*")', (ROOT / "include/pqov.h").read_text())[1]
    assert f"\nversion = {version}\n" in (CRATE / "Cargo.toml").read_text()


@pytest.mark.parametrize(
    "features, backends",
    [
        # One set for each layout of a key file.
        pytest.param("uov-is,uov-ip,snova-i-k,snova-24-5-4", "avx2 neon", marks=CI),
        pytest.param("default", "", marks=FULL),
    ],
)
def test_its_own_tests(features, backends):
    need("cargo")
    env = CARGO | {"PQOV_BACKENDS": backends, "PQOV_COMMAND": str(program())}
    options = ["--no-default-features", "--features", features]
    output = run("cargo", "test", *options, "--", "--include-ignored", cwd=CRATE, env=env).stdout
    for name in "same_files_as_the_command", "every_algorithm", "shared_verdicts":
        assert f"{name} ... ok" in output


@pytest.mark.ci
def test_from_git_and_from_a_package(tmp_path):
    need("cargo")
    source, app = tmp_path / "libpqov", tmp_path / "app"
    commit_snapshot(source)
    run("cargo", "package", "--no-verify", "--target-dir", tmp_path, cwd=source / "bindings/rust")
    shutil.unpack_archive(*tmp_path.glob("package/pqov-*.crate"), tmp_path / "unpacked", "gztar")
    (unpacked,) = (tmp_path / "unpacked").iterdir()

    run("cargo", "new", "--vcs=none", app)
    make_files(app)
    (app / "src/main.rs").write_text(continued(blocks("docs/rust.md", "rust"), "    Ok(())\n}\n"))
    manifest = (app / "Cargo.toml").read_text().replace("[dependencies]\n", "")
    dependency = blocks("docs/rust.md", "toml")[0].text
    for origin in f'git = "{source.as_uri()}"', f'path = "{unpacked}"':
        (app / "Cargo.toml").write_text(manifest + dependency.replace('git = "<url>"', origin))
        assert run("cargo", "run", "-q", cwd=app, env=QUICK_CARGO).stdout == "valid\n"
        shutil.rmtree(source, ignore_errors=True)
    readme = blocks("README.md", "rust")[0].text
    main = f"fn main() -> Result<(), Box<dyn std::error::Error>> {{\n{readme}Ok(())\n}}\n"
    (app / "src/main.rs").write_text(main)
    run("cargo", "run", "-q", cwd=app, env=QUICK_CARGO)
