"""The names that other software has for our algorithms, and keys that are made without an OID."""

import pytest


@pytest.mark.parametrize(
    "name, algorithm",
    [("OV_Is_pkc_skc", "uov-Is-pkc-skc"), ("OV-Is-pkc-skc", "uov-Is-pkc-skc"), ("OV_Is", "uov-Is-classic")],
)
def test_a_name_of_one_set(pqov, name, algorithm):
    pqov("keygen", "-a", name, "-o", "a")
    assert pqov.info("-a", name, "a.pub")["algorithm"] == algorithm


@pytest.mark.parametrize(
    "name, family, variant",
    [
        ("OV_Ip_pkc", "Ip", "pkc"),
        ("OV_Ip", "Ip", "classic"),
        ("OV-III-pkc-skc", "III", "pkc-skc"),
        ("ov_v_PKC", "V", "pkc"),
        ("uov-V", "V", "classic"),
        ("uov-Ip+pkc+skc", "Ip", "pkc-skc"),
    ],
)
def test_a_name_of_two_rounds(pqov, name, family, variant):
    both = f"choose uov-{family}-r3-{variant}, or for old keys uov-{family}-r2-{variant}$"
    pqov.refuses(name, f"names no round; {both}", "keygen", "-a", name, "-o", "a")


@pytest.mark.parametrize("name", ["OV", "uov", "OV_I", "OV_Ip_", "OV_Ip_skc", "uov-Ip-r4"])
def test_a_name_of_nothing(pqov, name):
    pqov.refuses(name, "unknown algorithm", "keygen", "-a", name, "-o", "a")


def test_keygen_writes_bare_keys(pqov):
    pqov("keygen", "--format", "raw", "-o", "a")
    assert (len(pqov.get("a.key")), len(pqov.get("a.pub"))) == (32, 66576)
    pqov("sign", "-a", "uov-Is-pkc-skc", "-k", "a.key", "-p", "a.pub", "-o", "a.sig", "m")
    pqov.refuses(None, "cannot be encrypted", "keygen", "--format", "hex", "--encrypt", "-o", "b")
