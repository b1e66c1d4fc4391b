"""The Rust crate and the Go package: their own tests, and their docs pages as a user would follow them."""

import os
import re
import shutil

import pytest

from helpers.cli_support import program
from helpers.doc_commands import blocks, run_shell
from helpers.harness import BUILD, CI, FULL, ROOT, make, need, need_openssl, run
from helpers.small_library import commit_snapshot

CRATE, MODULE = ROOT / "bindings/rust", ROOT / "bindings/go"
# The folder that make lint uses too.
CARGO = {"CARGO_TARGET_DIR": str(BUILD / "cargo")}
# With a distribution's flag, whose objects rustc could not link.
QUICK_CARGO = CARGO | {"PQOV_BACKENDS": "ref", "CFLAGS": "-flto=auto"}


def make_files(folder):
    """What both pages' examples read."""
    (folder / "report.pdf").write_text("All is well.\n")
    for line in "keygen -o alice", "sign -k alice.key report.pdf":
        run(program(), *line.split(), cwd=folder)


def continued(examples, last_lines):
    """A page's first example, with the later ones put before the last lines of its main."""
    first, *later = (block.text for block in examples)
    assert later and first.endswith(last_lines)
    return first.removesuffix(last_lines) + "".join(later) + last_lines


def readme(language):
    return blocks("README.md", language)[0].text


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
def test_rust(features, backends):
    need("cargo")
    env = CARGO | {"PQOV_BACKENDS": backends, "PQOV_COMMAND": str(program())}
    options = ["--no-default-features", "--features", features]
    output = run("cargo", "test", *options, "--", "--include-ignored", cwd=CRATE, env=env).stdout
    for name in "same_files_as_the_command", "every_algorithm":
        assert f"{name} ... ok" in output


@pytest.mark.ci
def test_rust_from_git_and_from_a_package(tmp_path):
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
    main = f"fn main() -> Result<(), Box<dyn std::error::Error>> {{\n{readme('rust')}Ok(())\n}}\n"
    (app / "src/main.rs").write_text(main)
    run("cargo", "run", "-q", cwd=app, env=QUICK_CARGO)


@pytest.mark.ci
def test_go(tmp_path):
    need("go")
    need_openssl()
    prefix = tmp_path / "prefix"
    make("install", f"PREFIX={prefix}")
    env = {"PKG_CONFIG_PATH": f"{prefix}/lib/pkgconfig", "LD_LIBRARY_PATH": f"{prefix}/lib"}
    # Go's cache does not know what pkg-config said.
    env |= {"PATH": f"{prefix}/bin:{os.environ['PATH']}", "CGO_CPPFLAGS": f"-I{prefix}/include"}
    output = run("go", "test", "-count=1", "./...", cwd=MODULE, env=env).stdout
    assert len(re.findall("^ok ", output, re.M)) == 2

    app = tmp_path / "app"
    app.mkdir()
    make_files(app)
    commit_snapshot(tmp_path / "libpqov")
    run("go", "mod", "init", "app", cwd=app)
    run_shell(blocks("docs/go.md", "sh")[:1], app, env)
    (app / "main.go").write_text(blocks("docs/go.md", "go")[0].text)
    assert run("go", "run", ".", cwd=app, env=env).stdout == "valid\n"
    run_shell(blocks("docs/go.md", "sh", "Linking statically"), app, env)
    assert run(app / "app", cwd=app).stdout == "valid\n"
    assert "NEEDED" not in run("readelf", "-d", app / "app").stdout
    whole = continued(blocks("docs/go.md", "go"), "}\n")
    (app / "main.go").write_text(whole.replace("import (", 'import ("io"; "pqov"'))
    assert run("go", "run", ".", cwd=app, env=env).stdout == f"valid\n{re.search('// (.*)', whole)[1]}\n"
    start = 'package main\nimport ("crypto"; "fmt"; "pqov")\nvar message []byte\nfunc main() {\n'
    end = "fmt.Println(err, key.PublicKey().Verify(message, signature))\n}\n"
    (app / "main.go").write_text(start + readme("go") + end)
    assert run("go", "run", ".", cwd=app, env=env).stdout == "<nil> <nil>\n"
