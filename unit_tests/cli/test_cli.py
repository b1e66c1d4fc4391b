"""The pqov command in ordinary use, and its help, manual page and completion."""

import base64
import hashlib
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from helpers.cli_support import desk, program, stored
from helpers.doc_commands import blocks
from helpers.harness import (
    BACKENDS,
    CI,
    QUICK,
    ROOT,
    SETS,
    SNOVA_ALGORITHMS,
    VARIANTS,
    need,
    need_linux_x86,
    run,
    runnable,
    tiered,
)

COMMANDS = ["keygen", "sign", "verify", "manifest", "check", "pubkey", "convert", "info", "list", "speed"]


def test_sign_and_verify(pqov):
    assert pqov("keygen", "-o", "a").stderr == ""
    assert pqov.info("a.pub")["algorithm"] == "uov-Is-pkc-skc"
    files = [pqov.put("empty", ""), pqov.put("text", "a\n"), pqov.put("long", os.urandom(300_000))]
    done = pqov("sign", "-k", "a.key", *files)
    assert done.stdout + done.stderr == "" and len(pqov.get("empty.sig")) == 96
    assert pqov("verify", "-p", "a.pub", *files).stdout == "empty: OK\ntext: OK\nlong: OK\n"

    # The signed file is never normalised, and one failure does not stop the rest.
    for changed in ["a\r\n", "a", "\ufeffa\n"]:
        pqov.put("text", changed)
        done = pqov("verify", "-p", "a.pub", *files, status=1)
        assert (done.stdout, done.stderr) == (
            "empty: OK\nlong: OK\n",
            "pqov: text: the signature is not valid\n",
        )
    assert pqov("verify", "-p", "a.pub", "missing", *files, status=2).stdout == "empty: OK\nlong: OK\n"
    pqov("sign", "-k", "a.key", "missing", pqov.put("late", "x"), status=2)
    pqov("verify", "-p", "a.pub", "late")


def test_pipes(pqov):
    for message in [b"", os.urandom(300_000)]:
        raw = pqov("sign", "-k", "k.key", "-", input=message, text=False).stdout
        armored = pqov("sign", "-k", "k.key", "--armor", "-", input=message, text=False).stdout
        assert len(raw) == len(base64.b64decode(armored.rstrip(b"\n"), validate=True)) == 128
        pqov("verify", "-p", "k.pub", "-s", pqov.put("s", raw), "-", input=message, text=False)
        pqov("verify", "-p", "k.pub", "-s", "-", pqov.put("copy", message), input=armored, text=False)
    pqov("verify", "-p", "-", "m", input=pqov.get("k.pub"), text=False)


def test_standard_input_by_other_names(pqov):
    """A second reader would find it drained, and take that for an empty message."""
    pqov("sign", "-k", "k.key", pqov.put("empty", ""))
    (pqov / "link").symlink_to("/dev/stdin")
    public = pqov.get("k.pub").decode()
    for line in [
        "sign -k k.key --passphrase-file /dev/stdin -o s -",
        "verify -p /dev/stdin -s empty.sig -",
        "verify -p - -s empty.sig /dev/fd/0",
        "verify -p link -s empty.sig link",
    ]:
        pqov.refuses("standard input", "only once", *line.split(), input=public)
    assert pqov("verify", "-p", "/dev/stdin", "m", input=public).stdout == "m: OK\n"
    # A regular file is not drained for those who open it by its own name.
    pqov("-c", '"$0" sign -k k.key -o s - <k.key', program(), command=["sh"])
    pqov("verify", "-p", "k.pub", "-s", "s", "k.key")


@pytest.mark.parametrize("set_name", tiered(SETS, lambda set_name: QUICK if set_name == "Ip-r3" else CI))
def test_variants(set_name, pqov):
    """One key in every variant and format signs for, and is verified by, every other."""
    warning = pqov("keygen", "-a", f"uov-{set_name}-pkc-skc", "-o", "a").stderr
    assert ("weakened" in warning) == ("weakened" in pqov.info("a.key")["standing"]) == ("r2" in set_name)
    for variant in VARIANTS:
        name = f"uov-{set_name}-{variant}"
        for kind in ["key", "pub"]:
            pqov("convert", "--variant", variant, "-fo", f"b.{kind}", f"a.{kind}")
            pqov("convert", "--format", "raw", "-fo", f"raw.{kind}", f"b.{kind}")
        assert pqov("pubkey", "-k", "b.key").stdout.encode() == pqov.get("b.pub")
        info = pqov.info("b.key")
        assert info["algorithm"] == name
        assert info["fingerprint"] == hashlib.shake_256(pqov.get("raw.pub")).hexdigest(32)
        assert info["secret key"] == f"{len(pqov.get('raw.key'))} bytes"
        pqov("sign", "-a", name, "-k", "raw.key", "-p", "b.pub", "-f", "m")
        pqov("verify", "-p", "a.pub", "m")
        pqov("verify", "-a", name, "-p", "raw.pub", "m")
        pqov("convert", "--variant", "pkc-skc", "-fo", "b.key", "b.key")
        assert pqov.get("b.key") == pqov.get("a.key")


