"""The generators as commands: options, repeatability, other people's files, and a project that changes."""

import os
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest

from helpers.harness import ROOT, need, need_linux_x86, run, scratch
from helpers.submission_support import DESCRIBE, NIST, SUPERCOP, contents, copy_checkout, script
from support.cross import AARCH64

GENERATORS = [NIST, SUPERCOP]
SMALL = ("--sets", "Is", "--backends", "ref")


def refusal(name, *arguments, **options):
    message = script(name, *arguments, status=1, **options).stderr
    assert "Traceback" not in message, message
    return message


@pytest.mark.parametrize("name", [*GENERATORS, DESCRIBE])
def test_help_and_unknown_options(name, tmp_path):
    assert "usage:" in script(name, "--help", cwd=tmp_path).stdout
    assert "--frobnicate" in script(name, "--frobnicate", cwd=tmp_path, status=2).stderr
    assert os.listdir(tmp_path) == []


@pytest.mark.parametrize(
    "name, option, message",
    [
        (NIST, "--sets=Is,Iq", "'Iq' is not a set of round 2"),
        (NIST, "--sets=Ip-r3", "'Ip-r3' is not a set of round 2"),
        (NIST, "--round=1", "Choose from: 2, 3"),
        (NIST, "--backends=m4", "'m4' is not a backend"),
        (SUPERCOP, "--sets=Ip", "Ip-r2"),
        (SUPERCOP, "--backends=", "'' is not a backend"),
        (NIST, "--sets Is Ip", "or write ./Ip for a folder"),
        (SUPERCOP, "--sets Is Ip-r3,V-r3", "looks like a value of --sets"),
        (SUPERCOP, "--backends ref avx2", "looks like a value of --backends"),
    ],
)
def test_unknown_name(name, option, message, tmp_path):
    assert message in refusal(name, *option.split(), cwd=tmp_path)
    assert os.listdir(tmp_path) == []


@pytest.mark.ci
def test_relative_paths(tmp_path):
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/cc").write_text('#!/bin/sh\nexec cc "$@"\n')
    (tmp_path / "bin/cc").chmod(0o755)
    script(NIST, "./Ip", *SMALL, cwd=tmp_path, env={"CC": "bin/cc"})
    assert (tmp_path / "Ip/README").is_file()


@pytest.mark.ci
def test_supercop_needs_a_native_compiler(tmp_path):
    need_linux_x86()
    need(AARCH64.gcc)
    # Without its loader, not even a kernel that starts qemu by itself can run the program.
    env = {"CC": f"{AARCH64.gcc} -Wl,--dynamic-linker=/nonexistent"}
    assert "CC must be a compiler for this machine" in refusal(SUPERCOP, *SMALL, cwd=tmp_path, env=env)
    assert os.listdir(tmp_path) == []


@pytest.mark.parametrize("name", GENERATORS)
def test_refuses_other_folders(name, tmp_path):
    (tmp_path / ".notes").write_text("mine")
    assert "did not make it" in refusal(name, tmp_path)
    assert "Not a directory" in refusal(name, tmp_path / ".notes")
    assert contents(tmp_path) == {".notes": b"mine"}


@pytest.mark.ci
@pytest.mark.parametrize("name, other", [(NIST, SUPERCOP), (SUPERCOP, NIST)])
def test_replaces_its_own_tree(name, other, tmp_path):
    first, second = tmp_path / "new/first", tmp_path / "second tree"
    script(name, "new/first", *SMALL, cwd=tmp_path, env={"PYTHONHASHSEED": "1"})
    expected = contents(first)
    assert "did not make it" in refusal(other, first, *SMALL)

    second.mkdir()
    script(name, ".", "--sets", "uov-V-r2", "--backends", "REF", cwd=second)
    (edited, *_) = second.rglob("sign.h")
    mine = {"cover sheet.pdf": b"%PDF", str(edited.relative_to(second)): b"/* Edited. */"}
    for path, content in mine.items():
        (second / path).write_bytes(content)
    env = {"PYTHONHASHSEED": "2", "MAKEFLAGS": "SETS=Is -n", "PARAM": "9", "LC_ALL": "C"}
    assert "second tree.kept-1" in script(name, second, *SMALL, env=env).stderr
    assert contents(second) == expected and contents(tmp_path / "second tree.kept-1") == mine

    script(name, second, *SMALL)
    assert sorted(os.listdir(tmp_path)) == ["new", "second tree", "second tree.kept-1"]
    assert contents(second) == expected


