"""Slips in typing a command, and files that are damaged in ways that the readers name."""

import pytest

from helpers.cli_support import der, program, stored
from helpers.harness import need_linux


def test_no_command_shows_the_help(pqov):
    done = pqov(status=2)
    assert (done.stdout, done.stderr) == ("", pqov("--help").stdout)


def test_empty_value(pqov):
    pqov.refuses(None, "--key is empty", "sign", "-k", "", "m")


@pytest.mark.parametrize("name", ["-", "./"])
def test_keygen_needs_a_name(pqov, name):
    pqov.refuses(name, "needs a NAME", "keygen", "-o", name)


def test_full_standard_output(pqov):
    need_linux()
    full = ["sh", "-c", '"$0" "$@" >/dev/full', program()]
    pqov.refuses("standard output", "could not be written", "info", "k.pub", command=full)


def test_longest_passphrase(pqov):
    command = ["keygen", "-o", "a", "--passphrase-file"]
    pqov.refuses("long", "longer than 1023 bytes", *command, pqov.put("long", "x" * 1024))
    pqov(*command, pqov.put("fits", "x" * 1023))
    pqov("sign", "-k", "a.key", "--passphrase-file", "fits", "-o", "a.sig", "m")


def test_encrypted_der_for_a_public_key(pqov):
    name = pqov.put("sealed", stored("encrypted.key.der"))
    pqov.refuses(name, "where a public key is needed", "verify", "-p", name, "m")


def test_algorithm_with_parameters(pqov):
    """The stored key with a NULL after its OID, as RSA's has."""
    key = stored("oqs.pub.der")
    start = 2 + (key[1] & 127)
    end = start + 2 + key[start + 1]
    identifier = key[start + 2 : end]
    pqov("info", pqov.put("plain", der(0x30, der(0x30, identifier), key[end:])))
    name = pqov.put("null", der(0x30, der(0x30, identifier, der(5)), key[end:]))
    pqov.refuses(name, "its algorithm has parameters", "info", name)


def test_base64_cut_inside_a_byte(pqov):
    name = pqov.put("cut", b"".join(stored("signature.base64").split())[:61])
    pqov.refuses(name, "stops inside a byte", "verify", "-p", "k.pub", "-s", name, "m")
