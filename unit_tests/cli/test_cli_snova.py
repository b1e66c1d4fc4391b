"""The command with SNOVA: standing, names, refusals, and releases that both schemes sign."""

import json
import re

import pytest

from helpers.cli_support import SNOVA, STORED, public_key_info, stored
from helpers.harness import SNOVA_ALGORITHMS


def standing_of(name):
    return "experimental" if "-X" in name else "compatibility" if name[6].isdigit() else "meets"


def test_list(pqov):
    rows = [line.split() for line in pqov("list").stdout.splitlines()[1 + 21 :]]
    assert {row[0]: row[5:] for row in rows} == {name: [standing_of(name)] for name in SNOVA_ALGORITHMS}
    assert ["snova-I-K", "1", "376", "96", "528", "meets"] in rows
    assert ["snova-60-10-4-shake", "5", "8016", "48", "576", "compatibility"] in rows
    listed = json.loads(pqov("list", "--json").stdout)["algorithms"][21:]
    assert [(row["scheme"], row["standing"]) for row in listed] == [("snova", row[5]) for row in rows]


@pytest.mark.parametrize(
    "name, standing",
    [
        ("snova-V-B-aes", "meets NIST level 5"),
        ("snova-I-X", "experimental, .*rank 2.*does not hash the public key"),
        ("snova-37-8-4", "compatibility, .*round 2.*"),
    ],
)
def test_standing(name, standing, pqov):
    warning = pqov("keygen", "-a", name, "--seed-only", "-o", "a").stderr
    assert "is experimental" in warning if "-X" in name else warning == ""
    assert len(pqov.get("a.key")) < 500 and re.fullmatch(standing, pqov.info("a.key")["standing"])
    assert json.loads(pqov("info", "--json", "a.pub").stdout)["keys"][0]["standing"] == standing_of(name)


def test_names(pqov):
    spellings = {oqs: name for name, (_, oqs, _) in SNOVA.items() if oqs}
    spellings |= {"SNOVA_I_K_AES": "snova-I-K-aes", "snova-I-K-shake": "snova-I-K", "SNOVA1K": "snova-I-K"}
    for spelling, name in spellings.items():
        pqov("keygen", "-a", spelling, "-fo", "a")
        assert pqov.info("a.pub")["algorithm"] == name
    for name, cause in [
        ("snova-I-K-pkc-skc", "another scheme's variant, pkc-skc; SNOVA's are shake and aes"),
        ("SNOVA_24_5_4_classic", "another scheme's variant, classic"),
        ("uov-Is-aes", "another scheme's variant, aes; UOV's are"),
        *(
            (name, "unknown algorithm")
            for name in ["snova", "snova-I", "snova-24-5", "snova-III-X", "snova1"]
        ),
    ]:
        pqov.refuses(name, cause, "keygen", "-a", name, "-o", "b")


def test_variants_do_not_convert(pqov):
    pqov("keygen", "-a", "snova-I-K", "-o", "a")
    for key in "a.key", "a.pub":
        convert = ["convert", "-o-", key, "--variant"]
        pqov.refuses(key, "cannot become snova-I-K-aes: these variants have different keys", *convert, "aes")
        pqov.refuses(key, "has no variant pkc; SNOVA's are shake and aes", *convert, "pkc")
        assert pqov(*convert, "shake").stdout.encode() == pqov.get(key)
    pqov.refuses("k.pub", "has no variant aes; UOV's are", "convert", "--variant", "aes", "k.pub")


def test_a_signature_of_another_set(pqov):
    signature = pqov.put("s", stored("snova/snova-I-K/message.sig"))
    pqov.refuses("s", "the length of a snova-I-K signature", "verify", "-p", "k.pub", "-s", signature, "m")
    pqov("verify", "-p", STORED / "snova/snova-I-K-aes/own.pub.pem", "-s", signature, "m", status=1)


def test_the_same_bytes_in_two_variants_are_two_keys(pqov):
    folder = STORED / "snova/snova-I-K"
    pqov.put(
        "other", public_key_info(SNOVA["snova-I-K-aes"][2]["own"], (folder / "bare.pub.raw").read_bytes())
    )
    done = pqov("verify", "-p", "other", "-p", folder / "oqs.pub.pem", "-s", folder / "message.sig", "m")
    assert "(snova-I-K, " in done.stdout


def test_a_release_of_three_schemes(pqov):
    pqov("keygen", "-a", "snova-III-B", "-o", "a")
    ed25519 = STORED / "release/ed25519"
    pqov("manifest", "-k", "a.key", "-k", f"{ed25519}.key.pem", "-k", "k.key", "-o", "SUMS", "m")
    check = [
        "check",
        "-p",
        "a.pub",
        "-p",
        "k.pub",
        "-p",
        f"{ed25519}.pub.pem",
        "--require",
        "all",
        "--json",
        "SUMS",
    ]
    signers = json.loads(pqov(*check).stdout)["signers"]
    assert [signer["algorithm"] for signer in signers] == ["snova-III-B", "uov-Ip-r2-pkc-skc", "Ed25519"]
    pqov.put("SUMS.sig", bytes(532))
    assert "a.pub: no valid signature" in pqov(*check, status=1).stderr


def test_speed(pqov):
    heading, row = (line.split() for line in pqov("speed", "-a", "snova-I-S").stdout.splitlines()[1:])
    assert heading == ["algorithm", "keygen", "sign", "verify", "batch-sign", "prepared-verify"]
    assert row[0] == "snova-I-S" and [float(time) > 0 for time in row[1:]] == [True] * 5
