"""libpqov-keyfile, the installed face of the key-file module."""

import re

import pytest

from helpers.cli_support import STORED, STORED_ALGORITHM, program, stored
from helpers.harness import ROOT, need, need_linux, run

SYSTEM, KEY, PASSPHRASE, OTHER = 1, 2, 3, 4


def copy(desk, kind, source, target="out", algorithm="-", old="-", new="-", status=0):
    command = [program("tests/keyfile_copy")]
    return desk(kind, source, target, algorithm, old, new, command=command, status=status).stdout


@pytest.mark.parametrize("algorithm", ["uov-Is-pkc-skc", "uov-Ip-r2-classic", "snova-I-K"])
def test_writes_what_the_command_does(pqov, algorithm):
    pqov("keygen", "-a", algorithm, "-o", "a")
    copy(pqov, "secret", "a.key", "b.key")
    copy(pqov, "public", "a.pub", "b.pub")
    assert (pqov.get("b.key"), pqov.get("b.pub")) == (pqov.get("a.key"), pqov.get("a.pub"))
    assert (pqov / "b.key").stat().st_mode & 0o777 == 0o600
    assert (pqov / "b.pub").stat().st_mode == (pqov / "a.pub").stat().st_mode


def test_other_forms(pqov):
    passphrase = stored("passphrase.txt").decode().strip()
    copy(pqov, "secret", STORED / "encrypted.key.der", "plain", old=passphrase)
    copy(pqov, "public", STORED / "bare.pub.hex", "public", STORED_ALGORITHM)
    assert (pqov.get("plain"), pqov.get("public")) == (pqov.get("k.key"), pqov.get("k.pub"))
    copy(pqov, "secret", "k.key", "locked", new="sésame")
    assert pqov.get("locked").startswith(b"-----BEGIN ENCRYPTED")
    pqov("pubkey", "-k", "locked", "--passphrase-env", "P", "-o", "again", env={"P": "sésame"})
    assert pqov.get("again") == pqov.get("k.pub")


def test_refusals(pqov):
    before = pqov.contents()
    for arguments, options, status, cause in [
        (["public", "missing"], {}, SYSTEM, "no such file"),
        (["public", "."], {}, SYSTEM, "cannot be read"),
        (["public", "k.pub", "m"], {}, SYSTEM, "already exists"),
        (["secret", "k.pub"], {}, KEY, "public key"),
        (["public", "m"], {}, KEY, "."),
        (["public", "k.pub"], {"algorithm": "snova-I-K"}, KEY, "snova-I-K"),
        (["secret", STORED / "encrypted.key.pem"], {}, PASSPHRASE, "passphrase"),
        (["secret", "k.key"], {"new": ""}, PASSPHRASE, "empty"),
        (["public", "/dev/zero"], {}, OTHER, "32 MiB"),
    ]:
        assert re.search(cause, copy(pqov, *arguments, status=status, **options)), arguments
    assert pqov.contents() == before


def test_a_failed_write_leaves_no_file(pqov):
    limited = ["sh", "-c", 'trap "" XFSZ; ulimit -f 1; exec "$@"', "sh", program("tests/keyfile_copy")]
    assert (
        pqov("public", "k.pub", "out", *"---", command=limited, status=SYSTEM).stdout == "cannot be written"
    )
    assert not (pqov / "out").exists()


def test_half_of_a_hex_seed_is_no_raw_seed(pqov):
    pqov.put("half", stored("bare.key.hex")[:32])
    assert "ASCII" in copy(pqov, "secret", "half", algorithm=STORED_ALGORITHM, status=KEY)
    copy(pqov, "secret", STORED / "bare.key.raw", algorithm=STORED_ALGORITHM)
    assert pqov.get("out") == pqov.get("k.key")


def test_the_archive_keeps_to_its_prefix():
    """A name that is missing belongs in keyfile_names.h."""
    need_linux()
    need("nm")
    defined = re.findall(r"^\w+ [A-Z] (\w+)$", run("nm", "-g", program("libpqov-keyfile.a")).stdout, re.M)
    assert "pqov_keyfile_read" in defined and [name for name in defined if "pqov_" not in name] == []


def test_exports_exactly_the_header():
    need_linux()
    need("nm")
    header = (ROOT / "include/pqov_keyfile.h").read_text()
    exported = run("nm", "-Dj", "--defined-only", program("libpqov-keyfile.so")).stdout.split()
    assert set(exported) == set(re.findall(r"\b(pqov_\w+)\(", header))
