"""Fingerprints, variants, messages in pieces, armor, files by path, and python -m pqov."""

import base64
import copy
import hashlib
import os
import resource
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pqov
import pytest

from helpers.cli_support import INTERRUPTIBLE, STORED, stored
from helpers.harness import run

MODULE = [sys.executable, "-m", "pqov"]


def test_the_default_is_the_commands(command, tmp_path):
    command("keygen", "-o", "k")
    assert pqov.SecretKey.load(tmp_path / "k.key").algorithm == pqov.DEFAULT_ALGORITHM
    assert pqov.SecretKey.generate().algorithm == pqov.DEFAULT_ALGORITHM


@pytest.mark.parametrize("algorithm", ["uov-Is-classic", "snova-I-K"])
def test_fingerprint(command, tmp_path, algorithm):
    public = pqov.SecretKey.generate(algorithm).public_key()
    public.save(tmp_path / "k.pub")
    assert public.fingerprint() == hashlib.shake_256(public.public_bytes_raw()).digest(32)
    assert public.fingerprint().hex() in command("info", "k.pub").stdout


def test_variants_are_what_the_seed_gives():
    keys = {v: pqov.SecretKey.from_seed(f"uov-Ip-r3-{v}", bytes(32)) for v in ("classic", "pkc", "pkc-skc")}
    for old, key in keys.items():
        for new, expected in keys.items():
            converted = key.convert(new)
            assert (converted.algorithm, converted.secret_bytes_raw()) == (
                expected.algorithm,
                expected.secret_bytes_raw(),
            )
            if old == "classic" != new:
                with pytest.raises(ValueError, match="cannot be made compact"):
                    key.public_key().convert(new)
            else:
                assert key.public_key().convert(new) == expected.public_key()
    for variant in "aes", "", "pkc" * 50:
        with pytest.raises(ValueError, match="unknown variant"):
            keys["pkc"].convert(variant)
    with pytest.raises(ValueError, match="only within"):
        pqov.SecretKey.generate("snova-I-K").convert("aes")


def test_message_in_pieces(key):
    public, message = key.public_key(), pqov.Message(b"one ")
    message.update(memoryview(b"two"))
    public.verify(key.sign(message), b"one two")
    signature = key.sign(b"one two")
    public.verify(signature, message)
    message.update(b"!")
    with pytest.raises(pqov.InvalidSignature):
        public.verify(signature, message)
    for wrong in lambda: message.update("text"), lambda: copy.copy(message):
        with pytest.raises(TypeError):
            wrong()


def test_threads_share_a_message(key):
    message, piece = pqov.Message(), bytes(100_001)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(message.update, [piece] * 100))
    key.public_key().verify(key.sign(message), piece * 100)


def test_armor():
    public = pqov.PublicKey.load(STORED / "bouncy-castle.pub.pem")
    armored = stored("signature.base64")
    raw = base64.b64decode(armored)
    assert pqov.armor(raw) == armored
    text = armored.decode().replace("\n", "\r\n")
    saved = [text.encode("utf-16"), f" {text[:64]}\n {text[64:]}\n\n".encode("utf-8-sig")]
    for form in raw, armored, armored.rstrip(b"=\n"), raw.hex().encode(), *saved:
        assert public.load_signature(form) == raw
    public.verify(raw, stored("message.txt"))
    with pytest.raises(pqov.InvalidSignature):
        public.verify(armored, stored("message.txt"))
    with pytest.raises(ValueError, match="128"):
        public.load_signature(armored[4:])


def test_saving_and_loading(command, tmp_path, key):
    secret, public = tmp_path / "k.key", tmp_path / "k.pub"
    key.save(str(secret), "sésame".encode(), seed_only=True)
    key.public_key().save(public)
    command("pubkey", "-k", secret, "--passphrase-env", "PASSPHRASE", "-o", "theirs")
    assert public.read_bytes() == (tmp_path / "theirs").read_bytes()
    assert (
        secret.stat().st_mode & 0o777 == 0o600
        and public.stat().st_mode == (tmp_path / "theirs").stat().st_mode
    )
    assert pqov.SecretKey.load(secret, "sésame".encode()).public_key() == pqov.PublicKey.load(str(public))

    with pytest.raises(FileExistsError):
        key.save(public)
    public.chmod(0o644)
    key.save(public, overwrite=True)
    assert public.stat().st_mode & 0o777 == 0o600
    assert pqov.SecretKey.load(public).secret_bytes_raw() == key.secret_bytes_raw()
    assert sorted(os.listdir(tmp_path)) == ["k.key", "k.pub", "theirs"]
    with pytest.raises(ValueError, match="32 MiB"):
        pqov.PublicKey.load("/dev/zero")
    with pytest.raises(TypeError):
        pqov.PublicKey.load(0)


def test_a_failed_save_changes_nothing(tmp_path, key):
    (tmp_path / "old").write_text("kept")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, limits[1]))
    try:
        for name, overwrite in ("new", False), ("old", True):
            with pytest.raises(OSError, match="too large"):
                key.save(tmp_path / name, overwrite=overwrite)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"old": "kept"}


def test_only_a_regular_file_is_replaced(tmp_path, key):
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "folder").mkdir()
    (tmp_path / "file").write_text("kept")
    (tmp_path / "link").symlink_to("file")
    before = {path: path.lstat().st_mode for path in tmp_path.iterdir()}
    for name in "pipe", "folder", "link":
        with pytest.raises(FileExistsError, match=f"Not a regular file.*{name}'$"):
            key.save(tmp_path / name, overwrite=True)
    assert {path: path.lstat().st_mode for path in tmp_path.iterdir()} == before
    assert (tmp_path / "file").read_text() == "kept"


@pytest.mark.parametrize("overwrite", [False, True])
def test_an_error_names_the_path(tmp_path, key, overwrite):
    with pytest.raises(FileNotFoundError, match=r"missing/k'$"):
        key.save(tmp_path / "missing/k", overwrite=overwrite)


def test_the_module_is_the_command(command, tmp_path):
    name = os.fsdecode(b"zo\xc3\xab \xff")
    run(*MODULE, "keygen", "-o", name, cwd=tmp_path)
    run(*MODULE, "sign", "-k", f"{name}.key", "-o", "sig", "-", input="data", cwd=tmp_path)
    verify = ["verify", "-p", f"{name}.pub", "-s", "sig", "-"]
    command(*verify, input="data")
    run(*MODULE, *verify, input="other", cwd=tmp_path, status=1)
    assert run(*MODULE, "list").stdout == command("list").stdout
    assert "unknown command" in run(*MODULE, "frobnicate", status=2).stderr


def test_the_module_can_be_interrupted():
    words = [*INTERRUPTIBLE, *MODULE, "sign", "-k", STORED / "default.key.pem", "-o", os.devnull, "-"]
    with subprocess.Popen(words, stdin=subprocess.PIPE, bufsize=0) as process:
        # More than a pipe holds, so the command is reading by now.
        process.stdin.write(bytes(1 << 20))
        process.send_signal(signal.SIGINT)
        assert process.wait(600) == -signal.SIGINT
