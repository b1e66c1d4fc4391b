"""SNOVA's key files: their bytes, the stored ones, and the files that could be mistaken for them."""

import base64
import hashlib

import pytest

from helpers.cli_support import (
    SNOVA,
    STORED,
    algorithm_identifier,
    der,
    pem,
    private_key_info,
    public_key_info,
    stored,
)
from helpers.harness import CI, QUICK, SNOVA_ALGORITHMS, read_vectors, tiered

CASTLE = "snova/snova-24-5-4/bouncy-castle"


def converted(pqov, *arguments):
    return pqov("convert", "-o-", *arguments, text=False).stdout


def secret_key_info(form, oid, sk, pk):
    return private_key_info(oid, sk if form == "own" else der(4, sk, pk if form.startswith("oqs") else b""))


@pytest.mark.parametrize(
    "name", tiered(SNOVA_ALGORITHMS, lambda name: QUICK if "-I-" in name or "-24-" in name else CI)
)
def test_every_form(name, pqov):
    pqov("keygen", "-a", name, "--format", "raw", "-o", "a")
    pqov("sign", "-a", name, "-k", "a.key", "-f", "m")
    sk, pk, oids = pqov.get("a.key"), pqov.get("a.pub"), SNOVA[name][2]
    for form, oid in oids.items():
        if form.endswith(("esk", "r2", "r3")):
            continue
        choice = [] if form == next(iter(oids)) else ["--oid", form]
        secret = secret_key_info(form, oid, sk, pk)
        public = public_key_info(oid, der(4, pk) if form == "bouncy-castle" else pk)
        assert converted(pqov, "-a", name, *choice, "--format", "der", "a.key") == secret
        assert converted(pqov, "-a", name, *choice, "a.pub").decode() == pem("PUBLIC KEY", public)
        described = pqov.info(pqov.put("secret", secret))
        assert (described["algorithm"], described["fingerprint"]) == (
            name,
            hashlib.shake_256(pk).hexdigest(32),
        )
        pqov("verify", "-p", pqov.put("public", public), "m")
    pqov("verify", "-p", "public", "-s", "m.sig", "a.pub", status=1)
    for form in {"oqs", "bouncy-castle"} - set(oids):
        pqov.refuses(None, "has no OID of", "convert", "--oid", form, "public")


def test_known_signatures(pqov):
    """The rows of the sets whose secret key is the seed."""
    rows = [
        row for row in read_vectors("snova-signatures.tsv") if row[0].startswith(("SNOVA_I_X", "SNOVA_24"))
    ]
    assert len({row[0] for row in rows}) >= 2
    for name, seed, message, _, _, signature in rows:
        pqov("pubkey", "-a", name, "-k", pqov.put("seed", seed), "-fo", "a.pub")
        pqov("verify", "-p", "a.pub", "-s", pqov.put("s", signature), pqov.put("m", bytes.fromhex(message)))


@pytest.mark.parametrize(
    "name", ["snova-I-K", "snova-I-K-aes", "snova-V-B", "snova-I-X", "snova-24-5-4", "snova-24-5-4-shake"]
)
def test_stored(name, pqov):
    folder = STORED / "snova" / name
    fingerprint = hashlib.shake_256((folder / "bare.pub.raw").read_bytes()).hexdigest(32)
    keys = sorted(folder.glob("*.*.*"))
    assert len(keys) >= 4
    for key in keys:
        options = ["-a", name] if key.name.startswith("bare") else []
        described = pqov.info(*options, "--passphrase-file", STORED / "passphrase.txt", key)
        assert (described["algorithm"], described["fingerprint"]) == (name, fingerprint), key
        if ".pub." in key.name:
            for signature in {folder / "message.sig", *folder.glob("message.*")}:
                pqov("verify", "-p", key, *options, "-s", signature, "m")