@pytest.mark.ci
def test_passphrases(pqov):
    need("openssl")
    first, second = {"P": "pässword \U0001f511"}, {"P": "other"}
    pqov("keygen", "-o", "a", "--passphrase-env", "P", env=first)
    assert pqov.get("a.key").startswith(b"-----BEGIN ENCRYPTED PRIVATE KEY-----")
    listing = run("openssl", "asn1parse", "-in", pqov / "a.key").stdout
    assert all(word in listing for word in ["PBKDF2", "hmacWithSHA256", "aes-256-cbc", f":{600000:06X}"])

    pqov.put("utf16", f"{first['P']}\r\n".encode("utf-16"))
    pqov("sign", "-k", "a.key", "--passphrase-file", "utf16", "-f", "m")
    pqov("verify", "-p", "a.pub", "m")
    pqov.refuses("a.key", "wrong passphrase", "info", "a.key", "--passphrase-env", "P", env=second)
    for text, cause in [(f"{first['P']} \n", "ends in white space"), (f"\n{first['P']}\n", "is empty")]:
        pqov.refuses("a.key", cause, "info", "a.key", "--passphrase-file", pqov.put("untidy", text))
    pqov.refuses("a.key", "no terminal", "sign", "-k", "a.key", "-", input=first["P"])
    pqov.refuses("a.key", "not set", "info", "a.key", "--passphrase-env", "NOT_SET_ANYWHERE")
    pqov.refuses("b.key", "empty", "keygen", "-o", "b", "--passphrase-env", "P", env={"P": ""})
    pqov.refuses("bin", "not text", "keygen", "-o", "b", "--passphrase-file", pqov.put("bin", b"x\n\0\1"))
    pqov.refuses("--passphrase", "never an argument", "keygen", "-o", "b", "--passphrase=secret")

    # A key loses its protection only when asked to.
    opened = ["convert", "a.key", "--passphrase-file", "utf16", "-fo", "b.key"]
    pqov.refuses("a.key", "--decrypt", *opened, "--format", "hex")
    pqov(*opened, "--format", "der")
    assert "encrypted" in pqov.info("b.key", "--passphrase-env", "P", env=first)["format"]
    pqov(*opened, "--new-passphrase-env", "P", env=second)
    pqov("convert", "b.key", "--passphrase-env", "P", "--decrypt", "-o", "plain.key", env=second)
    assert pqov("pubkey", "-k", "plain.key").stdout.encode() == pqov.get("a.pub")
    pqov("convert", "plain.key", "--passphrase-env", "P", "-fo", "b.key", env=second)
    assert b"ENCRYPTED" in pqov.get("b.key")


@pytest.mark.ci
def test_binary_passphrase_files(pqov):
    """Cut at its first line end, such a file would leave a passphrase of a few bytes."""
    # Ill-formed by RFC 3629: a stray byte, a cut sequence, an overlong one, a surrogate, and U+110000.
    for tail in [b"\x9c", b"\xe2\x82", b"\xc0\xaf", b"\xed\xa0\x80", b"\xf4\x90\x80\x80"]:
        pqov.put("bin", b"x\ry" + tail)
        for line in [
            "keygen -o b --passphrase-file bin",
            "convert -o b k.key --passphrase-file bin",
            "convert -o b k.key --new-passphrase-file bin",
        ]:
            pqov.refuses("bin", "not text", *line.split())

    for encoding in ["utf-8-sig", "utf-16"]:
        text = pqov.put("text", "é\U0001f511\r\nmore\r\n".encode(encoding))
        pqov("convert", "-fo", "b", "k.key", "--new-passphrase-file", text)
        assert "encrypted" in pqov.info("b", "--passphrase-env", "P", env={"P": "é\U0001f511"})["format"]

    # A key that already has such a passphrase still opens.
    pqov.put("bin", b"\x9cx\n\xff")
    pqov("convert", "-o", "old", "k.key", "--passphrase-env", "P", env={"P": os.fsdecode(b"\x9cx")})
    pqov("sign", "-k", "old", "-p", "k.pub", "--passphrase-file", "bin", "-f", "m")


