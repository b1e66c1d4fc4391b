"""What tells a key's round, and the OIDs of Bouncy Castle's that state it."""

import pytest

from helpers.cli_support import SNOVA, STORED, der, private_key_info, public_key_info, stored
from helpers.harness import CI, QUICK, SETS, VARIANTS, tiered

CASTLE = "1.3.6.1.4.1.22554.2"


def raw_pair(pqov, name):
    pqov("keygen", "-a", name, "--format=raw", "-fo", "raw")
    return pqov.get("raw.key"), pqov.get("raw.pub")


def test_a_secret_key_keeps_its_round(pqov):
    phrase = ["--passphrase-file", STORED / "passphrase.txt"]
    for name in "bouncy-castle.key.pem", "bouncy-castle.key.der", "encrypted.key.pem", "oqs.key.pem":
        line = ["convert", "-a", "uov-Ip-r3-pkc-skc", *phrase, "-o", "new", pqov.put("old", stored(name))]
        pqov.refuses("old", "a uov-Ip-r2-pkc-skc key, not", *line)
    assert "round" not in pqov.info("k.key")


@pytest.mark.parametrize("set_name", tiered(SETS, lambda set_name: QUICK if set_name == "Ip-r3" else CI))
def test_uov_oids_with_a_round(set_name, pqov):
    family, _, stated = set_name.partition("-r")
    for column, variant in enumerate(VARIANTS):
        name, x = f"uov-{set_name}-{variant}", 3 * ["Is", "Ip", "III", "V"].index(family) + column + 1
        sk, pk = raw_pair(pqov, name)
        for arc in stated or "23":
            oid = f"{CASTLE}.14.{x}.{arc}"
            for content in private_key_info(oid, sk), public_key_info(oid, pk):
                found = pqov.info(pqov.put("key", content))
                assert found["algorithm"] == name and oid in found["format"] and "round" not in found
                if stated:
                    other = name.translate(str.maketrans("23", "32"))
                    pqov.refuses("key", f"not {other}", "info", "-a", other, "key")
    pqov.refuses("key", "truncated", "info", pqov.put("key", content[:-1]))


@pytest.mark.ci
def test_snova_oids_with_a_round(pqov):
    for name, (_, _, oids) in SNOVA.items():
        for oid in (oids[form] for form in ("bouncy-castle-r2", "bouncy-castle-r3") if form in oids):
            sk, pk = raw_pair(pqov, name)
            for content in private_key_info(oid, der(4, sk)), public_key_info(oid, der(4, pk)):
                assert pqov.info(pqov.put("key", content))["algorithm"] == name
    folder = "snova/snova-24-5-4"
    esk = stored(f"{folder}/bouncy-castle-esk.key.der")[-36848:]
    pqov.put("key", private_key_info(f"{CASTLE}.11.2.2", der(4, esk)))
    assert (
        pqov("pubkey", "-k", "key", text=False, status=0).stdout
        == pqov("convert", STORED / folder / "bouncy-castle.pub.der", text=False).stdout
    )


def test_an_oqs_name_gives_an_oqs_file(pqov):
    pqov("keygen", "-a", "snova2454", "-o", "a")
    pqov("keygen", "-a", "snova2454", "--oid", "bouncy-castle", "-o", "b")
    assert "1.3.9999.10.1.1" in pqov.info("a.key")["format"] and "Castle" in pqov.info("b.key")["format"]


@pytest.mark.parametrize("name", ["key", "pub"])
def test_stored(name, pqov):
    converted = pqov("convert", "-o-", STORED / f"rounds/bouncy-castle-r2.{name}.der").stdout
    assert converted.encode() == stored(f"bouncy-castle.{name}.pem")
