"""The pqov command's output files: their modes, and that they appear whole or not at all."""

import os
import signal
import subprocess
import sys

import pytest

from helpers.cli_support import INTERRUPTIBLE, program
from helpers.harness import need_linux, need_linux_x86


def under(setting):
    return ["sh", "-c", f'{setting}; exec "$0" "$@"', program()]


def mode(path):
    return path.stat().st_mode & 0o777


def test_modes(pqov):
    pqov("keygen", "-o", "a", command=under("umask 0"))
    assert (mode(pqov / "a.key"), mode(pqov / "a.pub")) == (0o600, 0o666)
    (pqov / "a.key").chmod(0o644)
    pqov("keygen", "-fo", "a", command=under("umask 027"))
    assert (mode(pqov / "a.key"), mode(pqov / "a.pub")) == (0o600, 0o640)
    pqov("convert", "--format", "hex", "-o", "named", "a.key", command=under("umask 0"))
    pqov("convert", "-o", "-", "a.key", command=under("umask 0; exec >redirected"))
    assert mode(pqov / "named") == mode(pqov / "redirected") == 0o600


def test_nothing_is_overwritten(pqov):
    pqov.refuses("m.sig", "--force", "sign", "-k", "k.key", "m")
    pqov.refuses("k.key", "--force", "keygen", "-o", "k")
    pqov.refuses(pqov.put("half.pub", "x"), "--force", "keygen", "-o", "half")
    pqov.refuses("k.pub", "--force", "pubkey", "-k", "k.key", "-o", "k.pub")
    pqov.refuses("k.key", "--force", "convert", "-o", "k.key", "k.key")
    (pqov / "link.key").symlink_to("nowhere")
    pqov.refuses("link.key", "--force", "keygen", "-o", "link")

    for victim in ["./m", "./k.key"]:
        pqov.refuses(victim, "also an input", "sign", "-k", "k.key", "-fo", victim, "m")
    pqov.refuses("k.key", "also an input", "pubkey", "-k", "k.key", "-fo", "k.key")
    (pqov / "folder.key").mkdir()
    pqov.refuses("folder.key", "directory", "keygen", "-fo", "folder")
    pqov.refuses("no/a.key", "No such file", "keygen", "-o", "no/a")
    os.mkfifo(pqov / "fifo.key")
    pqov.refuses("fifo.key", "pipe", "keygen", "-fo", "fifo")

    old = pqov.get("m.sig")
    pqov("sign", "-k", "k.key", "--force", "m")
    assert pqov.get("m.sig") != old


def test_inputs_survive_force(pqov):
    for name in ["pw", "a.key", "b.pub"]:
        pqov.put(name, "hush\n")
    for victim, line in [
        ("pw", "pubkey -k k.key --passphrase-file pw -fo pw"),
        ("./pw", "convert k.key --passphrase-file pw -fo ./pw"),
        ("pw", "convert k.key --new-passphrase-file pw -fo pw"),
        ("a.key", "keygen --passphrase-file a.key -fo a"),
        ("b.pub", "keygen --passphrase-file b.pub -fo b"),
        ("m.sig", "sign -f -k k.key --passphrase-file m.sig m"),
        ("m.sig", f"sign -f -k k.key ../{pqov.folder.name}/m.sig pw k.pub m"),
    ]:
        pqov.refuses(victim, "also an input", *line.split())


def test_no_room(pqov):
    pqov.refuses("a.pub", "too large", "keygen", "-o", "a", command=under("ulimit -f 8"))
    pqov.refuses("m.sig", "too large", "sign", "-k", "k.key", "-f", "m", command=under("ulimit -f 0"))
    # The compact public key fits, and the expanded secret key does not.
    keygen = ["keygen", "-a", "uov-Is-pkc", "-fo", "k"]
    pqov.refuses("k.key", "too large", *keygen, command=under("ulimit -f 300"))
    for line in ["pubkey -k k.key", "verify -p k.pub m", "list"]:
        pqov.refuses("standard output", "", *line.split(), command=under("ulimit -f 0; exec >>m.sig"))


@pytest.mark.ci
def test_failing_system_calls(pqov):
    need_linux_x86()
    faulty = [program("tests/pqov_with_faults")]
    for name, fault in [
        ("k.pub", "fsync 1 full"),
        ("k.key", "fsync 2 full"),
        ("k.pub", "rename 1 full"),
        ("k.pub", "rename 2 full"),
        ("k.key", "rename 3 full"),
    ]:
        pqov.refuses(name, "No space", "keygen", "-fo", "k", command=faulty, env={"FAULT": fault})

    before = pqov.contents()
    done = pqov("keygen", "-o", "a", command=faulty, env={"FAULT": "fsync 2 race"}, status=2)
    assert "a.key: already exists" in done.stderr and pqov.contents() == before | {"a.key": b"rival"}

    # An interrupt waits for the pair, and a file system without hard links is no obstacle.
    for fault, status in [
        ("fsync 1 interrupt", -signal.SIGINT),
        ("link 2 interrupt", -signal.SIGINT),
        ("link 0 unsupported", 0),
    ]:
        for name in ["a.key", "a.pub"]:
            (pqov / name).unlink(missing_ok=True)
        pqov("keygen", "-o", "a", command=[*INTERRUPTIBLE, *faulty], env={"FAULT": fault}, status=status)
        assert set(pqov.contents()) == {*before, "a.key", "a.pub"}
        assert pqov("pubkey", "-k", "a.key").stdout.encode() == pqov.get("a.pub")