def test_expanded_keys(pqov):
    esk, pk = stored(f"{CASTLE}-esk.key.der")[-36848:], stored(f"{CASTLE}-esk.pub.der")[-1016:]
    oids, short = SNOVA["snova-24-5-4"][2], stored(f"{CASTLE}.key.der")
    done = pqov("convert", "--format=der", "-o", "short", STORED / f"{CASTLE}-esk.key.der")
    assert pqov.get("short") == short and "from bouncy-castle (esk) to bouncy-castle," in done.stderr
    for content in esk, esk.hex(), private_key_info(oids["oqs-esk"], der(4, esk)):
        assert converted(pqov, "-a", "snova-24-5-4", "--format=der", pqov.put("a", content)) == short
    pqov.refuses("a", "name it with -a", "info", pqov.put("a", esk))
    pqov.refuses(
        "a", "36848 bytes, but", "info", "-a", "snova-24-5-4", pqov.put("a", "no key!\n" * (36848 // 8))
    )
    for form, content, cause in [
        ("bouncy-castle-esk", der(4, esk[1:]), "36847 bytes is the wrong length for an expanded"),
        ("bouncy-castle-esk", der(4, esk[-48:]), "48 bytes is the wrong length for an expanded"),
        ("bouncy-castle-esk", der(4, esk, pk), "wrong length for an expanded"),
        ("bouncy-castle", der(4, esk), "wrong length for snova-24-5-4"),
        ("bouncy-castle", der(4, esk[-48:], pk), "wrong length for snova-24-5-4"),
        ("bouncy-castle", bytes(48), "not in Bouncy Castle's layout"),
        ("oqs-esk", der(4, esk, pk[::-1]), "mismatched pair"),
    ]:
        pqov.refuses("a", cause, "info", pqov.put("a", private_key_info(oids[form], content)))


def test_the_public_keys_of_bouncy_castle(pqov):
    oid, pk = SNOVA["snova-24-5-4"][2]["bouncy-castle"], stored("snova/snova-24-5-4/bare.pub.raw")
    assert converted(pqov, "--format=der", pqov.put("a", public_key_info(oid, pk))) == stored(
        f"{CASTLE}.pub.der"
    )
    for content, cause in [
        (der(4, pk[1:]), "1015 bytes is the wrong length"),
        (der(4, pk) + b"\0", "not in Bouncy Castle's layout"),
        (b"", "not in Bouncy Castle's layout"),
    ]:
        pqov.refuses("a", cause, "info", pqov.put("a", public_key_info(oid, content)))


def test_the_binding_is_checked(pqov):
    sk, pk = (stored(f"snova/snova-I-K/bare.{kind}.raw") for kind in ("key", "pub"))
    for other in "snova-I-K-aes", "snova-V-S":
        pqov.refuses(
            "a", f"another set or variant: .* wrong for {other}", "info", "-a", other, pqov.put("a", sk)
        )
    for at in 0, 16, 95:
        damaged = sk[:at] + bytes([sk[at] ^ 1]) + sk[at + 1 :]
        for content in (
            damaged,
            damaged.hex(),
            *(private_key_info("1.3.9999.10.1.3", der(4, damaged, p)) for p in (pk, b"")),
        ):
            pqov.refuses(
                "a", "binding is wrong", "sign", "-a", "snova-I-K", "-k", pqov.put("a", content), "-f", "m"
            )


def test_other_files_of_a_seeds_length(pqov):
    named = ["info", "-a", "snova-24-5-4"]
    for oid, curve in [("1.3.101.112", "ED25519"), ("1.3.101.110", "X25519")]:
        key = private_key_info(oid, der(4, bytes(range(100, 132))))
        assert len(key) == 48
        for content in key, key.hex(), base64.b64encode(key):
            for command in named, ["info"]:
                pqov.refuses("a", f"its algorithm is {curve}", *command, pqov.put("a", content))
    pqov.put("a", private_key_info(SNOVA["snova-24-5-4"][2]["bouncy-castle"], der(4, key)))
    pqov.refuses("b", "would read back as an Ed25519 key", "convert", "--format=hex", "-o", "b", "a")
    for name in "snova/snova-I-X/own.key.der", "snova/snova-I-K/oqs.key.pem", f"{CASTLE}.key.der":
        pqov.refuses("a", "truncated", *named, pqov.put("a", stored(name)[:48]))
    assert "48 bytes of ASCII" in pqov(*named, pqov.put("a", "0f" * 24)).stderr


def test_other_files_of_a_public_keys_length(pqov):
    """An RSA key of 2048 bits often has the 1216 bytes of snova-V-K's."""
    for content, cause in [
        (private_key_info("1.2.840.113549.1.1.1", bytes(1192)), "its algorithm is rsaEncryption"),
        (public_key_info("1.2.840.113549.1.1.1", bytes(1194)), "its algorithm is rsaEncryption"),
        (
            der(0x30, algorithm_identifier("1.2.840.113549.1.5.13"), der(4, bytes(1195))),
            "a secret key, where",
        ),
    ]:
        assert len(content) == 1216
        for options in [], ["-a", "snova-V-K"]:
            pqov.refuses("a", cause, "verify", *options, "-p", pqov.put("a", content), "m")
    # A raw key may start as they do.
    assert pqov.info("-a", "snova-V-K", pqov.put("a", der(0x30, bytes(1212))))["format"] == "raw bytes"
