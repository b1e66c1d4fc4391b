"""verify with several keys, arguments that are signatures, and the output for scripts."""

import os

import pytest

from helpers.cli_support import certificate, pem, public_key_info, stored
from helpers.release_support import add_ed25519, as_json, fingerprint, plant


@pytest.fixture
def rotated(pqov):
    """m is signed by k, and n by new, which is of another algorithm."""
    pqov("keygen", "-o", "new")
    pqov("sign", "-k", "new.key", pqov.put("n", "n"))
    plant(pqov, {"ring/k.pub": stored("oqs.pub.der"), "ring/new.pub": pqov.get("new.pub"), "ring/.keep": ""})
    pqov.put("bundle", pqov.get("k.pub") + b"The next key:\n" + pqov.get("new.pub"))
    return pqov


def test_says_which_key(rotated):
    old, new = fingerprint(rotated, "k.pub"), fingerprint(rotated, "new.pub")
    chain = pem("CERTIFICATE", certificate(stored("oqs.pub.der"))) + rotated.get("new.pub").decode()
    rotated.put("untidy", chain.replace("\n", "\r\n").encode("utf-16"))
    for line, first, second in [
        ("-p new.pub -p k.pub", "k.pub", "new.pub"),
        ("--keyring ring/", "ring/k.pub", "ring/new.pub"),
        ("--keyring bundle", "bundle", "bundle"),
        ("--keyring untidy", "untidy", "untidy"),
        ("-p k.pub --keyring ring", "k.pub", "ring/new.pub"),
    ]:
        assert rotated("verify", *line.split(), "m", "n").stdout == (
            f"m: OK, signed by {first} (uov-Ip-r2-pkc-skc, {old})\n"
            f"n: OK, signed by {second} (uov-Is-pkc-skc, {new})\n"
        )
    # A pipe can be hashed only once, and the first key that fits is the wrong one.
    rotated("keygen", "-o", "other")
    rotated("verify", "-p", "other.pub", "--keyring", "ring", "-s", "n.sig", "-", input="n")
    rotated.refuses("n", "not valid under any", "verify", "-p", "other.pub", "-p", "k.pub", "n", status=1)
    rotated.refuses("m.sig", "no other key", "verify", "-p", "other.pub", "-p", "new.pub", "m")


def test_no_silent_gap(rotated):
    good, new = rotated.get("k.pub"), rotated.get("new.pub")
    for bad, cause in [
        (new[:-40], "truncated"),
        (new[:100] + b"!" + new[101:], "damaged"),
        (new[1:], "BEGIN"),
        (new[40:], "BEGIN"),
        (rotated.get("k.key"), "secret key"),
        (pem("PUBLIC KEY", public_key_info("1.3.101.110", bytes(32))).encode(), "X25519"),
        (pem("X509 CRL", b"x").encode(), "X509 CRL"),
    ]:
        for content in [good + bad, bad + good]:
            rotated.refuses("bad", cause, "verify", "--keyring", rotated.put("bad", content), "m")
    ring = ["verify", "--keyring", "ring", "m"]
    rotated.refuses(rotated.put("ring/z", "A note."), "not a key", *ring)
    (rotated / "ring/z").unlink()
    os.mkfifo(rotated / "ring/z")
    rotated.refuses("ring/z", "not a regular file", *ring)
    (rotated / "empty").mkdir()
    rotated.refuses("empty", "no key", "verify", "-p", "k.pub", "--keyring", "empty", "m")
    many = rotated.put("many", stored("release/ed25519.pub.pem") * 1001)
    rotated.refuses(many, "too many keys", "check", "--keyring", many, "m")


SMALL = [stored(f"snova/snova-{name}/oqs.pub.pem").decode() for name in ("I-K", "V-B")]


def test_a_ring_has_the_keys_that_a_person_sees(pqov):
    a, b = SMALL
    body = "".join(b.splitlines(keepends=True)[1:-1])
    every = ["check", "--require", "all", "SUMS"]
    pqov("manifest", "-k", pqov.put("a.key", stored("snova/snova-I-K/oqs.key.pem")), "-o", "SUMS", "m")
    encodings = ["utf-8", "utf-16-le", "utf-16-be"]
    mixed = [a.encode(x) + b.encode(y) for x in encodings for y in [*encodings, "utf-32"] if x != y]
    for content in [
        *mixed,
        *(a + prefix + b for prefix in ["# ", "#", "// ", "revoked: ", "# \r", "\x1b[8m"]),
        a + "".join(f"# {line}\n" for line in b.splitlines()),
        *(a + b.replace("-----", dashes) for dashes in ["\u2014\u2014-", "", "--"]),
        a + b.lower()[:26] + "\n" + body,
        *(a + key for key in [body, stored("snova/snova-V-B/bare.pub.hex").decode(), "ssh-ed25519 AAAA\n"]),
        a.encode() + stored("oqs.pub.der"),
    ]:
        line = f"line ({a.count(chr(10)) + 1}|{a.count(chr(10)) + 2}): "
        pqov.refuses("ring", line, *every, "--keyring", pqov.put("ring", content))
        pqov.refuses("ring", "line |ambiguous", *every, "-p", "ring")
    pqov.refuses("one", "line 1: .*commented out", "check", "-p", pqov.put("one", "# " + a), "SUMS")

    remarks = f"# Zo\xeb's key -- keep\n{'ab' * 32}\n{'=' * 70}\n\n"
    for content in [
        remarks + a + remarks + b + remarks,
        a.rstrip() + b.rstrip(),
        a.encode("utf-8-sig") + b.encode("utf-8-sig"),
        a.encode("utf-16") + b.encode("utf-16"),
        (a + remarks + b).replace("\n", "\r"),
        "".join(f"> \t{line}\r\n" for line in (a + b).splitlines()),
    ]:
        assert "only 1 of the 2" in pqov(*every, "--keyring", pqov.put("ring", content), status=1).stderr


