"""Key and signature files, through the command: their bytes, the stored ones, untidy ones and bad ones."""

import base64
import hashlib
import re

import pytest

from helpers.cli_support import (
    STORED,
    STORED_ALGORITHM,
    algorithm_identifier,
    certificate,
    der,
    pem,
    private_key_info,
    program,
    public_key_info,
    stored,
)
from helpers.harness import CI, QUICK, SETS, VARIANTS, need, run, tiered

FINGERPRINT = hashlib.shake_256(stored("bare.pub.raw")).hexdigest(32)


def oids(set_name, variant):
    row, column = ["Is", "Ip", "III", "V"].index(set_name.split("-")[0]), VARIANTS.index(variant)
    return f"1.3.9999.9.{4 * column + row + 1}.1", f"1.3.6.1.4.1.22554.2.14.{3 * row + column + 1}"


def test_stored_files(pqov):
    keys = [path for path in sorted(STORED.glob("*.*.*")) if not path.name.startswith("default")]
    assert len(keys) == 14
    for key in keys:
        options = ["-a", STORED_ALGORITHM] if key.name.startswith("bare") else []
        if ".key" in key.name:
            pqov(
                "sign",
                "-k",
                key,
                *options,
                "--passphrase-file",
                STORED / "passphrase.txt",
                "-fo",
                "s",
                "m",
            )
            pqov("verify", "-p", "k.pub", "-s", "s", "m")
        else:
            assert pqov.info(key, *options)["fingerprint"] == FINGERPRINT
            for signature in ["signature.raw", "signature.base64"]:
                pqov("verify", "-p", key, *options, "-s", STORED / signature, "m")
    pqov("pubkey", "-k", STORED / "default.key.pem", "-o", "default.pub")
    pqov("verify", "-p", "default.pub", "-s", STORED / "default.signature.raw", "m")


@pytest.mark.parametrize("set_name", tiered(SETS, lambda set_name: QUICK if set_name == "Is" else CI))
def test_layouts(set_name, pqov):
    """Each file is, byte for byte, what its description gives."""
    for variant in VARIANTS:
        name = f"uov-{set_name}-{variant}"
        pqov("keygen", "-a", name, "-fo", "a")
        sk, pk = (pqov("convert", "--format=raw", "-o-", f, text=False).stdout for f in ["a.key", "a.pub"])
        oqs, castle = oids(set_name, variant)
        expected = {
            ("oqs", "a.pub"): public_key_info(oqs, pk),
            ("oqs", "a.key"): private_key_info(oqs, der(4, sk, pk)),
            ("bouncy-castle", "a.pub"): public_key_info(castle, pk),
            ("bouncy-castle", "a.key"): private_key_info(castle, sk),
        }
        usual, other = ("bouncy-castle", "oqs") if "r2" in set_name else ("oqs", "bouncy-castle")
        assert pqov.get("a.pub").decode() == pem("PUBLIC KEY", expected[usual, "a.pub"])
        assert pqov.get("a.key").decode() == pem("PRIVATE KEY", expected[usual, "a.key"])

        unclear = {
            "a.pub": set_name.startswith(("III", "V")) and variant != "classic",
            "a.key": "r3" in set_name and variant == "pkc-skc",
        }
        for file, is_unclear in unclear.items():
            arguments = ["convert", "--oid", other, "--format", "der", "-fo", "b", file]
            if is_unclear:
                pqov.refuses("b", "would read back as", *arguments)
                pqov.put("b", expected[other, file])
                assert pqov.info("b")["algorithm"] == name.translate(str.maketrans("23", "32"))
                if file == "a.pub":
                    assert pqov.info("b", "-a", name)["algorithm"] == name
            else:
                pqov(*arguments)
                assert pqov.get("b") == expected[other, file] and pqov.info("b")["algorithm"] == name


