"""The pqov command while another program changes its files, and what a crash of it would leave."""

import os
import subprocess
import time

import pytest

from helpers.cli_support import desk, program
from helpers.harness import need_linux_x86

OVERWRITE = "printf x | dd of=big conv=notrunc status=none"
CHANGES = {
    "overwritten": OVERWRITE,
    "backdated": f"touch -r big time; {OVERWRITE}; touch -r time big",
    "grown": "echo more >>big",
    "shrunk": "truncate -s 1000 big",
    "replaced": "echo other >new; mv new big",
    "removed": "rm big",
    "relinked": "ln -sf m link",
}


def with_fault(fault):
    need_linux_x86()
    return {"command": [program("tests/pqov_with_faults")], "env": {"FAULT": fault}}


@pytest.mark.ci
@pytest.mark.parametrize("change", CHANGES)
def test_message_changes(change):
    """The key takes two reads, as does a signature, so the change comes inside the message."""
    meddling = with_fault(f"read 6 !{CHANGES[change]}")
    for line in ["sign -k k.key -o new.sig link", "verify -p k.pub link"]:
        with desk() as pqov:
            (pqov / "link").symlink_to(pqov.put("big", bytes(1 << 20)))
            pqov("sign", "-k", "k.key", "link")
            done = pqov(*line.split(), status=2, **meddling)
            assert (done.stdout, done.stderr) == ("", "pqov: link: changed while it was being read\n")
            assert not (pqov / "new.sig").exists()


@pytest.mark.ci
def test_small_files_change(pqov):
    for name, call in [("k.pub", 2), ("m.sig", 4)]:
        done = pqov("verify", "-p", "k.pub", "m", status=2, **with_fault(f"read {call} !echo >>{name}"))
        assert done.stderr == f"pqov: {name}: changed while it was being read\n"


def test_unchanging_files_without_a_true_size(pqov):
    need_linux_x86()
    pqov("sign", "-k", "k.key", "-o", "s", "/proc/version")
    pqov("verify", "-p", "k.pub", "-s", "s", "/proc/version")


@pytest.mark.ci
def test_pipe_becomes_a_file(pqov):
    """A pipe needs no --force, and the file that takes its place must not be written instead."""
    os.mkfifo(pqov / "out")
    before = pqov.get("m")
    done = pqov("pubkey", "-k", "k.key", "-o", "out", status=2, **with_fault("open 2 !ln -sf m out"))
    assert "out: changed" in done.stderr and pqov.get("m") == before


@pytest.mark.ci
def test_no_core_dump(pqov):
    """By core(5), only this flag stops a dump that is piped to a program."""
    assert pqov("sign", "-k", "k.key", "-f", "m", **with_fault("read 1 dumpable")).stdout == "dumpable=0\n"


@pytest.mark.ci
@pytest.mark.parametrize(
    "line, rival, proof",
    [
        ("manifest -k k.key -fo S m", "manifest -k k.key -fo S m.sig", "check -p k.pub S"),
        ("keygen -fo k", "keygen -fo k", "sign -k k.key -p k.pub -f m"),
    ],
    ids=["manifest", "keygen"],
)
def test_two_at_once(line, rival, proof, pqov):
    """The first is held up between its two files, for as long as the second would need to write both."""
    pqov(*line.split())
    held = with_fault("rename 3 !touch held; sleep 1")
    with subprocess.Popen(
        [*held["command"], *line.split()], cwd=pqov.folder, env=os.environ | held["env"]
    ) as first:
        while not (pqov / "held").exists():
            assert first.poll() is None
            time.sleep(0.01)
        pqov(*rival.split())
        assert first.wait(60) == 0
    pqov(*proof.split())


@pytest.mark.ci
def test_the_first_signature_comes_from_a_signer(pqov):
    for line in ["sign -k k.key -o new m", "manifest -k k.key -o new m"]:
        pqov.refuses(None, "fault", *line.split(), **with_fault("signer 1 fault"))