# Writes a second tree over a first, with a failure or a signal at the nth use of a function.
INTERRUPTED = """
import errno, os, pathlib, signal, sys
from submission import command, tree
folder, function, nth, event = sys.argv[1:]
owner = {"rename": os, "write_bytes": pathlib.Path}[function]
real, calls = getattr(owner, function), []

def faulty(*arguments):
    calls.append(arguments)
    if len(calls) == int(nth):
        if event == "full":
            raise OSError(errno.ENOSPC, "No space left")
        os.kill(os.getpid(), signal.SIGTERM)
    return real(*arguments)

tree.Destination(pathlib.Path(folder), "test").write({"a/old": b"1", "b": b"2"})
setattr(owner, function, faulty)
command.run(lambda: tree.Destination(pathlib.Path(folder), "test").write({"a/new": b"3", "c": b"4"}))
"""


@pytest.mark.parametrize(
    "function, nth, event, survivors",
    [
        ("write_bytes", 2, "full", "a/old b"),
        ("write_bytes", 2, "signal", "a/old b"),
        ("rename", 2, "full", "a/old b"),
        ("rename", 5, "full", "a/old b"),
        ("rename", 2, "signal", "a/new c"),
    ],
)
def test_never_half_written(function, nth, event, survivors, tmp_path):
    status = 1 if event == "full" else 128 + signal.SIGTERM
    run(sys.executable, "-c", INTERRUPTED, tmp_path / "tree", function, nth, event, status=status)
    assert os.listdir(tmp_path) == ["tree"]
    assert sorted(contents(tmp_path / "tree")) == [".pqov-manifest", *survivors.split()]
    assert len(os.listdir(tmp_path / "tree")) == 3


# Root may write anywhere, so it gives way to the folder's owner once the imports are done.
AS_OWNER = """
import os, pathlib, sys
from submission import command, tree
folder, *names = sys.argv[1:]
if os.getuid() == 0:
    os.setuid(os.stat(folder).st_uid)
command.run(lambda: tree.Destination(pathlib.Path(folder), "test").write(dict.fromkeys(names, b"1")))
"""


def write_as_user(folder, *names, status=0):
    if os.getuid() == 0:
        for path in (folder.parent, *folder.parent.rglob("*")):
            os.chown(path, 65534, -1)
    return run(sys.executable, "-c", AS_OWNER, folder, *names, status=status).stderr


@pytest.fixture
def parent():
    """Unlike tmp_path, a folder that another user can reach."""
    with scratch() as folder:
        yield folder


@contextmanager
def written_tree(*names):
    with scratch() as folder:
        (folder / "tree").mkdir()
        write_as_user(folder / "tree", *names)
        yield folder / "tree"


@pytest.mark.parametrize("locked", ["b", "b/inner"])
def test_read_only_subfolder(locked):
    """One at the top cannot be moved. One further down can, but cannot be emptied."""
    with written_tree("a/old", "b/inner/old") as top:
        before = contents(top)
        (top / locked).chmod(0o555)
        message = write_as_user(top, "new", status=1 if locked == "b" else 0)
        if locked == "b":
            assert f"cannot move {top.resolve() / locked}: Permission denied" in message
            assert contents(top) == before and len(os.listdir(top)) == 3
            assert os.listdir(top.parent) == ["tree"]
        else:
            assert sorted(os.listdir(top)) == [".pqov-manifest", "new"]
            assert list(contents(top.parent / "tree.kept-1")) == ["b/inner/old"]


def test_read_only_parent(parent):
    top = parent / "tree"
    top.mkdir()
    parent.chmod(0o555)
    for name in ("first", "second"):
        assert write_as_user(top, name) == ""
        assert sorted(os.listdir(top)) == [".pqov-manifest", name]
    (top / "mine").write_text("mine")
    assert "tree/tree.kept-1" in write_as_user(top, "third")
    assert sorted(contents(top)) == [".pqov-manifest", "third", "tree.kept-1/mine"]


def test_keeps_empty_folders():
    with written_tree("a/old", "b/old") as top:
        for name in (".git/refs", "a/mine"):
            (top / name).mkdir(parents=True)
        write_as_user(top, "new")
        kept = top.parent / "tree.kept-1"
        assert {str(path.relative_to(kept)) for path in kept.rglob("*")} == {
            ".git",
            ".git/refs",
            "a",
            "a/mine",
        }


def test_after_a_killed_run(parent):
    (parent / "tree/.pqov-partial-x").mkdir(parents=True)
    assert ".pqov-partial-x belongs to a run" in write_as_user(parent / "tree", "new")
    assert sorted(os.listdir(parent / "tree")) == [".pqov-manifest", ".pqov-partial-x", "new"]


@pytest.mark.ci
def test_stopped_while_working(tmp_path):
    command = [sys.executable, ROOT / SUPERCOP, *SMALL]
    env = os.environ | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen(command, cwd=tmp_path, env=env, stderr=subprocess.PIPE, text=True) as process:
        assert process.stderr.readline() == "Checking that ref links\n"
        process.terminate()
        assert "Traceback" not in process.stderr.read()
    assert process.returncode == 128 + signal.SIGTERM and os.listdir(tmp_path) == []


