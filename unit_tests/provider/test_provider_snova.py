"""The OpenSSL provider with SNOVA: keys, other software's forms, CMS and TLS."""

import re

import pytest

from helpers.cli_support import STORED, der, private_key_info, stored
from helpers.harness import SNOVA_ALGORITHMS, read_vectors
from helpers.provider_support import GET, PLAIN, SANITIZED, server

pytestmark = pytest.mark.ci


@pytest.mark.parametrize("flavour", PLAIN)
def test_agrees_with_the_command(openssl):
    openssl.write("message", "a message\n")
    for name in SNOVA_ALGORITHMS:
        openssl.shell(
            f"openssl req -x509 -newkey {name} -noenc -keyout a.key -subj /CN=a -out a.crt;"
            "pqov convert -o- a.key | cmp - a.key;"
            "openssl dgst -sign a.key -out message.sig message;"
            f"pqov verify -a {name} -p a.crt message;"
            "openssl verify -auth_level 3 -check_ss_sig -CAfile a.crt a.crt"
        )


@pytest.mark.parametrize("flavour", PLAIN)
def test_known_signatures(openssl):
    for name, seed, message, _, _, signature in {
        r[0]: r for r in read_vectors("snova-signatures.tsv")
    }.values():
        openssl.write("message", bytes.fromhex(message))
        openssl.write("sig", bytes.fromhex(signature))
        openssl(f"genpkey -algorithm {name.replace('_', '-')} -pkeyopt hexseed:{seed} -out key")
        openssl("dgst -prverify key -signature sig message")
    openssl.refuses("dgst -prverify key -signature sig sig", "bad signature")


@pytest.mark.parametrize("flavour", PLAIN)
def test_standing_and_bad_keys(openssl):
    for name, lines in [
        ("snova3b", "snova-III-B Private-Key:\nsecurity: 192 bits\npriv:"),
        ("snova-I-X", "security: 128 bits\nexperimental: "),
        ("snova60104", "snova-60-10-4 Private-Key:\nsecurity: 256 bits\ncompatibility: "),
    ]:
        assert lines in openssl(f"genpkey -algorithm {name} -text")
    openssl.refuses(f"genpkey -algorithm snova-I-K -pkeyopt hexseed:{'00' * 32}", "must be 48 bytes, not 32")
    sk = stored("snova/snova-I-K/bare.key.raw")
    openssl.write("good", private_key_info("1.3.9999.10.1.3", der(4, sk)))
    openssl.write("bad", private_key_info("1.3.9999.10.1.3", der(4, sk[:48], bytes(48))))
    assert "Key is valid" in openssl("pkey -in good -check -noout")
    openssl.refuses("pkey -in bad -check -noout", "Could not")


@pytest.mark.parametrize("flavour", PLAIN + SANITIZED[:1])
def test_every_form_of_round_2(openssl):
    """A key keeps its OID, but for an expanded secret one, which is written short."""
    (openssl.folder / "s").symlink_to(STORED / "snova/snova-24-5-4")
    openssl.write("message", stored("message.txt"))
    for form in "bouncy-castle", "bouncy-castle-esk", "oqs", "oqs-esk":
        openssl(f"pkey -in s/{form}.key.der -outform DER -out a.key")
        assert openssl.read("a.key") == openssl.read(f"s/{form.removesuffix('-esk')}.key.der")
        openssl(f"pkey -in s/{form}.key.der -pubout -outform DER -out a.pub")
        assert openssl.read("a.pub") == openssl.read(f"s/{form}.pub.der")
        openssl("dgst -verify a.pub -signature s/message.sig message")
        openssl(
            f"req -x509 -key s/{form}.key.der -subj /CN=root -addext basicConstraints=CA:true -out root.crt"
        )
        openssl("req -x509 -key a.key -subj /CN=a -CA root.crt -CAkey a.key -out a.crt")
        openssl("verify -check_ss_sig -CAfile root.crt a.crt")


@pytest.mark.parametrize("flavour", ["other"])
def test_cms(openssl):
    if openssl.version < (3, 2):
        pytest.skip("signing CMS needs OpenSSL 3.2")
    openssl.write("message", "a message\n")
    verify = "cms -verify -binary -CAfile a.crt -inform DER -content message -in"
    for name in "snova-I-K", "snova-V-S-aes", "snova-24-5-4":
        openssl.certify("a", name)
        openssl("cms -sign -binary -signer a.crt -inkey a.key -in message -outform DER -out signed")
        assert "a message" in openssl(f"{verify} signed")
        signed = openssl.read("signed")
        openssl.write("spoilt", signed[:-1] + bytes([signed[-1] ^ 1]))
        openssl.refuses(f"{verify} spoilt", "bad signature")


@pytest.mark.parametrize("flavour", ["other"])
def test_tls_with_three_certificates(openssl):
    """The server sends all three, and the client authenticates too, with OpenSSL's default limits."""
    if openssl.version < (3, 2):
        pytest.skip("TLS needs OpenSSL 3.2")
    openssl.certify("root", "snova-V-S", authority=True)
    openssl.certify("middle", "snova-III-B-aes", "root", authority=True)
    openssl.write("chain", openssl.read("middle.crt") + openssl.read("root.crt"))
    identity = "-cert a.crt -key a.key -cert_chain chain"
    for name, form, code_point in [
        ("snova-I-K", "", 0xFF83),
        ("snova-V-S", "", 0xFF93),
        ("snova-I-K-aes", "", 0xFFCB),
        ("snova-24-5-4", "", 0xFFD5),
        ("snova-24-5-4", "--oid oqs", 0xFFD5),
    ]:
        openssl.shell(f"pqov keygen -f -a {name} {form} -o a")
        openssl.certify("a", None, "middle")
        with server(openssl, f"{identity} -verify_return_error -verifyCAfile root.crt -Verify 3") as client:
            page = openssl(f"{client} {identity} -showcerts -msg -msgfile messages", input=GET)
        assert "TLSv1.3" in page and "Verify return code: 0" in page and "Subject: CN=a" in page
        assert re.findall(r"^ (\d) s:CN=(\w+)", page, re.M) == [("0", "a"), ("1", "middle"), ("2", "root")]
        sent = re.findall(r"CertificateVerify\n +0f .. .. .. (..) (..)", openssl.read("messages").decode())
        assert [int("".join(digits), 16) for digits in sent] == [code_point] * 2

    # The same name, and another key.
    openssl.certify("middle", "snova-III-B-aes", "root", authority=True)
    with server(openssl, "-cert a.crt -key a.key -cert_chain middle.crt") as client:
        openssl.refuses(client, "certificate verify failed", input=GET)