def test_change_of_form_is_announced(pqov):
    """Without --oid the form is the algorithm's default, which the key's own software may not read."""
    pqov.put("oqs.key", stored("oqs.key.pem"))
    pqov("keygen", "--oid", "bouncy-castle", "-o", "castle")
    for line, source, was, now in [
        ("convert", "oqs.key", "oqs", "bouncy-castle"),
        ("convert --variant pkc", "oqs.key", "oqs", "bouncy-castle"),
        ("pubkey -k", "oqs.key", "oqs", "bouncy-castle"),
        ("convert", "castle.pub", "bouncy-castle", "oqs"),
    ]:
        words = [*line.split(), source, "-fo", "b"]
        warning = pqov(*words).stderr
        assert re.fullmatch(f"pqov: {source}: warning: .* from {was} to {now}.*--oid.*\n", warning), warning
        assert ("OQS" in pqov.info("b")["format"]) == (now == "oqs")
        assert pqov(*words, "--oid", was).stderr == ""
        assert ("OQS" in pqov.info("b")["format"]) == (was == "oqs")
        assert pqov(*words, "--oid", now).stderr + pqov(*words, "--format", "hex").stderr == ""
    assert pqov("pubkey", "-k", "k.key").stderr == ""


@pytest.mark.ci
def test_other_round(pqov):
    pqov("keygen", "-a", "uov-III-r2-pkc", "-o", "a")
    pqov("sign", "-k", "a.key", "-f", "m")
    pk = pqov("pubkey", "-k", "a.key", "--format", "raw", text=False).stdout
    pqov.put("oqs.pub", public_key_info(oids("III", "pkc")[0], pk))
    pqov.refuses("m.sig", "other round, uov-III-r2-pkc.*-a", "verify", "-p", "oqs.pub", "m")
    pqov("verify", "-p", "oqs.pub", "-a", "uov-III-r2-pkc", "m")

    # An OQS secret key that leaves its public key out has nothing to tell the round by.
    pqov.put("seed", private_key_info(oids("Ip", "pkc-skc")[0], der(4, stored("bare.key.raw"))))
    assert pqov.info("seed")["algorithm"] == "uov-Ip-r3-pkc-skc"
    assert pqov.info("seed", "-a", STORED_ALGORITHM)["fingerprint"] == FINGERPRINT


def untidy(text):
    """The ways in which editors, shells and mail change a text file."""
    yield from (
        text.replace("\n", end).encode() for end in ["\r\n", "\r", " \t\n", "\n\n", "\n    ", " ", ""]
    )
    yield from (f"\ufeff{text}".replace("\n", "\r\n").encode(e) for e in ["utf-8", "utf-16-le", "utf-16-be"])
    yield from (text.encode(encoding) for encoding in ["utf-16-le", "utf-16-be"])
    yield from (form.encode() for form in [text.rstrip(), f"\n\t{text}\n\n", text.replace("\n", "\n\xa0")])


@pytest.mark.ci
@pytest.mark.parametrize("name", ["oqs.pub", "oqs.key", "bouncy-castle.key"])
def test_untidy_pem(name, pqov):
    text = stored(f"{name}.pem").decode()
    label = re.match("-----BEGIN (.*)-----", text)[1]
    forms = [*untidy(text), *(pem(label, stored(f"{name}.der"), width) for width in [1, 63, 76, 254, 10**6])]
    forms += [
        f"Zoë's key -- keep:\n{text}Regards,\n-- \nZoë".encode(e) for e in ["utf-8", "latin-1", "utf-16"]
    ]
    forms += [re.sub("(?m)^", "> ", text), pem("EC PARAMETERS", b"x") + text, text + pem("X", b"x")]
    forms += [base64.b64encode(stored(f"{name}.der")), stored(f"{name}.der").hex()]
    for form in forms:
        assert pqov.info(pqov.put("key", form))["fingerprint"] == FINGERPRINT, form[:80]