@pytest.mark.ci
def test_hint_names_the_missing_option(pqov):
    first, new = "--passphrase-file or --passphrase-env", "--new-passphrase-file or --new-passphrase-env"
    pqov.put("e.key", stored("encrypted.key.pem"))
    renew = ["convert", "--encrypt", "-o", "b", "e.key"]
    pqov.refuses("e.key", first, *renew)
    pqov.refuses("b", new, *renew, "--passphrase-file", pqov.put("pw", stored("passphrase.txt")))
    pqov.refuses("b.key", first, "keygen", "--encrypt", "-o", "b")


def test_odd_names(pqov):
    name = os.fsdecode("é\x1b[2J\n\\\x9b\u202e".encode())
    shown = r"é\x1b[2J\n\\\xc2\x9b\xe2\x80\xae"
    pqov.refuses(shown, "No such file", "sign", "-k", "k.key", name)
    pqov.refuses(r"\xff", "No such file", "info", os.fsdecode(b"\xff"))
    pqov("sign", "-k", "k.key", "--", pqov.put(name, "x"), pqov.put("-f", "y"), pqov.put("n" * 251, "z"))
    assert pqov("verify", "-p", "k.pub", "--", name, "-f").stdout == f"{shown}: OK\n-f: OK\n"
    assert pqov.info(pqov.put(name, stored("oqs.pub.der")))["file"] == shown


def test_usage_errors(pqov):
    for name, cause, line in [
        ("frob", "unknown command", "frob"),
        ("-x", "unknown option", "sign -k k.key -xf m"),
        ("--frob", "unknown option", "list --frob"),
        (None, "--decrypt cannot be abbreviated", "convert --d -o b k.key"),
        (None, "--output cannot be abbreviated", "convert k.pub --out b"),
        (None, "--format cannot be abbreviated", "convert --form=hex k.pub"),
        (None, "takes no --armor", "verify --armor"),
        (None, "needs a value", "sign m -k"),
        (None, "twice", "sign -k k.key -k k.key m"),
        (None, "-o is missing", "keygen"),
        (None, "no file", "verify -p k.pub"),
        ("extra", "unexpected", "keygen -o a extra"),
        (None, "one file", "sign -k k.key -o s m m.sig"),
        (None, "exclude", "convert --encrypt --decrypt k.key"),
        ("standard input", "only once", "sign -k - -"),
        ("standard input", "-s", "verify -p k.pub -"),
        ("uov-Ip", "uov-Ip-r3-classic.*uov-Ip-r2-classic", "keygen -a uov-Ip -o a"),
        ("rsa", "unknown algorithm", "keygen -a rsa -o a"),
        ("jpeg", "pem", "convert --format jpeg k.pub"),
        ("tiny", "unknown variant", "convert --variant tiny k.pub"),
        ("--force", "unknown option", "sign --force=yes"),
        (None, "no OID", "convert --format raw --oid oqs k.pub"),
        (None, "no OID", "pubkey --format hex --oid oqs -k k.key"),
        ("k.key", "-o", "convert k.key"),
        ("k.pub", "not encrypted", "convert --encrypt k.pub"),
    ]:
        pqov.refuses(name, cause, *line.split())
    # A value may look like an abbreviation.
    pqov("convert", "k.pub", "--output", "--d", "--format=pem")
    assert pqov.get("--d") == pqov.get("k.pub")
    pqov("convert", "--variant", "classic", "-o", "wide.pub", "k.pub")
    pqov.refuses("wide.pub", "cannot be made compact", "convert", "--variant", "pkc", "wide.pub")


def test_descriptions(pqov):
    rows = [line.split() for line in pqov("list").stdout.splitlines()[1:]]
    assert {row[0] for row in rows} == {f"uov-{s}-{v}" for s in SETS for v in VARIANTS} | set(
        SNOVA_ALGORITHMS
    )
    assert ["uov-Is-pkc-skc", "1", "66576", "32", "96", "meets", "(default)"] in rows
    assert ["uov-V-r2-classic", "5", "2869440", "2436704", "260", "weakened"] in rows
    for backend in filter(runnable, BACKENDS):
        assert f"(backend {backend})" in pqov("--version", env={"PQOV_BACKEND": backend}).stdout
    name, *times = pqov("speed", "-a", "uov-Is-pkc").stdout.splitlines()[-1].split()
    assert name == "uov-Is-pkc" and len(list(map(float, times))) == 5


