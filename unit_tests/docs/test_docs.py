"""The manual: its links, and the examples that no other folder's checks run."""

import ast
import os
import re
import shutil
import sys

import pytest

from helpers.doc_commands import blocks, run_shell
from helpers.harness import ROOT, built, checkout, need, need_backend, need_linux_x86, need_openssl, run
from helpers.small_library import commit_snapshot

PAGES = sorted(
    str(path.relative_to(ROOT))
    for path in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("research/*/*.md")]
)
FENCED = re.compile(r"^```.*?^```$", re.M | re.S)


def small_build(*sets):
    """The pages' own commands, with less for make to compile."""
    return {"MAKEFLAGS": "-j2 BACKENDS=ref SETS=" + "\\ ".join(sets)}


def with_the_command():
    need_openssl()
    return {"PATH": f"{built('pqov').parent}{os.pathsep}{os.environ['PATH']}"}


def anchors(path):
    headings = re.findall(r"^#+ +(.*)", FENCED.sub("", path.read_text()), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES)
def test_links(page):
    broken = []
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", FENCED.sub("", (ROOT / page).read_text())):
        name, _, anchor = link.partition("#")
        target = (ROOT / page).parent / name if name else ROOT / page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(link)
    assert broken == []


def test_the_readme_leads_to_every_page():
    assert [
        page for page in PAGES if page != "README.md" and f"]({page})" not in (ROOT / "README.md").read_text()
    ] == []


def blocks_that_checks_take():
    """Reads the calls of blocks() in every check. An argument that is not a constant counts as any."""
    for path in ROOT.glob("unit_tests/*/*.py"):
        source = path.read_text()
        pages = re.findall(r'^PAGE = "(.*)"', source, re.M)
        if not pages and "provider_support" in source:
            pages = ["docs/openssl.md"]
        for call in ast.walk(ast.parse(source)):
            if isinstance(call, ast.Call) and getattr(call.func, "id", "") == "blocks":
                page, *more = [getattr(argument, "value", None) for argument in call.args]
                if getattr(call.args[0], "id", "") == "PAGE":
                    (page,) = pages
                if page is not None:
                    yield from blocks(page, *[word if isinstance(word, str) else None for word in more])


def test_every_example_is_run():
    taken = set(blocks_that_checks_take())
    in_ci = (ROOT / ".ci/run").read_text()
    left = [
        f"{page}: {block.heading}"
        for page in PAGES
        if "```" in (ROOT / page).read_text()
        for block in blocks(page)
        if block.language not in ("", "text") and block not in taken
        if not all(f"step {line.split('#')[0].strip()}" in in_ci for line in block.text.splitlines())
    ]
    assert left == []


@pytest.mark.parametrize("header", ["pqov.h", "pqov_keyfile.h"])
def test_every_function_has_a_comment_of_its_own(header):
    text = (ROOT / "include" / header).read_text()
    before = re.findall(r"(...)\n(?:PQOV_\w*API )", text)
    assert len(before) > 3 and set(before) == {" */"}


@pytest.mark.ci
def test_tutorial(tmp_path):
    need_linux_x86()
    need_openssl()
    commit_snapshot(tmp_path / "libpqov")
    (program,) = blocks("docs/tutorial.md", "c")
    script = blocks("docs/tutorial.md", "sh")
    at = [block.heading for block in script].index(program.heading)
    script.insert(at, program._replace(text=f"cat >sign_with_key_file.c <<'END'\n{program.text}END\n"))
    done = run_shell(script, tmp_path / "libpqov", small_build("Is", "I-K") | {"HOME": str(tmp_path)})
    assert done.stdout.count("report.txt: OK") == 2 and "refused, with status 1" in done.stdout
    assert "failed, with status 1" in done.stdout and "alice.pub: " in done.stderr


