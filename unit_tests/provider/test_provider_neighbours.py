"""The OpenSSL provider beside another that offers OQS's names."""

import itertools

import pytest

from helpers.provider_support import GET, PLAIN, built_for, server


def load(openssl, modules):
    """Rewrites the configuration, so that it loads these modules in order."""
    text = openssl.read("openssl.cnf").decode()
    text = text.replace("pqovprovider = pqov_sect\n", "".join(f"{n} = {n}_module\n" for n in modules))
    sections = (f"[{name}_module]\nmodule = {path}\nactivate = 1\n" for name, path in modules.items())
    openssl.write("openssl.cnf", text + "".join(sections))


HABITS = ["", "STANDIN_LOWER_CASE", "STANDIN_LISTS_OIDS"]


@pytest.mark.ci
@pytest.mark.parametrize("flavour, place, habit", list(itertools.product(PLAIN, ["first", "last"], HABITS)))
def test_both_work(flavour, place, habit, openssl):
    # OpenSSL sorts providers by name, so the stand-in takes that of the real one.
    modules = [("oqsprovider", built_for(flavour, "tests/standin.so")), ("pqovprovider", openssl.module)]
    load(openssl, dict(modules if place == "first" else reversed(modules)))
    if habit:
        openssl.env[habit] = "1"
    for name in "OV_Ip_pkc", "OV_Is_pkc", "snova2454":
        assert "the stand-in's key" in openssl(f"genpkey -algorithm {name}")
    assert "uov-Is-pkc-skc Private" in openssl("genpkey -algorithm OV_Is_pkc_skc -text")

    openssl.write("message", "a message\n")
    for name in ("snova-24-5-4", "uov-Is-pkc", "uov-Ip-r2-pkc", "uov-Ip-r3-pkc-skc", "uov-Ip-r3-pkc"):
        assert "stand-in" not in openssl(f"genpkey -algorithm {name} -out a.key")
        openssl("pkey -in a.key -pubout -out a.pub")
        assert name in openssl.shell("pqov info a.pub")
        openssl("pkeyutl -sign -rawin -inkey a.key -in message -out message.sig")
        openssl.shell("pqov verify -p a.pub message")
        openssl("dgst -verify a.pub -signature message.sig message")
    openssl("pkey -in a.key -aes128 -passout pass:example -out locked")
    assert openssl("pkey -in locked -passin pass:example").encode() == openssl.read("a.key")

    openssl(
        "req -x509 -newkey uov-Ip-r3-pkc -noenc -keyout root.key -subj /CN=root -out root.crt "
        "-addext basicConstraints=critical,CA:true"
    )
    openssl.certify("a", None, "root")
    openssl("verify -CAfile root.crt a.crt")
    if openssl.version >= (3, 2):
        with server(openssl, "-cert a.crt -key a.key") as client:
            assert "HTTP/1.0 200 ok" in openssl(client, input=GET)


@pytest.mark.ci
@pytest.mark.parametrize("flavour", PLAIN)
def test_a_second_copy_is_no_rival(openssl):
    load(openssl, {"pqovprovider": openssl.module, "again": openssl.module})
    assert "uov-Is-pkc Private" in openssl("genpkey -algorithm OV_Is_pkc -text")