@pytest.mark.ci
def test_untidy_hex_and_base64(pqov):
    def spellings(raw):
        for text in [raw.hex() + "\n", base64.encodebytes(raw).decode()]:
            yield from untidy(text)
        yield from [raw.hex().upper(), raw.hex(" "), raw.hex(":"), "0x" + raw.hex()]
        yield base64.b64encode(raw).rstrip(b"=")

    for form in spellings(stored("signature.raw")):
        pqov("verify", "-p", "k.pub", "-s", pqov.put("s", form), "m")
    for form in [*spellings(stored("bare.key.raw")), *spellings(stored("bare.pub.raw"))]:
        assert pqov.info("-a", STORED_ALGORITHM, pqov.put("key", form))["fingerprint"] == FINGERPRINT


def test_raw_bytes_that_look_like_something_else(pqov):
    for start in [
        b"\xff\xfe",
        b"\xef\xbb\xbf",
        b"\x30\x1e",
        b"a\0b\0",
        b" \n",
        bytes(32),
        bytes(range(32)),
    ]:
        seed = start + b"\x9c" * (32 - len(start))
        as_hex = pqov("convert", "-a", STORED_ALGORITHM, "--format=hex", "-o-", pqov.put("key", seed)).stdout
        assert as_hex == seed.hex() + "\n"
        pqov.put("m.sig", start + stored("signature.raw")[len(start) :])
        pqov("verify", "-p", "k.pub", "m", status=1)


def test_certificates_and_bundles(pqov):
    cert = certificate(stored("oqs.pub.der"))
    bundle = pqov.put("bundle", pem("CERTIFICATE", cert) + pqov.get("k.key").decode())
    for file in [pqov.put("der", cert), pqov.put("pem", pem("CERTIFICATE", cert)), bundle]:
        pqov("verify", "-p", file, "m")
    decoy = certificate(stored("oqs.pub.der"), pem("PUBLIC KEY", b"decoy").encode())
    pqov("verify", "-p", pqov.put("decoy", decoy), "m")
    pqov("sign", "-k", bundle, "-p", bundle, "-f", "m")
    pqov.refuses("pem", "secret key is needed", "sign", "-k", "pem", "m")
    pqov.refuses("pem", "also an input", "convert", "-fo", "pem", "pem")