@pytest.mark.ci
def test_installing_and_the_c_library(tmp_path):
    need_linux_x86()
    need_openssl()
    need("cmake")
    commit_snapshot(tmp_path / "libpqov")
    env = small_build("Is") | {"HOME": str(tmp_path)}
    program, function = blocks("docs/api.md", "c")
    (tmp_path / "libpqov/app.c").write_text(program.text)
    run_shell(blocks("docs/install.md", "sh"), tmp_path / "libpqov", env)

    prefix = tmp_path / ".local"
    env = {"PKG_CONFIG_PATH": f"{prefix}/lib/pkgconfig", "LD_LIBRARY_PATH": f"{prefix}/lib"}
    (tmp_path / "app.c").write_text(program.text)
    assert run_shell(blocks("docs/api.md", "sh"), tmp_path, env).stdout == "success\n"

    (lines,) = blocks("docs/install.md", "cmake")
    (tmp_path / "CMakeLists.txt").write_text(
        f"cmake_minimum_required(VERSION 3.16)\nproject(app C)\nadd_executable(app app.c)\n{lines.text}"
    )
    run("cmake", "-B", "out", f"-DCMAKE_PREFIX_PATH={prefix}", cwd=tmp_path)
    run("cmake", "--build", "out", cwd=tmp_path)
    assert run(tmp_path / "out/app").stdout == "success\n"

    (tmp_path / "verify.c").write_text(
        f"{function.text}int main(int argc, char **argv) {{\nuint8_t sig[999];\n"
        'return !is_signed_by("a.pub", sig, fread(sig, 1, sizeof sig, stdin), (uint8_t *)argv[1], 2);\n}\n'
    )
    commands = (
        "printf hi >m; pqov keygen -o a; pqov sign -k a.key m\n"
        "cc verify.c $(pkg-config --cflags --libs pqov-keyfile)\n"
        "./a.out hi <m.sig; if ./a.out ho <m.sig; then exit 1; fi"
    )
    run("bash", "-ec", commands, cwd=tmp_path, env=env | {"PATH": f"{prefix}/bin:{os.environ['PATH']}"})


def test_the_readmes_command_and_c(tmp_path):
    (tmp_path / "report.pdf").write_bytes(b"%PDF")
    commands = blocks("README.md", "sh", "Start in your language")
    assert "report.pdf: OK" in run_shell(commands, tmp_path, with_the_command()).stdout
    (tmp_path / "app.c").write_text(
        "#include <pqov.h>\nstatic uint8_t pk[66576], sk[32], sig[96], msg[1];\n"
        "int main(void) {\nsize_t msg_len = 1;\n"
        f"{blocks('README.md', 'c')[0].text}return status != PQOV_OK;\n}}\n"
    )
    run("cc", "-Iinclude", tmp_path / "app.c", built("libpqov.a"), "-pthread", "-o", tmp_path / "app")
    run(tmp_path / "app")


def test_listing_algorithms(tmp_path):
    assert "snova-I-S" in run_shell(blocks("docs/algorithms.md", "sh"), tmp_path, with_the_command()).stdout
    assert (tmp_path / "alice.pub").is_file()


def test_looking_into_a_key_file(tmp_path):
    need("openssl")
    assert (
        "1.3.9999.9.9.1"
        in run_shell(blocks("docs/file-formats.md", "sh"), tmp_path, with_the_command()).stdout
    )
    assert "1.3.6.1.4.1.22554.2.14.3" in run("openssl", "asn1parse", "-in", tmp_path / "castle.pub").stdout


@pytest.mark.ci
def test_node_sees_the_provider(tmp_path):
    need("node")
    run(built("pqov"), "keygen", "-o", "alice", cwd=tmp_path)
    (lines,) = blocks("docs/openssl.md", "ini")
    (tmp_path / "openssl.cnf").write_text(
        re.sub("module = .*", f"module = {built('pqovprovider.so')}", lines.text)
    )
    (command,) = blocks("docs/openssl.md", "sh", "From Node")
    env = {"OPENSSL_CONF": str(tmp_path / "openssl.cnf")}
    assert run_shell([command], tmp_path, env).stdout == "true\n"
    run_shell(
        [command._replace(text=command.text.replace("--openssl-shared-config", ""))], tmp_path, env, status=1
    )


