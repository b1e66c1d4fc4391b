"""The Go module, with the C code inside it and over an installed library, by the steps of its docs page."""

import json
import os
import re
import shutil
import zipfile

import pytest

from helpers.cli_support import program
from helpers.doc_commands import blocks, continued, make_files, run_shell
from helpers.harness import FULL, ROOT, make, need, need_openssl, run
from helpers.small_library import commit_snapshot

pytestmark = pytest.mark.ci
PAGE = "docs/go.md"
SOURCE = ROOT / "bindings/go"
SMALL = {"MAKEFLAGS": "BACKENDS=ref SETS=Is"}
# A build that wants pkg-config, or another module, fails.
ALONE = {"PKG_CONFIG": "false", "GOPROXY": "off"}


@pytest.fixture
def app(tmp_path):
    """A module with the page's first program, beside a checkout."""
    need("go")
    commit_snapshot(tmp_path / "libpqov")
    folder = tmp_path / "app"
    folder.mkdir()
    make_files(folder)
    run("go", "mod", "init", "app", cwd=folder)
    (folder / "main.go").write_text(blocks(PAGE, "go")[0].text)
    return folder


def assert_runs_and_links_statically(app, env):
    assert run("go", "run", ".", cwd=app, env=env).stdout == "valid\n"
    run_shell(blocks(PAGE, "sh", "Linking statically"), app, env)
    assert run(app / "app", cwd=app).stdout == "valid\n"
    assert "NEEDED" not in run("readelf", "-d", app / "app").stdout


def assert_passes_its_tests(module, env, *options):
    env = env | {"PATH": f"{program().parent}{os.pathsep}{os.environ['PATH']}"}
    output = run("go", "test", "-count=1", "./...", cwd=module, env=env).stdout
    assert len(re.findall("^ok ", output, re.M)) == 2
    output = run("go", "test", "-count=1", "-v", *options, cwd=module / "pqovjwt", env=env).stdout
    assert "--- PASS: TestSharedVerdicts" in output


# Every set on every backend takes minutes to compile. CI has every set here, and every backend further down.
@pytest.mark.parametrize("backends", ["ref", pytest.param("all", marks=FULL)])
def test_the_whole_module(app, backends):
    choice = {} if backends == "all" else {"MAKEFLAGS": f"BACKENDS={backends}"}
    run_shell(blocks(PAGE, "sh", "The Go package"), app, choice)
    assert_runs_and_links_statically(app, ALONE)
    assert b"OpenSSL" not in (app / "app").read_bytes()

    whole = continued(blocks(PAGE, "go"), "}\n")
    (app / "main.go").write_text(whole.replace("import (", 'import ("io"; "pqov"'))
    assert run("go", "run", ".", cwd=app, env=ALONE).stdout == f"valid\n{re.search('// (.*)', whole)[1]}\n"
    start = 'package main\nimport ("crypto"; "fmt"; "pqov")\nvar message []byte\nfunc main() {\n'
    end = "fmt.Println(err, key.PublicKey().Verify(message, signature))\n}\n"
    (app / "main.go").write_text(start + blocks("README.md", "go")[0].text + end)
    assert run("go", "run", ".", cwd=app, env=ALONE).stdout == "<nil> <nil>\n"

    module = app.parent / "libpqov/build/go"
    for test in SOURCE.rglob("*_test.go"):
        shutil.copy(test, module / test.relative_to(SOURCE))
    assert_passes_its_tests(module, {"PKG_CONFIG": "false"}, "-lacks=Scrypt")


def publish(module, path, proxy):
    """Lays a module out as a proxy serves it. A module in a folder of it is no part of it."""
    folder = proxy / path / "@v"
    folder.mkdir(parents=True)
    (folder / "list").write_text("v0.2.0\n")
    (folder / "v0.2.0.info").write_text(json.dumps({"Version": "v0.2.0"}))
    shutil.copy(module / "go.mod", folder / "v0.2.0.mod")
    with zipfile.ZipFile(folder / "v0.2.0.zip", "w") as archive:
        for file in module.rglob("*"):
            assert not file.is_symlink()
            if file.is_file() and file.relative_to(module).parts[0] != "pqovjwt":
                archive.write(file, f"{path}@v0.2.0/{file.relative_to(module)}")


def through_proxy(app):
    """Publishes both modules, and removes the checkout."""
    module, proxy = app.parent / "libpqov/build/go", app.parent / "proxy"
    publish(module, "example.com/you/pqov", proxy)
    publish(module / "pqovjwt", "example.com/you/pqov/pqovjwt", proxy)
    shutil.rmtree(app.parent / "libpqov")
    cache = {"GOMODCACHE": str(app.parent / "cache"), "GOFLAGS": "-modcacherw"}
    return ALONE | cache | {"GOPROXY": proxy.as_uri(), "GOSUMDB": "off"}


def test_through_a_proxy_and_vendored(app):
    run("make", "go-module", cwd=app.parent / "libpqov", env=SMALL)
    env = through_proxy(app)
    run("go", "mod", "edit", "-replace", "pqov=example.com/you/pqov@v0.2.0", cwd=app)
    run("go", "mod", "tidy", cwd=app, env=env)
    assert run("go", "run", ".", cwd=app, env=env).stdout == "valid\n"
    run("go", "mod", "vendor", cwd=app, env=env)
    shutil.rmtree(env["GOMODCACHE"])
    assert_runs_and_links_statically(app, env | ALONE)


def test_published_under_a_path_of_its_own(app):
    run_shell(blocks(PAGE, "sh", "Publishing"), app, {"MAKEFLAGS": "SETS=Is"})
    # golang-jwt comes from this machine's own cache, which can serve as a proxy.
    run("go", "mod", "download", cwd=SOURCE / "pqovjwt")
    downloads = run("go", "env", "GOMODCACHE").stdout.strip() + "/cache/download"
    env = through_proxy(app)
    env["GOPROXY"] += f",file://{downloads}"
    example = blocks("docs/jwt.md", "go")[0].text
    (app / "main.go").write_text(example.replace('"pqov', '"example.com/you/pqov'))
    run("go", "mod", "edit", "-require", "example.com/you/pqov/pqovjwt@v0.2.0", cwd=app)
    run("go", "mod", "tidy", cwd=app, env=env)
    assert run("go", "run", ".", cwd=app, env=env).stdout == "alice\n"


def test_with_an_installed_library(app):
    """This is also what the page of 0.1.0 says to do."""
    need_openssl()
    prefix = app.parent / "prefix"
    make("install", f"PREFIX={prefix}")
    env = {"PKG_CONFIG_PATH": f"{prefix}/lib/pkgconfig", "LD_LIBRARY_PATH": f"{prefix}/lib"}
    env["CGO_CPPFLAGS"] = f"-I{prefix}/include"  # Go's cache does not know what pkg-config said.
    run_shell(blocks(PAGE, "sh", "With an installed library"), app)
    assert_runs_and_links_statically(app, env)
    assert_passes_its_tests(SOURCE, env)
