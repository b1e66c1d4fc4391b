"""The npm package, from its archive, in a project outside the checkout."""

import json
import re
import shutil

import pytest

from helpers.cli_support import program
from helpers.doc_commands import blocks
from helpers.harness import ROOT, need, run
from helpers.js_project import install_js_package

pytestmark = pytest.mark.ci
PAGE = "docs/js.md"
SOURCE = ROOT / "bindings/js"
VERSION = re.search(r'PQOV_VERSION "(.*)"', (ROOT / "include/pqov.h").read_text())[1]


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return install_js_package(tmp_path_factory.mktemp("js"))


def node_test(project, name, **env):
    shutil.copytree(SOURCE / "test", project, dirs_exist_ok=True)
    output = run(
        "node",
        "--test-reporter=tap",
        f"{name}.test.mjs",
        cwd=project,
        status=None,
        timeout=900,
        env=env | {"PQOV_ROOT": str(ROOT)},
    )
    assert output.returncode == 0, output.stdout + output.stderr
    assert re.search(r"^# pass [1-9]", output.stdout, re.M) and "# skipped 0" in output.stdout


def test_keys(project):
    node_test(project, "keys", PQOV_COMMAND=str(program()))


def test_tokens(project):
    node_test(project, "tokens")


def test_verdicts(project):
    node_test(project, "verdicts")


def test_places(project):
    need("chromium")
    node_test(project, "places", PQOV_CHROMIUM=shutil.which("chromium"))


def test_memory(project):
    node_test(project, "memory", PQOV_CALLS="1000000")


def test_the_package_needs_no_wasi_and_no_script(project):
    manifest = json.loads((project / "node_modules/pqov/package.json").read_text())
    assert manifest["version"] == VERSION and "scripts" not in manifest
    assert list(manifest["dependencies"]) == ["jose"]
    for name in "module.js", "verify.min.js":
        module = re.search('"(0061736d[0-9a-f]+)"', (project / "node_modules/pqov/dist" / name).read_text())[
            1
        ]
        script = "WebAssembly.Module.imports(new WebAssembly.Module(fs.readFileSync(0)))"
        imports = json.loads(
            run("node", "-p", f"JSON.stringify({script})", input=bytes.fromhex(module), text=False).stdout
        )
        assert [(one["module"], one["name"]) for one in imports] == [("host", "random")]


def test_the_manual(project):
    """Each example is a whole program, whose comments say what it prints. It is valid TypeScript too."""
    (project / "report.pdf").write_text("All is well.\n")
    for line in "keygen -o alice", "sign -k alice.key report.pdf":
        run(program(), *line.split(), cwd=project)
    examples = [*blocks(PAGE, "js"), *blocks("README.md", "js")]
    for number, block in enumerate(examples):
        for ending in "js", "ts":
            (project / f"example{number}.{ending}").write_text(block.text)
        expected = re.findall(r"console\.log\(.*// (.*)", block.text)
        assert run("node", f"example{number}.js", cwd=project).stdout.splitlines() == expected, block.heading

    (project / "wrong.ts").write_text(
        'import { SecretKey } from "pqov";\n// @ts-expect-error\nSecretKey.generate().sign(5);\n'
    )
    tsc = [
        SOURCE / "node_modules/.bin/tsc",
        "--strict",
        "--noEmit",
        "--module",
        "nodenext",
        "--target",
        "es2022",
    ]
    tsc += ["--typeRoots", SOURCE / "node_modules/@types", "--types", "node"]
    run(*tsc, *project.glob("*.ts"), cwd=project)