@pytest.mark.ci
def test_recording_the_abi():
    need_linux_x86()
    need("abidw")
    with checkout() as folder:
        shutil.rmtree(folder / "unit_tests/abi")
        (folder / "unit_tests/abi").mkdir()
        run_shell(blocks("CONTRIBUTING.md", "sh", "What must not break"), folder, small_build("Is"))
        (record,) = folder.glob("unit_tests/abi/libpqov-[0-9]*.abi")
        assert "pqov_signer_new" in record.read_text()


@pytest.mark.ci
def test_the_hardware_drivers_calls(tmp_path):
    """Only compiled here. hardware/sim makes the same calls on the simulated core."""
    (tmp_path / "app.c").write_text(
        '#include "uov_hw.h"\nextern const uov_hw_platform platform;\n'
        "void use(uint8_t *pk, uint8_t *sk, uint8_t *sig, uint8_t *msg) {\n"
        f"unsigned long long sig_len, msg_len = 1;\n{blocks('docs/hardware.md', 'c')[0].text}}}\n"
    )
    run("cc", "-Wall", "-Werror", "-Ihardware/driver", "-fsyntax-only", tmp_path / "app.c")


@pytest.mark.ci
def test_a_vendored_verifier(tmp_path):
    commit_snapshot(tmp_path / "libpqov")
    env = with_the_command() | {"MAKEFLAGS": "BACKENDS=ref"}
    assert (
        "report.txt: valid" in run_shell(blocks("docs/vendoring.md", "sh"), tmp_path / "libpqov", env).stdout
    )
    changed = ["./verify_file", "uov-Is-pkc-skc", "alice.raw", "pqov.h", "report.txt.sig"]
    assert "not valid" in run(*changed, cwd=tmp_path / "app", status=1).stderr


@pytest.mark.ci
def test_timing_an_algorithm(tmp_path):
    assert (
        "uov-Is-pkc-skc"
        in run_shell(blocks("docs/performance.md", "sh"), tmp_path, with_the_command()).stdout
    )


@pytest.mark.ci
def test_an_instance():
    need_backend("avx2")
    with checkout() as folder:
        output = run_shell(
            blocks("docs/building.md", "sh", "Single instances and the NIST API"), folder
        ).stdout
        assert (
            "checks passed" in output and (folder / "PQCsignKAT_32.rsp").read_text().count("count = ") == 10
        )


@pytest.mark.ci
def test_rainbow():
    need_backend("avx2")
    need_openssl()
    with checkout() as folder:
        output = run_shell(blocks("research/rainbow/README.md", "sh"), folder).stdout
        assert "Rainbow is broken" in output and ".rsp: OK" in output


@pytest.mark.full
def test_submission_trees(tmp_path):
    need_backend("avx2")
    commit_snapshot(tmp_path)
    for folder in "path/to/supercop/crypto_sign", "PQM4/crypto_sign":
        (tmp_path / folder).mkdir(parents=True)
    for block in blocks("docs/submissions.md", "sh"):
        run_shell([block], tmp_path, {"KAT_INSTANCES": "Is_pkc_skc", "KAT_RECORDS": "1"})
    made = [
        "pqov_nist_submission/KAT/Is_pkc_skc",
        "path/to/supercop/crypto_sign/uov1s",
        "PQM4/crypto_sign/uov-Is-pkc",
    ]
    assert all((tmp_path / folder).is_dir() for folder in made)


@pytest.mark.full
def test_the_performance_page_can_be_made():
    pytest.importorskip("matplotlib")
    with checkout() as folder:
        shutil.copy(ROOT / "README.md", folder)
        (folder / "docs/performance-liboqs.svg").unlink()
        run(sys.executable, "-B", "-m", "benchmark.page", built("bench-survey"), cwd=folder)
        assert "uov-V-r2" in (folder / "docs/performance-liboqs.svg").read_text()