def test_bad_keys(pqov):
    for name in ["oqs.key.pem", "oqs.pub.pem", "oqs.key.der", "oqs.pub.der", "encrypted.key.der"]:
        for length in [20, 33, len(stored(name)) // 2, len(stored(name)) - 20]:
            pqov.refuses("cut", "truncated", "info", pqov.put("cut", stored(name)[:length]))
    lines = stored("oqs.pub.pem").splitlines(keepends=True)
    pair = stored("oqs.key.der")
    ed25519 = public_key_info("1.3.101.112", bytes(32))
    for content, cause in [
        (b"", "empty"),
        (b"Dear Alice, here is my key.\n", "not a key"),
        (b"".join(lines[:5] + lines[6:]), "truncated"),
        (b"".join([*lines[:5], b"*", *lines[5:]]), "damaged"),
        (stored("oqs.pub.der") + b"xx", "2 bytes follow"),
        (pair[:-1] + bytes([pair[-1] ^ 1]), "mismatched pair"),
        (public_key_info("1.3.9999.9.9.1", bytes(99)), "wrong length"),
        (ed25519, "not a UOV key.*ED25519"),
        (pem("CERTIFICATE", certificate(ed25519)), "not a UOV key.*ED25519"),
        (
            pem("PRIVATE KEY", private_key_info("1.3.101.112", der(4, bytes(32)))),
            "not a UOV key.*ED25519",
        ),
        (pem("RSA PRIVATE KEY\x1b", b"x"), r"not a UOV key.*RSA PRIVATE KEY\?"),
        (stored("bare.key.hex"), "-a"),
    ]:
        pqov.refuses("bad", cause, "sign", "-k", pqov.put("bad", content), "-f", "m")
    for content in [
        stored("oqs.key.pem")[:32],
        stored("oqs.key.der")[:32],
        stored("bare.key.hex")[:34],
        stored("bare.key.hex")[:63],
        stored("bare.pub.raw")[:-1],
    ]:
        pqov.refuses("bad", "truncated", "info", "-a", STORED_ALGORITHM, pqov.put("bad", content))

    pqov("convert", "--variant", "pkc", "--format", "der", "-o", "wide", "k.key")
    wide = pqov.get("wide")
    pqov.refuses("wide", "damaged", "info", pqov.put("wide", wide[:-1] + bytes([wide[-1] ^ 1])))
    pqov("keygen", "-a", STORED_ALGORITHM, "-o", "b")
    pqov.refuses("b.pub", "mismatched pair", "sign", "-k", "k.key", "-p", "b.pub", "-f", "m")
    pqov.refuses("k.pub", "public key, where a secret", "sign", "-k", "k.pub", "-f", "m")
    pqov.refuses("k.key", "secret key, where a public", "verify", "-p", "k.key", "m")
    pqov.refuses("k.pub", "not uov-Is-pkc", "verify", "-a", "uov-Is-pkc", "-p", "k.pub", "m")


def test_bad_signatures_and_files(pqov):
    for length, cause in [
        (0, "empty"),
        (127, "truncated"),
        (129, "long"),
        (96, "uov-Is "),
        (135, "other round"),
    ]:
        pqov.refuses("s", cause, "verify", "-p", "k.pub", "-s", pqov.put("s", b"\x80" * length), "m")
    (pqov / "d").mkdir()
    for line in [
        "verify -p d m",
        "verify -p k.pub d",
        "verify -p k.pub -s d m",
        "sign -k k.key d",
        "info d",
    ]:
        pqov.refuses("d", "Is a directory", *line.split())


def test_size_limits(pqov):
    for size, cause, line in [
        (32 << 20, "32 MiB", "verify m -p"),
        (64 << 10, "64 KiB", "verify -p k.pub m -s"),
    ]:
        clean = pqov.get("k.pub") if "MiB" in cause else stored("signature.base64")
        pqov(*line.split(), pqov.put("padded", clean.ljust(size)))
        pqov.refuses("padded", cause, *line.split(), pqov.put("padded", clean.ljust(size + 1)))
        endless = ["sh", "-c", 'yes 2>/dev/null | "$0" "$@"', program()]
        pqov.refuses("standard input", cause, *line.split(), "-", command=endless)


@pytest.mark.ci
def test_encrypted_elsewhere(pqov):
    """Built from the standard, with other parameters than ours."""
    need("openssl")
    salt, iv = bytes(range(8)), bytes(range(16))
    key = hashlib.pbkdf2_hmac("sha1", b"old", salt, 100, 16)
    encrypt = ["openssl", "enc", "-aes-128-cbc", "-K", key.hex(), "-iv", iv.hex()]
    sealed = run(*encrypt, input=stored("oqs.key.der"), text=False).stdout

    def scheme(oid, parameters):
        return der(0x30, algorithm_identifier(oid)[2:], parameters)

    for cipher, cause in [("2.16.840.1.101.3.4.1.2", None), ("1.2.3.4", "cannot undo")]:
        kdf = scheme("1.2.840.113549.1.5.12", der(0x30, der(4, salt), der(2, bytes([100]))))
        pbes2 = scheme("1.2.840.113549.1.5.13", der(0x30, kdf, scheme(cipher, der(4, iv))))
        arguments = [pqov.put("key", der(0x30, pbes2, der(4, sealed))), "--passphrase-env", "P"]
        if cause:
            pqov.refuses("key", cause, "info", *arguments, env={"P": "old"})
        else:
            assert pqov.info(*arguments, env={"P": "old"})["fingerprint"] == FINGERPRINT