@pytest.mark.ci
@pytest.mark.parametrize("algorithm", ["Is-pkc-skc", "Is-classic", "V-r3-pkc-skc"])
def test_memory(algorithm, pqov):
    """A last file that is a pipe keeps the process alive while its peak is read."""
    need_linux_x86()
    pqov("keygen", "-a", f"uov-{algorithm}", "-o", "a")
    with open(pqov / "big", "wb") as big:
        big.truncate(64 << 20)
    os.mkfifo(pqov / "fifo")
    for line in ["sign -k a.key big fifo", "verify -p a.pub big fifo"]:
        words = [program(), *line.split()]
        with subprocess.Popen(words, cwd=pqov.folder, stdout=subprocess.DEVNULL) as process:
            opener = ["sh", "-c", 'exec >fifo; head -c 67108864 /dev/zero; cat "$0" >&2']
            status = run(*opener, f"/proc/{process.pid}/status", cwd=pqov.folder, timeout=120).stderr
        assert process.returncode == 0
        assert int(re.search(r"VmHWM:\s*(\d+) kB", status)[1]) < 16 << 10, status
    pqov("verify", "-p", "a.pub", "-s", "fifo.sig", "big")


def run_script(pqov, script, files=True):
    """Runs shell lines where the files that the examples speak of exist."""
    if files:
        (pqov / "src").mkdir()
        for name in ["report.pdf", "data.csv", "src/a.c", "secret.txt"]:
            pqov.put(name, name)
    path = f"{Path(program()).parent}{os.pathsep}{os.environ['PATH']}"
    need("bash")
    pqov("-ec", script, command=["bash"], env={"PATH": path})


@pytest.mark.ci
def test_examples():
    need("openssl")
    need("sha512sum")
    with desk() as pqov:
        lines = [
            line for c in COMMANDS for line in pqov(c, "--help").stdout.split("Examples:")[1].split("\n")
        ]
        run_script(pqov, "\n".join(lines).replace("--encrypt", "--passphrase-file secret.txt"))
    with desk() as pqov:
        run_script(pqov, pqov("--help").stdout.split("Examples:")[1].split("\n\n")[0])
    with desk() as pqov:
        # The page makes its own files.
        # test_cli_ml_dsa.py runs the one that needs a newer OpenSSL.
        examples = [block.text for block in blocks("docs/cli.md", "sh") if "ML-DSA" not in block.text]
        run_script(pqov, "".join(examples), files=False)
    with desk() as pqov:
        first, rest = blocks("README.md", "sh", "Signing a release in CI")[0].text.split("\n", 1)
        run_script(pqov, f'{first}\nexport RELEASE_KEY="$(cat release.key)"\nmv src dist\n{rest}')


@pytest.mark.ci
def test_manuals_follow_the_help():
    need("groff")
    run(sys.executable, "-B", ROOT / "apps/cli/manuals.py", "--check", program())
    page = run("groff", "-man", "-ww", "-Tascii", "-P-cbou", "-rHY=0", ROOT / "apps/packaging/pqov.1.in")
    assert page.stderr == ""
    with desk() as pqov:
        options = set(re.findall(r"--[a-z-]+", "".join(pqov("help", c).stdout for c in COMMANDS)))
    for text in [page.stdout, (ROOT / "docs/cli.md").read_text()]:
        assert set(re.findall(r"--[a-z][a-z-]+", text)) == options | {"--version"}


@pytest.mark.ci
def test_completion():
    need("bash")
    script = '. "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _pqov "$1"; echo "${COMPREPLY[@]}"'

    def offered(*words):
        return run("bash", "-c", script, ROOT / "apps/packaging/pqov.bash", program(), *words).stdout.split()

    assert offered("") == [*COMMANDS, "--help", "--version"]
    assert offered("info", "--") == [
        "--algorithm",
        "--passphrase-file",
        "--passphrase-env",
        "--json",
        "--help",
    ]
    assert offered("check", "--require", "") == ["all"]
    assert offered("sign", "--ar") == ["--armor"]
    assert offered("keygen", "-a", "uov-Is-p") == ["uov-Is-pkc", "uov-Is-pkc-skc"]
    assert offered("convert", "--format", "=", "d") == ["der"]
    assert offered("convert", "--variant", "") == ["aes", "classic", "pkc", "pkc-skc", "shake"]
    assert len(offered("keygen", "-a", "")) == 21 + 26
    assert offered("sign", "-k", "") == []
