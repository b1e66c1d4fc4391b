"""Key and signature files that are two things, cost too much or are other software's, in every reader."""

import base64
import hashlib
import re
import sys

import pytest

from helpers.cli_support import (
    STORED_ALGORITHM,
    algorithm_identifier,
    certificate,
    der,
    desk,
    one_asymmetric_key,
    pem,
    public_key_info,
    stored,
)
from helpers.harness import BUILD, make, need, need_openssl, run
from helpers.provider_support import PLAIN, built_for, session

SEED, PK = stored("bare.key.raw"), stored("bare.pub.raw")
FINGERPRINT = hashlib.shake_256(PK).hexdigest(32)
OTHER_PK = bytes([PK[0] ^ 1]) + PK[1:]
OQS, CASTLE = "1.3.9999.9.10.1", "1.3.6.1.4.1.22554.2.14.6"
PBES2, PBKDF2, SCRYPT = "1.2.840.113549.1.5.13", "1.2.840.113549.1.5.12", "1.3.6.1.4.1.11591.4.11"
PBES1, PKCS12_3DES = "1.2.840.113549.1.5.10", "1.2.840.113549.1.12.1.3"
SALT, IV = der(4, bytes(8)), bytes(16)


def integer(value):
    return der(2, value.to_bytes(value.bit_length() // 8 + 1, "big", signed=True))


def scheme(oid, *parameters):
    return der(0x30, algorithm_identifier(oid)[2:], *parameters)


def counted(oid, *numbers, salt=SALT):
    return scheme(oid, der(0x30, salt, *map(integer, numbers)))


def pbes2(kdf):
    return scheme(PBES2, der(0x30, kdf, scheme("2.16.840.1.101.3.4.1.2", der(4, IV))))


def encrypted(content):
    """Under the passphrase "hush"."""
    need("openssl")
    key = hashlib.pbkdf2_hmac("sha1", b"hush", bytes(8), 1, 16)
    sealed = run(
        "openssl", "enc", "-aes-128-cbc", "-K", key.hex(), "-iv", IV.hex(), input=content, text=False
    )
    return der(0x30, pbes2(counted(PBKDF2, 1)), der(4, sealed.stdout))


def second_versions(pk):
    attribute = scheme("2.5.4.3", der(0x31, der(12, b"name")))
    return [
        one_asymmetric_key(CASTLE, SEED, pk),
        one_asymmetric_key(CASTLE, SEED, pk, attributes=attribute),
        one_asymmetric_key(OQS, der(4, SEED, PK), pk),
        # Only the public key tells that this one is of round 2.
        one_asymmetric_key(OQS, der(4, SEED), pk),
    ]


def skipped_by_openssl():
    """The stored key comes first in each, but OpenSSL shows the certificate of "shown"."""
    shown = pem("CERTIFICATE", certificate(public_key_info(OQS, OTHER_PK), b"shown"))
    ours, our_der = stored("oqs.pub.pem").decode(), certificate(stored("oqs.pub.der"))
    our_cert = pem("CERTIFICATE", our_der)
    bad_name = pem("CERTIFICATE", our_der.replace(der(6, b"\x55\4\3"), der(4, b"\x55\4\3")))
    starts = [
        bad_name,
        ours + bad_name,
        our_cert.replace("END CERTIFICATE", "END X509 CRL"),
        our_cert.replace("\n-----END", ">\n-----END"),
        our_cert.replace("\n-----END", "\n\n\n-----END"),
        ours + our_cert.replace("\n", "\nComment: of a key\n\n", 1),
        ours.replace("PUBLIC KEY", "CERTIFICATE"),
        ours + "\ufeff",
        # OpenSSL reads a long line in pieces of 254 bytes.
        ours + "x" * 254,
        ours + "-----BEGIN PRIVATE KEY".rjust(254),
    ]
    return [(start + shown).encode() for start in starts] + [(ours + shown.replace("\n", "\f\n", 1)).encode()]


def two_things():
    """Each shows other software one key, and holds the stored one too."""
    shown = public_key_info(OQS, OTHER_PK)
    cert, ours = certificate(shown), stored("oqs.pub.pem")
    our_cert = pem("CERTIFICATE", certificate(stored("oqs.pub.der")))
    return [
        *((content, "(ambiguous|damaged)") for content in skipped_by_openssl()),
        (cert + ours, "bytes follow"),
        (cert + b"\n" + our_cert.encode(), "bytes follow"),
        (cert + b"\n", "bytes follow"),
        (cert.ljust(len(cert) + 100_000), "bytes follow"),
        (base64.b64encode(cert + ours), "bytes follow"),
        (public_key_info("1.3.101.112", bytes(32)) + ours, "bytes follow"),
        (b"\x30\x80" + cert[5 if cert[1] == 0x83 else 4 :] + b"\0\0" + ours, "bytes follow"),
        (b"\4\1x" + cert + ours, "PEM and binary"),
        (ours + cert, "PEM and binary"),
        (ours + shown, "PEM and binary"),
        (ours + pem("CERTIFICATE", cert).encode(), "CERTIFICATE block.*another key"),
        ((our_cert + pem("PUBLIC KEY", shown)).encode(), "PUBLIC KEY block.*another key"),
        ((pem("TRUSTED CERTIFICATE", cert + der(0x30)) + our_cert).encode(), "another key"),
        ((our_cert.replace("\n", "", 1) + pem("CERTIFICATE", cert)).encode(), "another key"),
        ((pem("X509 CERTIFICATE", cert) + our_cert).encode(), "another key"),
        ((re.sub("(?m)^(?=.)", "> ", our_cert) + pem("CERTIFICATE", cert)).encode(), "another key"),
    ]


def too_costly():
    sealed = [
        *((pbes2(counted(PBKDF2, n)), "iterations") for n in [10**7 + 1, 2**31 - 1, 2**32 + 1, 2**70, 0, -1]),
        (counted(PBES1, 2**31 - 1), "iterations"),
        (counted(PKCS12_3DES, 2**31 - 1), "iterations"),
        (pbes2(counted(SCRYPT, 2**14, 8, 129)), "scrypt"),
        (pbes2(counted(SCRYPT, 2**14, 8, 2**14)), "scrypt"),
        (pbes2(counted(SCRYPT, 2**32, 2**32, 1)), "scrypt"),
        (pbes2(counted(SCRYPT, 2, 1, 10**5, salt=der(4, bytes(1 << 20)))), "1 KiB"),
    ]
    tiny = der(0x30, der(6, b"\x2a"), der(4))
    return [
        *((der(0x30, how, der(4, bytes(48))), cause) for how, cause in sealed),
        (
            one_asymmetric_key(
                CASTLE, SEED, version=0, attributes=der(0x30, der(6, b"\x2a"), der(0x31)) * 200_000
            ),
            "1 MiB",
        ),
        (certificate(stored("oqs.pub.der"), extensions=tiny * 4_500_000), "1 MiB"),
        (der(0x30, der(0x30, der(6, b"\xff" * 10**6, b"\1")), der(3, bytes(33))), "OID has"),
    ]


def test_files_that_are_two_things(pqov):
    for content, cause in two_things():
        pqov.refuses("both", cause, "verify", "-p", pqov.put("both", content), "m")
    for name in ["oqs.key.der", "encrypted.key.der"]:
        pqov.refuses("both", "bytes follow", "info", pqov.put("both", stored(name) + stored("oqs.key.pem")))
    # Filled up to the length of a raw key.
    padded = certificate(stored("oqs.pub.der")).ljust(278432)
    pqov.refuses("both", "bytes follow", "info", "-a", "uov-Ip-r2-classic", pqov.put("both", padded))
    for signature in [stored("signature.raw"), stored("signature.base64")]:
        pqov("verify", "-p", "k.pub", "-s", pqov.put("s", signature * 2), "m", status=2)

    # One key twice, a chain, and text that starts with a SEQUENCE's tag are all one thing.
    ours, cert = stored("oqs.pub.pem").decode(), pem("CERTIFICATE", certificate(stored("oqs.pub.der")))
    issuer = pem("CERTIFICATE", certificate(public_key_info("1.3.101.112", bytes(32))))
    for content in [
        ours + cert + issuer,
        cert + issuer + ours,
        stored("oqs.key.pem").decode() + cert + issuer,
        (cert + issuer).replace("\n", "\r\n"),
        (cert + issuer).replace("\n", "\n\n"),
        f"0 errors\n{ours}\0",
    ]:
        pqov("verify", "-p", pqov.put("one", content), "m")


def test_long_base64_is_one_string(pqov):
    """It is decoded 4,096 digits at a time."""

    def block(digits, width):
        lines = "\n".join(digits[at : at + width] for at in range(0, len(digits), width))
        return f"-----BEGIN CERTIFICATE-----\n{lines}\n-----END CERTIFICATE-----\n"

    def with_filler(length):
        return certificate(stored("oqs.pub.der"), extensions=scheme("1.2.3", der(4, bytes(length))))

    to_whole_pieces = 3072 + -len(with_filler(3072)) % 3072
    for more in range(-3, 3):
        digits = base64.b64encode(with_filler(to_whole_pieces + more)).decode()
        assert len(digits) % 4096 == (-4 if more == -3 else 4 if more > 0 else 0) % 4096
        for width in 1, 64, 76, len(digits):
            pqov("verify", "-p", pqov.put("key", block(digits, width)), "m")
    for at in 4094, 4095, 4096:
        for wrong in "=", "*":
            damaged = pqov.put("key", block(digits[:at] + wrong + digits[at + 1 :], 64))
            pqov.refuses(damaged, "base64", "verify", "-p", damaged, "m")


def test_openssl_does_skip_those_blocks(pqov):
    need("openssl")
    for content in skipped_by_openssl():
        file = pqov / pqov.put("chain", content)
        assert "shown" in run("openssl", "x509", "-noout", "-subject", "-in", file).stdout


def test_costs_are_limited(pqov):
    for content, cause in too_costly():
        key = pqov.put("key", content)
        pqov.refuses(key, cause, "info", key, "--passphrase-env", "P", env={"P": "hush"}, timeout=60)
    # At the limits the command goes on to ask for the passphrase.
    for how in [pbes2(counted(PBKDF2, 10**7)), pbes2(counted(SCRYPT, 2**14, 8, 128))]:
        pqov.refuses("key", "no terminal", "info", pqov.put("key", der(0x30, how, der(4, bytes(48)))))
    large = certificate(stored("oqs.pub.der"), extensions=scheme("1.2.3", der(4, bytes(1_000_000))))
    pqov("verify", "-p", pqov.put("key", large), "m")


def test_seeds_that_look_like_text(pqov):
    for seed in [b"A" * 32, b"0123456789abcdef" * 2, b"correct horse battery staple 123", b" " * 32]:
        convert = ["convert", "-a", STORED_ALGORITHM, "-fo"]
        pqov(*convert, "raw", "--format=raw", pqov.put("hex", seed.hex()))
        done = pqov(*convert, "-", "--format=hex", "raw")
        assert done.stdout == seed.hex() + "\n" and "warning: 32 bytes of ASCII" in done.stderr
    for seed in [stored("oqs.key.pem")[:32], stored("oqs.key.der")[:32]]:
        pqov.refuses("raw", "would read back", *convert, "raw", "--format=raw", pqov.put("hex", seed.hex()))
        assert pqov(*convert, "-", "--format=hex", "hex").stdout == seed.hex() + "\n"
        # An expanded key has more than its start to go by.
        pqov(*convert, "raw", "--format=raw", "--variant=pkc", "hex")
        assert (
            pqov.info("-a", "uov-Ip-r2-pkc", "raw")["fingerprint"]
            == pqov.info("-a", STORED_ALGORITHM, "hex")["fingerprint"]
        )


@pytest.mark.ci
@pytest.mark.parametrize("flavour", PLAIN)
def test_second_version_of_pkcs8(flavour, pqov, openssl):
    options = {"command": [built_for(flavour, "pqov")], "env": {"P": "hush"}}
    for good, bad in zip(second_versions(PK), second_versions(OTHER_PK)):
        for form in [bytes, encrypted]:
            info = pqov.info(pqov.put("key", form(good)), "--passphrase-env", "P", **options)
            assert info["fingerprint"] == FINGERPRINT and "round" not in info
            pqov.refuses(
                "key",
                "mismatched",
                "info",
                pqov.put("key", form(bad)),
                "--passphrase-env",
                "P",
                **options,
            )
        openssl.write("good", pem("PRIVATE KEY", good))
        openssl.write("bad", pem("PRIVATE KEY", bad))
        assert "is valid" in openssl("pkey -in good -check -noout")
        openssl.refuses("pkey -in bad -check -noout", "mismatched pair")
    for content, cause in [
        (one_asymmetric_key(CASTLE, SEED, PK[:-1]), "mismatched"),
        (one_asymmetric_key(CASTLE, SEED, PK, version=0), "version 0"),
        (one_asymmetric_key(CASTLE, SEED, version=2), "version 2"),
    ]:
        pqov.refuses("key", cause, "info", pqov.put("key", content), **options)


@pytest.mark.ci
@pytest.mark.parametrize("flavour", PLAIN)
def test_every_encryption_of_openssl(flavour, openssl, pqov):
    options = {"command": [built_for(flavour, "pqov")]}
    openssl.write("plain", stored("bouncy-castle.key.pem"))
    key = openssl.folder / "key"
    for how in [
        "-v2 id-aes256-wrap-pad",
        "-v2 id-aes128-wrap-pad",
        "-v2 aes-128-ofb",
        "-v2 des3",
        "-scrypt",
        "-v1 PBE-SHA1-3DES",
    ]:
        openssl(f"pkcs8 -topk8 -in plain -out key -passout pass:hush {how}")
        assert (
            pqov.info(key, "--passphrase-env", "P", env={"P": "hush"}, **options)["fingerprint"]
            == FINGERPRINT
        )
        pqov.refuses(
            str(key), "wrong passphrase", "info", key, "--passphrase-env", "P", env={"P": "x"}, **options
        )


@pytest.mark.ci
def test_python_reads_alike():
    need_openssl()
    if sys.version_info < (3, 11):
        pytest.skip("the package needs Python 3.11")
    make("python")
    script = """if True:
        import pqov, sys
        data, (kind, algorithm, password) = sys.stdin.buffer.read(), sys.argv[1:]
        if kind == "public":
            key = pqov.load_public_key(data)
        else:
            key = pqov.load_secret_key(data, password.encode() or None, algorithm=algorithm or None)
        print(key.algorithm)
    """

    def load(content, kind, algorithm="", password="", status=0):
        env = {"PYTHONPATH": str(BUILD / "python")}
        done = run(
            sys.executable,
            "-c",
            script,
            kind,
            algorithm,
            password,
            input=content,
            text=False,
            env=env,
            status=status,
            timeout=60,
        )
        return (done.stdout + done.stderr).decode()

    for content, cause in two_things():
        assert re.search(f"ValueError: .*{cause}", load(content, "public", status=1))
    for content, cause in too_costly():
        assert re.search(f"ValueError: .*{cause}", load(content, "secret", password="hush", status=1))
    assert STORED_ALGORITHM in load(b"A" * 32, "secret", STORED_ALGORITHM)
    for good, bad in zip(second_versions(PK), second_versions(OTHER_PK)):
        assert STORED_ALGORITHM in load(good, "secret")
        assert "mismatched pair" in load(bad, "secret", status=1)


@pytest.mark.ci
def test_files_of_other_software():
    with session("system") as openssl, desk() as pqov:
        openssl.certify("uov", "uov-Is-pkc-skc")
        openssl.certify("ec", "EC -pkeyopt ec_paramgen_curve:P-256")
        openssl("pkcs12 -export -inkey uov.key -in uov.crt -passout pass:hush -out p12")
        openssl("req -new -key uov.key -subj /CN=uov -outform DER -out csr")
        openssl("cms -sign -signer ec.crt -inkey ec.key -in ec.crt -outform DER -out cms")
        openssl("dgst -sha256 -sign ec.key -out ecdsa ec.crt")
        minisign = f"untrusted comment: signature\n{base64.b64encode(bytes(74)).decode()}\n"
        either = [
            (minisign, "minisign"),
            (minisign.encode("utf-16"), "minisign"),
            (openssl.read("cms"), "CMS"),
            ('{\n  "mediaType": "application/json"\n}', "JSON"),
            ("\n<!DOCTYPE html>\n<title>404</title>", "web page"),
        ]
        for content, cause in [
            *either,
            (openssl.read("p12"), "PKCS#12.*openssl pkcs12"),
            (openssl.read("csr"), "certificate request"),
            ("ssh-ed25519 AAAAC3NzaC1lZDI1NTE5 alice\n", "SSH key"),
        ]:
            for named in [[], ["-a", STORED_ALGORITHM]]:
                pqov.refuses("key", cause, "sign", *named, "-k", pqov.put("key", content), "-f", "m")
        for content, cause in [
            *either,
            (pem("SSH SIGNATURE", b"SSHSIG" + bytes(168), 70), "SSH signature"),
            (pem("PGP SIGNATURE", bytes(119)), "OpenPGP"),
            (b"\x88\x75\4" + bytes(116), "OpenPGP"),
            (openssl.read("ecdsa"), "ECDSA"),
            (base64.b64encode(openssl.read("ecdsa")), "ECDSA"),
            (stored("oqs.pub.pem"), "a key"),
            (f"{FINGERPRINT}  report.pdf\n", "neither hex nor base64"),
        ]:
            pqov.refuses(
                "s",
                f"{cause}.*not a UOV signature",
                "verify",
                "-p",
                "k.pub",
                "-s",
                pqov.put("s", content),
                "m",
            )


def test_round_is_suggested_only_where_it_helps(pqov):
    # A compact uov-V public key, whose length is the same in both rounds.
    pqov.put("v.pub", public_key_info("1.3.9999.9.12.1", bytes(446992)))
    for length, cause in [(96, "uov-Is signature, but the key is [^ ]*$"), (260, "-a names the round")]:
        pqov.refuses("s", cause, "verify", "-p", "v.pub", "-s", pqov.put("s", b"\x80" * length), "m")
