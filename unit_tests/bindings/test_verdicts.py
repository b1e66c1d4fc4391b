"""The command and the provider on vectors/verdicts.json. Each binding runs that file among its own tests."""

import json

import pytest

from helpers import verdicts
from helpers.harness import need

GROUPS = json.loads(verdicts.FILE.read_text())["testGroups"]


def cases(*kinds):
    found = [(group, test) for group in GROUPS if group["type"] in kinds for test in group["tests"]]
    assert found
    return found


def assert_verdicts(chosen, accepts):
    wrong = [
        (t["tcId"], t["comment"]) for group, t in chosen if accepts(group, t) != (t["result"] == "valid")
    ]
    assert not wrong, "\n".join(map(str, wrong))


def put_files(put, group, test):
    """Writes the files key, msg, sig and passphrase."""
    fields = {"hex": group.get("privateKeyDer")} | group | test
    put("key", fields["text"] if "text" in fields else bytes.fromhex(fields["hex"]))
    put("passphrase", fields.get("passphrase", "none"))
    for name in "msg", "sig":
        put(name, bytes.fromhex(fields[name]))


def test_the_file_is_current():
    need("openssl")
    assert verdicts.FILE.read_text() == verdicts.text()


def test_the_command(pqov):
    def accepts(group, test):
        put_files(pqov.put, group, test)
        if group["type"] == "PublicKeyFile":
            public, status = "key", pqov("verify", "-p", "key", "-s", "sig", "msg", status=None).returncode
        else:
            # pubkey would take a public key too.
            secret = ["-k", "key", "--passphrase-file", "passphrase"]
            public, status = "public", pqov("sign", *secret, "-o-", "--armor", "msg", status=None).returncode
            if status == 0:
                pqov("pubkey", *secret, "-fo", public)
        if group["type"] == "SignatureVerify":
            assert status == 0
            status = pqov("verify", "-p", public, "-s", "sig", "msg", status=None).returncode
            assert status in (0, 1, 2)
            return status == 0
        if status == 0:
            pqov("verify", "-a", group["algorithm"], "-p", public, "-s", "sig", "msg")
        assert status in (0, 2), test
        return status == 0

    assert_verdicts(cases("SignatureVerify", "PublicKeyFile", "PrivateKeyFile"), accepts)


@pytest.mark.ci
@pytest.mark.parametrize("flavour", ["system", "other"])
def test_the_provider(openssl):
    def succeeds(line):
        status = openssl(line, status=None).returncode
        assert status in (0, 1), line
        return status == 0

    def accepts(group, test):
        put_files(openssl.write, group, test)
        form = f"-inform {test.get('encoding', 'der')} -in key"
        if "Certificate" in test["flags"]:
            is_read = succeeds(f"x509 {form} -noout -pubkey -out public")
        else:
            kind = "-pubin" if group["type"] == "PublicKeyFile" else "-passin file:passphrase"
            is_read = succeeds(f"pkey {kind} {form} -pubout -out public")
        # dgst reads only the start of a signature that is too long, and pkeyutl takes no empty message.
        is_valid = is_read and succeeds(
            "pkeyutl -verify -rawin -pubin -inkey public -sigfile sig -in msg"
            if openssl.read("msg")
            else "dgst -verify public -signature sig msg"
        )
        assert is_read if group["type"] == "SignatureVerify" else is_valid == is_read, test
        return is_valid

    chosen = cases("SignatureVerify", "PublicKeyFile", "PrivateKeyFile")
    assert_verdicts([(group, test) for group, test in chosen if "Envelope" not in test["flags"]], accepts)