def test_ed25519_keys_in_a_ring(rotated):
    add_ed25519(rotated)
    rotated.put("ring/e.pub", rotated.get("e.pub"))
    rotated.put("bundle", rotated.get("e.pub") + rotated.get("k.pub"))
    for ring in "ring", "bundle":
        assert "uov-Ip-r2-pkc-skc" in rotated("verify", "--keyring", ring, "m").stdout
    rotated.refuses("e.pub", "for check only", "verify", "--keyring", "e.pub", "m")


def test_a_bundle_is_not_a_ring(rotated):
    done = rotated("verify", "-p", "bundle", "m")
    assert (done.stdout, done.stderr) == ("m: OK\n", "")
    hint = "pqov: bundle: it has 1 more key, but -p trusts only the first; --keyring trusts them all"
    assert rotated("verify", "-p", "bundle", "n", status=2).stderr.splitlines()[1:] == [hint]
    pin = ["--fingerprint", fingerprint(rotated, "new.pub")]
    assert hint in rotated("verify", "-p", "bundle", *pin, "n", status=2).stderr
    rotated.put("m", "changed")
    assert rotated("verify", "-p", "bundle", "m", status=1).stderr.splitlines()[1:] == [hint]
    assert "--keyring" not in rotated("verify", "-p", "bundle", "gone", status=2).stderr


def test_pins(rotated):
    old, new = fingerprint(rotated, "k.pub"), fingerprint(rotated, "new.pub")
    for pin in [old, old.upper(), bytes.fromhex(old).hex(":"), f" {old}\r"]:
        assert rotated("verify", "-p", "k.pub", "--fingerprint", pin, "m").stdout == "m: OK\n"
    rotated.refuses("k.pub", f"is {old}, not {new}", "verify", "-p", "k.pub", "--fingerprint", new, "m")
    ring = ["verify", "--keyring", "ring", "--fingerprint"]
    assert rotated(*ring, new, "m", "n", status=2).stdout.startswith("n: OK")
    rotated(*ring, new, "--fingerprint", old, "m", "n")
    rotated.refuses(None, "none of the 2 keys", *ring, old, "--fingerprint", "0" * 64, "m")
    for pin in [old[:-1], old[:16], old + "0", "g" + old[1:]]:
        rotated.refuses(pin, "64 hex digits", *ring, pin, "m")


def test_signatures_among_the_arguments(pqov):
    plant(pqov, {"d/a": "a", "d/b": "b"})
    pqov("sign", "-k", "k.key", "d/a", "d/b")
    before = pqov.get("d/a.sig")
    everything = ["d/a", "d/a.sig", "./d//b.sig", "d/b"]
    pqov("sign", "-fk", "k.key", *everything)
    assert pqov.get("d/a.sig") != before and len(os.listdir(pqov / "d")) == 4
    verify = ["verify", "-p", "k.pub"]
    assert pqov(*verify, *everything, pqov.put("d/a.sig.2", "")).stdout == "d/a: OK\nd/b: OK\n"
    pqov.refuses("d/a.sig.sig", "No such file", *verify, "d/a.sig")
    # One that has a signature of its own is still verified.
    pqov("sign", "-k", "k.key", "d/a.sig")
    assert pqov(*verify, "d/a", "d/a.sig").stdout == "d/a: OK\nd/a.sig: OK\n"


def test_quiet(pqov):
    done = pqov("verify", "-qp", "k.pub", "m")
    assert done.stdout + done.stderr == ""
    pqov.refuses(pqov.put("m", "changed"), "not valid", "verify", "-qp", "k.pub", "m", status=1)


def test_json(pqov):
    key = fingerprint(pqov, "k.pub")
    name = pqov.put('"\\\n\x1b\x9b\U0001f511', "other")
    pqov.put(f"{name}.sig", pqov.get("m.sig"))
    assert as_json(pqov, "verify", "-p", "k.pub", "m", name, status=1)["files"] == [
        {
            "file": "m",
            "signer": {"file": "k.pub", "algorithm": "uov-Ip-r2-pkc-skc", "fingerprint": key},
            "status": 0,
        },
        {"file": name, "status": 1, "error": "the signature is not valid"},
    ]
    assert "\x9b" not in pqov("verify", "--json", "-p", "k.pub", name, status=1).stdout
    assert "No such file" in as_json(pqov, "verify", "-p", "gone", "m", status=2)["error"]

    secret, gone = as_json(pqov, "info", "k.key", os.fsdecode(b"a\xff"), status=2)["keys"]
    assert (gone["file"], gone["file_hex"], gone["status"]) == ("a\ufffd", "61ff", 2)
    expected = {"holds": "secret key", "fingerprint": key, "signature_bytes": 128, "meets_level": False}
    assert expected.items() <= secret.items()

    rows = as_json(pqov, "list")["algorithms"]
    fields = ["algorithm", "level", "public_key_bytes", "secret_key_bytes", "signature_bytes"]
    table = [line.split()[:5] for line in pqov("list").stdout.splitlines()[1:]]
    assert [[str(row[field]) for field in fields] for row in rows] == table
    assert [row["algorithm"] for row in rows if row["default"]] == ["uov-Is-pkc-skc"]
