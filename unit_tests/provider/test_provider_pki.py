"""The OpenSSL provider in certificates, revocation lists, CMS and TLS."""

import re

import pytest

from helpers.provider_support import GET, P256, PLAIN, SANITIZED, pem, server, session

AUTHORITY = """
[ca]
default_ca = authority
[authority]
database = index
serial = serial
new_certs_dir = .
certificate = root.crt
private_key = root.key
default_md = default
default_days = 1
default_crl_days = 1
policy = policy
[policy]
commonName = supplied
"""


def spoil(openssl, command, label, name):
    """Writes `spoilt`, the same object with the last bit of its signature changed."""
    openssl(f"{command} -in {name} -outform DER -out spoilt")
    der = openssl.read("spoilt")
    openssl.write("spoilt", pem(label, der[:-1] + bytes([der[-1] ^ 1])))


@pytest.mark.ci
@pytest.mark.parametrize("flavour", PLAIN)
def test_mixed_chains(openssl):
    openssl.write("extensions", "basicConstraints = CA:false\n")
    for root, middle, leaf in [
        ("uov-III-r3-pkc", P256, "uov-Is-pkc-skc"),
        ("RSA", "uov-Ip-r2-classic", "ED25519"),
        ("uov-Is-classic", "uov-Ip-r3-pkc-skc", P256),
    ]:
        openssl.certify("root", root, authority=True)
        openssl.certify("middle", middle, "root", authority=True)
        openssl(f"genpkey -algorithm {leaf} -out leaf.key")
        openssl("req -new -key leaf.key -subj /CN=leaf -out leaf.csr")
        openssl("x509 -req -in leaf.csr -CA middle.crt -CAkey middle.key -extfile extensions -out leaf.crt")
        openssl("verify -auth_level 2 -check_ss_sig -CAfile root.crt -untrusted middle.crt leaf.crt")
        spoil(openssl, "x509", "CERTIFICATE", "middle.crt")
        openssl.refuses("verify -CAfile root.crt -untrusted spoilt leaf.crt", "signature failure")
        spoil(openssl, "x509", "CERTIFICATE", "leaf.crt")
        openssl.refuses("verify -CAfile root.crt -untrusted middle.crt spoilt", "signature failure")
    openssl.write("message", "a message\n")
    openssl("dgst -sign middle.key -out message.sig message")
    openssl.shell("pqov verify -p middle.crt message")


@pytest.mark.ci
@pytest.mark.parametrize("flavour", PLAIN)
def test_authentication_levels(openssl):
    openssl.certify("leaf", "uov-V-r3-pkc")
    for name, level in {
        "Is": 3,
        "Ip-r3": 3,
        "III-r3": 4,
        "V-r3": 5,
        "Ip-r2": 2,
        "III-r2": 3,
        "V-r2": 4,
    }.items():
        openssl.certify("root", f"uov-{name}-pkc-skc", authority=True)
        openssl.certify("leaf", None, "root")
        openssl(f"verify -auth_level {level} -CAfile root.crt leaf.crt")
        if level < 5:
            openssl.refuses(f"verify -auth_level {level + 1} -CAfile root.crt leaf.crt", "key too weak")


@pytest.mark.ci
@pytest.mark.parametrize("flavour", PLAIN + SANITIZED[:1])
def test_authority_with_revocation(openssl):
    openssl.write("openssl.cnf", openssl.read("openssl.cnf").decode() + AUTHORITY)
    openssl.write("index", "")
    openssl.write("serial", "01\n")
    openssl.certify("root", "uov-Is-pkc-skc", authority=True)
    # Many an existing configuration names a digest.
    for name, option in [("kept", ""), ("revoked", "-md sha256")]:
        openssl(f"req -new -newkey uov-Ip-r3-pkc -noenc -keyout {name}.key -subj /CN={name} -out request")
        openssl(f"ca -batch -notext {option} -in request -out {name}.crt")
    spoil(openssl, "req", "CERTIFICATE REQUEST", "request")
    assert "Signature did not match" in openssl("ca -batch -subj /CN=forged -in spoilt")
    assert b"forged" not in openssl.read("index")
    openssl("ca -revoke revoked.crt")
    openssl("ca -gencrl -out list")
    openssl("verify -crl_check -CRLfile list -CAfile root.crt kept.crt")
    openssl.refuses("verify -crl_check -CRLfile list -CAfile root.crt revoked.crt", "certificate revoked")
    spoil(openssl, "crl", "X509 CRL", "list")
    openssl.refuses("verify -crl_check -CRLfile spoilt -CAfile root.crt kept.crt", "CRL signature failure")


SIGN = "cms -sign -binary -signer a.crt -inkey a.key -in message -outform DER -out signed"
VERIFY = "cms -verify -binary -CAfile a.crt -inform DER -content message -in"