@pytest.mark.ci
@pytest.mark.parametrize(
    "name, path, message",
    [
        (NIST, "utils/wipe.h", "wipe.h is missing"),
        (NIST, "programs/kat_drbg.c", "kat_drbg.c is missing"),
        (NIST, "LICENSE", "LICENSE is missing"),
        (NIST, "mk/tables.mk", "tables.mk"),
        (NIST, "src/uov/verify.h", "verify.h is missing"),
        (SUPERCOP, "src/uov/ref/kernels.c", "ref does not build"),
    ],
)
def test_missing_file(name, path, message, tmp_path):
    checkout = copy_checkout(tmp_path / "checkout")
    (checkout / path).unlink()
    assert message in refusal(name, *SMALL, checkout=checkout, cwd=tmp_path)
    assert os.listdir(tmp_path) == ["checkout"]


@pytest.mark.ci
def test_takes_only_documents(tmp_path):
    checkout = copy_checkout(tmp_path / "checkout")
    docs = checkout / "docs"
    shutil.rmtree(docs)
    assert "has no documents" in refusal(NIST, *SMALL, checkout=checkout, cwd=tmp_path)

    for name in ("spec/UOV.pdf", "notes.md", "notes.md~", ".hidden.md", "out.kept-1/README.md"):
        (docs / name).parent.mkdir(parents=True, exist_ok=True)
        (docs / name).write_text("Text.")
    assert "notes.md~" in script(NIST, docs / "out", *SMALL, checkout=checkout).stderr
    first = contents(docs / "out")
    assert sorted(contents(docs / "out/Supporting_Documentation/docs")) == ["notes.md", "spec/UOV.pdf"]
    script(NIST, docs / "out", *SMALL, checkout=checkout)
    assert contents(docs / "out") == first


def edit(path, old, new):
    text = path.read_text()
    assert old in text, f"{path.name} no longer has {old}"
    path.write_text(text.replace(old, new, 1))


@pytest.mark.ci
def test_follows_the_project(tmp_path):
    """A new set and a new file reach both trees, and stored checksums are checked on request."""
    checkout = copy_checkout(tmp_path / "checkout")
    edit(checkout / "src/sets.txt", "uov     Is ", "uov IIx 256 96 40 2 2 3 meets - - - - - -\nuov Is ")
    (checkout / "bindings/rust").mkdir(parents=True)
    shutil.copy(ROOT / "bindings/rust/Cargo.toml", checkout / "bindings/rust")
    shutil.copytree(ROOT / "apps/keyfile", checkout / "apps/keyfile", dirs_exist_ok=True)
    shutil.copytree(ROOT / "examples", checkout / "examples")
    run(sys.executable, "-B", "-m", "mk.generate", cwd=checkout)
    edit(checkout / "src/uov/ref/kernels.c", '#include "ref_solve.h"\n', "")
    (checkout / "src/uov/ref/ref_solve.h").rename(checkout / "src/uov/ref/moved.h")
    (checkout / "src/uov/ref/added.c").write_text('/* An added file. */\n#include "moved.h"\n')
    # Only ref, which compiles fastest, is left to compute checksums with.
    edit(checkout / "mk/facts.mk", "\nALL_BACKENDS := ", "\nALL_BACKENDS := ref # ")

    script(NIST, "nist", "--round=3", "--sets=IIx", checkout=checkout, cwd=tmp_path)
    assert " An added file.\n" in (tmp_path / "nist/README").read_text()
    run(
        "make",
        "PROJ=IIx_pkc",
        "CFLAGS=-O1",
        "sign_api-test",
        cwd=tmp_path / "nist/Reference_Implementation",
    )
    assert run(tmp_path / "nist/Reference_Implementation/sign_api-test").stdout.startswith(
        "OV(256,96,40)-pkc "
    )

    edit(checkout / "mk/facts.mk", "\nvariants.IIx := ", "\nvariants.IIx := classic pkc-skc # ")
    progress = script(SUPERCOP, "supercop", "--sets=IIx", checkout=checkout, cwd=tmp_path).stderr
    files = contents(tmp_path / "supercop/crypto_sign/uov2xpkcskc")
    assert b"CRYPTO_PUBLICKEYBYTES %d\n" % (16 + 40 * 40 * 41 // 2) in files["ref/api.h"]
    small, big = (files[name].decode().strip() for name in ("checksumsmall", "checksumbig"))
    row = f"OV(256,96,40)-pkc-skc\t{small}\t{big}\n"
    assert row in progress

    (checkout / "submission/supercop_checksums.tsv").write_text(row.replace(big, small))
    message = refusal(
        SUPERCOP, "supercop", "--sets=IIx", "--recompute-checksums", checkout=checkout, cwd=tmp_path
    )
    assert "differ" in message and row in message
    assert contents(tmp_path / "supercop/crypto_sign/uov2xpkcskc") == files
