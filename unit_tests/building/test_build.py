"""The Makefile as its users drive it, in a copy of the sources."""

import re
import time

import pytest

from helpers.harness import BACKENDS, ROOT, assert_ran, checkout, instance_program, make, need_backend, run


@pytest.mark.parametrize(
    "variables, choices",
    [
        ("PARAM=2", "1 3 4 5"),
        ("PARAM=", "1 3 4 5"),
        ("ROUND=1", "2 3"),
        ("VARIANT=7", "1 2 3 4 5 6"),
        ("PROJ=avx", "avx2"),
        ("PROJ=" + ("avx2" if "neon" in BACKENDS else "neon"), "ref"),
        ("AES=fast", "openssl aesni vaes512 armv8 bitsliced"),
        ("SHAKE=sha2", "openssl builtin"),
        ("VARIANT=5 AES=openssl", "bitsliced"),
        ("PKG_CONFIG=false SHAKE=openssl", "builtin"),
    ],
)
def test_refuses(variables, choices):
    message = make("-n", *variables.split(), status=2).stderr
    assert f"{variables.split()[-1]} is not valid" in message
    assert choices in message.partition("Choose from:")[2]


def test_help_names_the_variables():
    output = make("help").stdout
    for word in ("PARAM", "ROUND", "VARIANT", "PROJ", "AES", "SHAKE", "make demo", "make test"):
        assert word in output


def test_rebuilds_what_changed():
    with checkout() as folder:

        def build(*variables):
            """What was compiled, and what make said on standard error."""
            done = run("make", "-j4", "V=1", "CFLAGS=-O1", "SHAKE=builtin", *variables, cwd=folder)
            return set(re.findall(r" -c \S*/(\w+\.c) ", done.stdout)), done.stderr

        def instance():
            return run(folder / "sign_api-test").stdout.split()[0]

        compiled, warning = build("PARAM=3")
        assert "kernels.c" in compiled and instance() == "OV(256,112,44)-classic"
        assert warning.count("\n") == 1 and "weakened" in warning and "ROUND=3" in warning
        assert not (folder / "PQCgenKAT_sign").exists()

        compiled, warning = build("PARAM=3", "ROUND=3", "VARIANT=2", "KAT=1")
        assert warning == "" and instance() == "OV(256,119,45)-pkc"
        build("PARAM=3")
        assert instance() == "OV(256,112,44)-classic"
        assert run(folder / "PQCgenKAT_sign", 1, cwd=folder).stdout.startswith("OV(256,112,44)-classic")
        assert build("PARAM=3")[0] == set()

        time.sleep(1)  # make 3.81 sees whole seconds only
        (folder / "src/ref/gf_words.h").touch()
        assert build("PARAM=3", f"BUILD={folder}/build")[0] == {"kernels.c"}
        assert {"kernels.c", "cpu.c", "nist_api.c"} <= build("PARAM=3", "CFLAGS=-O0")[0]


def test_builds_by_hand(tmp_path):
    sources = [*ROOT.glob("src/*.c"), *ROOT.glob("src/ref/*.c"), *ROOT.glob("utils/*.c")]
    sources += ["programs/sign_api-test.c", "programs/system_randombytes.c"]
    options = [
        "-O1",
        "-D_OV16_160_64",
        "-D_OV_PKC_SKC",
        "-D_4ROUND_AES_",
        "-Isrc",
        "-Isrc/ref",
        "-Iutils",
    ]
    run("cc", *options, *sources, "-o", tmp_path / "test")
    assert run(tmp_path / "test").stdout.startswith("OV(16,160,64)-pkc-skc")


@pytest.mark.parametrize("backend", BACKENDS)
def test_programs(backend):
    need_backend(backend)
    variables = ["PARAM=1", "VARIANT=2", f"PROJ={backend}"]
    assert_ran(run(instance_program("sign_api-test", *variables)).stdout, backend=backend)
    if backend != "ref":
        assert_ran(run(instance_program("sign_api-benchmark", *variables)).stdout, backend=backend)
        output = run(instance_program("rec-sign-benchmark", *variables)).stdout
        rows = re.findall(r"\d+ /\d+ \((\d+), (\d+), (\d+)\)", output)
        assert len(rows) >= 3 and all(int(a) <= int(b) <= int(c) for a, b, c in rows)