def assert_cms_verifies(openssl):
    assert "a message" in openssl(f"{VERIFY} signed")
    signed = openssl.read("signed")
    openssl.write("spoilt", signed[:-1] + bytes([signed[-1] ^ 1]))
    openssl.refuses(f"{VERIFY} spoilt", "bad signature")
    openssl.refuses(f"{VERIFY} signed -content a.crt", "verif(y|ication) (error|failure)")


@pytest.mark.ci
@pytest.mark.parametrize("flavour", PLAIN)
def test_cms(openssl):
    openssl.write("message", "a message\n")
    for name in ("uov-Is-pkc-skc", "uov-Ip-r2-pkc", "uov-III-r3-pkc"):
        openssl.certify("a", name)
        for option in ("", "-md sha256"):
            if openssl.version < (3, 2):
                openssl.refuses(f"{SIGN} {option}", "needs OpenSSL 3.2" if option else "no default digest")
            else:
                openssl(f"{SIGN} {option}")
                assert_cms_verifies(openssl)
    openssl.refuses(f"{SIGN} -md sha512 -noattr", "not its digest")


@pytest.mark.ci
def test_cms_between_versions():
    with session("other") as signer, session("system") as verifier:
        signer.write("message", "a message\n")
        signer.certify("a", "uov-Is-pkc")
        signer(SIGN)
        for name in ("a.crt", "message", "signed"):
            verifier.write(name, signer.read(name))
        assert_cms_verifies(verifier)


MUTUAL = "-verify_return_error -verifyCAfile root.crt -Verify 2"


@pytest.mark.ci
@pytest.mark.parametrize("flavour", PLAIN)
def test_tls(openssl):
    openssl.certify("root", "uov-III-r3-pkc", authority=True)
    openssl.certify("classical", P256, "root")
    with server(openssl, "-cert classical.crt -key classical.key") as client:
        assert "HTTP/1.0 200 ok" in openssl(client, input=GET)
    if openssl.version < (3, 2):
        openssl.certify("a", "uov-Ip-r3-pkc", "root")
        openssl.refuses("s_server -accept 127.0.0.1:0 -cert a.crt -key a.key", "unknown certificate type")
        return

    identity = "-cert a.crt -key a.key"
    for name, code_point, tickets in [
        ("uov-Ip-r3-pkc", 0xFF0F, ""),
        ("uov-Ip-r3-pkc-skc", 0xFF13, ""),
        ("uov-Is-pkc", 0xFF0E, "-no_ticket"),
        ("uov-Is-pkc-skc", 0xFF12, "-num_tickets 0"),
    ]:
        openssl.certify("a", name, "root")
        with server(openssl, f"{identity} {MUTUAL} {tickets}") as client:
            page = openssl(f"{client} {identity} -msg -msgfile messages", input=GET)
        assert "TLSv1.3" in page and "Verify return code: 0" in page and "Subject: CN=a" in page
        # Each side's CertificateVerify starts with its type, its length and the code point.
        sent = re.findall(r"CertificateVerify\n +0f .. .. .. (..) (..)", openssl.read("messages").decode())
        assert [int("".join(digits), 16) for digits in sent] == [code_point] * 2

    spoil(openssl, "x509", "CERTIFICATE", "a.crt")
    for options, extra, reason in [
        (MUTUAL, identity, "alert internal error"),
        (f"{MUTUAL} -no_ticket", "-cert spoilt -key a.key", "alert decrypt error"),
        (MUTUAL, "", "certificate required"),
        ("", "-tls1_2", "handshake failure"),
        ("", "-sigalgs uov-Ip-r3-pkc", "handshake failure"),
        ("", "-auth_level 4", "too weak"),
    ]:
        with server(openssl, f"{identity} {options}") as client:
            openssl.refuses(f"{client} {extra}", reason, input=GET)

    for middle, leaf, fits in [
        ("uov-Ip-r3-pkc", "uov-Ip-r3-pkc", True),
        ("uov-Ip-r3-pkc", "uov-Is-pkc", False),
        (P256, "uov-III-r3-pkc", False),
        (P256, "uov-Ip-r3-classic", False),
    ]:
        openssl.certify("middle", middle, "root", authority=True)
        openssl.certify("a", leaf, "middle")
        with server(openssl, f"{identity} -cert_chain middle.crt") as client:
            if fits:
                assert "HTTP/1.0 200 ok" in openssl(client, input=GET)
            else:
                openssl.refuses(client, "excessive message size", input=GET)

    # Round 2 has a code point only under OQS's OID.
    openssl.certify("a", "uov-Ip-r2-pkc", "root")
    openssl.refuses(f"s_server -accept 127.0.0.1:0 {identity}", "unknown certificate type")
    openssl.shell("pqov convert --oid oqs -o old.key a.key")
    openssl.certify("old", None, "root")
    with server(openssl, "-cert old.crt -key old.key") as client:
        assert "HTTP/1.0 200 ok" in openssl(client, input=GET)