@pytest.mark.ci
@pytest.mark.parametrize("count, flush", [(3, "fsync"), (40, "syncfs")])
def test_signatures_are_flushed_before_they_appear(count, flush, pqov):
    need_linux_x86()
    faulty = [program("tests/pqov_with_faults")]
    names = [pqov.put(f"f{i}", str(i)) for i in range(count)]
    before = pqov.contents()
    sign = ["sign", "-k", "k.key", *names]
    done = pqov(*sign, command=faulty, env={"FAULT": f"{flush} 0 full"}, status=2)
    assert done.stderr.count("No space") == count and pqov.contents() == before

    # One file's failure is not another's.
    done = pqov(*sign, "missing", command=faulty, env={"FAULT": "link 2 !touch f1.sig"}, status=2)
    assert "f1.sig: already exists" in done.stderr and pqov.get("f1.sig") == b""
    assert set(pqov.contents()) == {*before, *(f"{name}.sig" for name in names)}
    pqov("verify", "-p", "k.pub", names[0], *names[2:])


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_interrupted_while_reading(name, pqov):
    before = pqov.contents()
    words = [*INTERRUPTIBLE, program(), "sign", "-k", "k.key", "-fo", "m.sig", "-"]
    with subprocess.Popen(words, cwd=pqov.folder, stdin=subprocess.PIPE, bufsize=0) as process:
        process.stdin.write(bytes(4 << 20))
        process.send_signal(signal.Signals[name])
        assert process.wait(60) == -signal.Signals[name]
    assert pqov.contents() == before


@pytest.mark.parametrize("name", ["/dev/fd/3", "/dev/stdout", "/proc/self/fd/3"])
def test_descriptors(name, pqov):
    """What the shell has opened is written where the shell left it."""
    if name.startswith("/proc"):
        need_linux()
    fd = 1 if name == "/dev/stdout" else 3
    public = pqov.get("k.pub")
    pubkey = ["pubkey", "-k", "k.key", "-o", name]
    pqov(*pubkey, command=under(f"exec {fd}>out"))
    assert pqov.get("out") == public
    pqov(*pubkey, "--force", command=under(f"exec {fd}>>out"))
    assert pqov.get("out") == 2 * public
    pqov(*pubkey, command=under(f"exec {fd}>out; echo first >&{fd}"))
    assert pqov.get("out") == b"first\n" + public
    pqov("sign", "-k", "k.key", "-o", name, "m", command=under(f"exec {fd}>s"))
    pqov("verify", "-p", "k.pub", "-s", "s", "m")
    pqov("convert", "-o", name, "k.key", command=under(f"umask 0; exec {fd}>secret"))
    assert pqov.get("secret") == pqov.get("k.key") and mode(pqov / "secret") == 0o600

    for setting in [f"exec {fd}<out", f"exec {fd}>&-"]:
        pqov.refuses(name, "not open for writing", *pubkey, command=under(setting))
    for setting in [f"exec {fd}<>k.key", f"exec {fd}>>m"]:
        pqov.refuses(name, "also an input", "sign", "-k", "k.key", "-o", name, "m", command=under(setting))
    if fd == 3:
        assert pqov(*pubkey, command=under("exec 3>&1")).stdout.encode() == public
        pqov.refuses(name, "pipe", "convert", "-o", name, "k.key", command=under("exec 3>&1"))


def test_pipes_that_were_left_non_blocking(pqov):
    """With a slow neighbour, and more output than a pipe holds."""
    unblock = "import os, sys; os.set_blocking(0, False); os.set_blocking(1, False);"
    start = [sys.executable, "-c", unblock + "os.execv(sys.argv[1], sys.argv[1:])", program()]
    pubkey = ["pubkey", "-k", "k.key", "--format", "hex"]
    expected = pqov(*pubkey).stdout
    assert len(expected) > 1 << 16
    assert pqov(*pubkey, command=["sh", "-c", '"$@" | (sleep 0.5; cat)', "sh", *start]).stdout == expected
    slow_writer = ["sh", "-c", '(sleep 0.5; cat m) | "$@"', "sh", *start]
    pqov("verify", "-p", "k.pub", "-s", "m.sig", "-", command=slow_writer)
