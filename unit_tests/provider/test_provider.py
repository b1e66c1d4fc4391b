"""The OpenSSL provider's keys and signatures, through the openssl command and through the C interface."""

import re
import socket
import textwrap

import pytest

from helpers.cli_support import SNOVA, private_key_info
from helpers.doc_commands import blocks, run_shell
from helpers.harness import (
    CI,
    FULL,
    SETS,
    VARIANTS,
    make,
    need,
    need_linux,
    need_linux_x86,
    outside_samples,
    read_vectors,
    run,
    tiered,
)
from helpers.provider_support import MODULE, P256, PAGE, PLAIN, SANITIZED, built_for, pem

BITS = {"Is": 128, "Ip-r3": 128, "III-r3": 192, "V-r3": 256, "Ip-r2": 113, "III-r2": 167, "V-r2": 207}


def printed(text, label):
    return bytes.fromhex(re.sub(r"[:\s]", "", re.search(rf"^{label}:\n((?: .*\n)+)", text, re.M)[1]))


@pytest.mark.ci
@pytest.mark.parametrize("flavour, set_name", [(flavour, name) for flavour in PLAIN for name in SETS])
def test_agrees_with_the_command(set_name, openssl):
    openssl.write("message", "a message\n")
    for variant in VARIANTS:
        name = f"uov-{set_name}-{variant}"
        openssl(f"genpkey -algorithm {name} -out ours.key")
        openssl.shell("pqov convert -f -o theirs.key ours.key && pqov pubkey -f -o theirs.pub -k ours.key")
        assert "Key is valid" in openssl("pkey -in theirs.key -check -noout")
        openssl("pkey -in theirs.key -pubout -out ours.pub")
        assert openssl.read("ours.key") == openssl.read("theirs.key")
        assert openssl.read("ours.pub") == openssl.read("theirs.pub")
        assert name in openssl.shell("pqov info ours.pub")
        openssl("pkeyutl -sign -rawin -inkey theirs.key -in message -out message.sig")
        openssl.shell("pqov verify -p theirs.pub message && pqov sign -f -k ours.key message")
        openssl("dgst -verify theirs.pub -signature message.sig message")
    openssl.refuses("dgst -verify ours.pub -signature message.sig ours.pub", "pqovprovider.*bad signature")
    text = openssl("pkey -in ours.key -text -noout")
    assert text.startswith(f"{name} Private-Key:\nsecurity: {BITS[set_name]} bits")
    assert ("weakened" in text) == set_name.endswith("r2")
    openssl.shell("pqov convert --format raw -o sk ours.key && pqov convert --format raw -o pk ours.pub")
    assert (printed(text, "priv"), printed(text, "pub")) == (openssl.read("sk"), openssl.read("pk"))
    openssl(f"genpkey -algorithm {name} -pkeyopt hexseed:{openssl.read('sk').hex()} -out again.key")
    assert openssl.read("again.key") == openssl.read("ours.key")


@pytest.mark.ci
@pytest.mark.parametrize("flavour", PLAIN)
def test_known_signatures(openssl):
    for name, seed, message, _, _, signature in {
        row[0]: row for row in read_vectors("signatures.tsv")
    }.values():
        openssl.write("message", bytes.fromhex(message.strip("-")))
        openssl.write("sig", bytes.fromhex(signature))
        openssl(f"genpkey -algorithm {name}-pkc-skc -pkeyopt hexseed:{seed} -out key")
        openssl("pkeyutl -verify -rawin -inkey key -in message -sigfile sig")


@pytest.mark.ci
@pytest.mark.parametrize("flavour", PLAIN)
def test_names(openssl):
    listed = [
        set(re.split(r",\s*", names))
        for names in re.findall(r"\{ (.*) \} @ pqovprovider", openssl("list -signature-algorithms"))
    ]
    expected = []
    for set_name in SETS:
        family = set_name.partition("-")[0]
        row = ["Is", "Ip", "III", "V"].index(family)
        for column, variant in enumerate(VARIANTS):
            known = {f"uov-{set_name}-{variant}"} | ({f"uov-{set_name}"} if column == 0 else set())
            if not set_name.endswith("r2"):
                known.add(f"1.3.6.1.4.1.22554.2.14.{3 * row + column + 1}.3")
                known.add(f"1.3.9999.9.{4 * column + row + 1}.1")
            if not set_name.endswith("r3"):
                known.add(f"1.3.6.1.4.1.22554.2.14.{3 * row + column + 1}")
                known.add(f"1.3.6.1.4.1.22554.2.14.{3 * row + column + 1}.2")
            if set_name == "Is":
                known.add("OV_Is" + ["", "_pkc", "_pkc_skc"][column])
            expected.append(known)
    for name, (variant, oqs_name, oids) in SNOVA.items():
        also = oqs_name if oqs_name and "bouncy-castle" not in oids else name
        expected.append({name, f"{name.removesuffix(f'-{variant}')}-{variant}", also, *oids.values()})
    assert sorted(map(sorted, listed)) == sorted(map(sorted, expected))
    assert openssl("genpkey -algorithm ov_is_pkc_skc -text -out /dev/stdout").count("uov-Is-pkc-skc") == 1
    for name in "uov-Ip", "OV_Ip_pkc", "OV_III", "ov_v_pkc_skc":
        openssl.refuses(f"genpkey -algorithm {name}", "Error initializing")
    for name, (_, oqs_name, oids) in SNOVA.items():
        if oqs_name:
            openssl(f"req -x509 -newkey {oqs_name} -noenc -keyout a.key -subj /CN=a -out a.crt")
            openssl("verify -check_ss_sig -CAfile a.crt a.crt")
            assert openssl.shell(f"pqov info -a {name} a.key a.crt").count(f"OID {oids['oqs']}\n") == 2


@pytest.mark.ci
@pytest.mark.parametrize("flavour", PLAIN)
def test_oids_with_a_round(openssl):
    for stated in 2, 3:
        openssl.write("a.key", private_key_info(f"1.3.6.1.4.1.22554.2.14.9.{stated}", bytes(range(128, 160))))
        assert f"uov-III-r{stated}-pkc-skc Private" in openssl("pkey -in a.key -text -noout")
        openssl("pkey -in a.key -outform DER -out again")
        assert openssl.read("again") == openssl.read("a.key")
        openssl.certify("a", None, authority=True)
        openssl("verify -check_ss_sig -CAfile a.crt a.crt")


@pytest.mark.ci
@pytest.mark.parametrize("flavour", PLAIN + SANITIZED[:1])
def test_encodings(openssl):
    openssl("genpkey -algorithm uov-Is-pkc-skc -out key")
    openssl.write("phrase", "open sesame\n")
    for write, read in [
        ("pkey -outform DER", "-inform DER"),
        ("pkey -aes128 -passout file:phrase", "-passin file:phrase"),
        ("pkcs8 -topk8 -outform DER -passout file:phrase", "-inform DER -passin file:phrase"),
    ]:
        openssl(f"{write} -in key -out stored")
        assert openssl(f"pkey -in stored {read}").encode() == openssl.read("key")
        if "phrase" in write:
            openssl.shell("pqov convert -f --passphrase-file phrase --decrypt -o plain stored")
            assert openssl.read("plain") == openssl.read("key")
            openssl.refuses("pkey -in stored -passin pass:wrong", "Could not")
    openssl.shell("pqov convert -f --new-passphrase-file phrase -o stored key")
    assert openssl("pkey -in stored -passin file:phrase").encode() == openssl.read("key")
    openssl("pkey -in key -pubout -outform DER -out public")
    assert openssl("pkey -pubin -inform DER -in public") == pem("PUBLIC KEY", openssl.read("public"))
    assert "priv:" not in openssl("pkey -in key -text_pub -noout")
    openssl.certify("key", "uov-Ip-r3-pkc")
    openssl("pkcs12 -export -in key.crt -inkey key.key -passout pass:x -out bundle")
    assert openssl.read("key.key").decode() in openssl("pkcs12 -in bundle -passin pass:x -noenc")


@pytest.mark.ci
@pytest.mark.parametrize("flavour", PLAIN + SANITIZED[1:])
def test_bad_input(openssl):
    for name in "ab":
        openssl(f"genpkey -algorithm uov-Ip-r3-pkc-skc -outform DER -out {name}")
    a, b = openssl.read("a"), openssl.read("b")
    openssl.write("mixed", pem("PRIVATE KEY", a[:-46591] + b[-46591:]))
    openssl.refuses("pkey -in mixed -check -noout", "(?s)Key is invalid.*mismatched pair")
    openssl.refuses("pkey -in mixed -pubout", "mismatched pair")
    openssl.refuses("dgst -sign mixed a", "mismatched pair")
    openssl.write("short", a[:-1])
    openssl.refuses("pkey -in short -check -noout", "Could not")
    openssl.refuses("genpkey -algorithm uov-Is -pkeyopt hexseed:00", "seed must be 32 bytes, not 1")
    openssl("pkey -in a -pubout -out public")
    for length, reason in [(134, "134 bytes, but"), (128, "other round, uov-Ip-r2"), (135, "not valid")]:
        openssl.write("sig", bytes(length))
        openssl.refuses("pkeyutl -verify -rawin -pubin -inkey public -in a -sigfile sig", reason)


@pytest.mark.ci
@pytest.mark.parametrize("flavour", PLAIN)
def test_untidy_text_needs_the_command(openssl):
    openssl("genpkey -algorithm uov-Ip-r2-pkc-skc -out key")
    text = openssl.read("key").decode()
    for untidy in (textwrap.indent(text, "  "), textwrap.indent(text, "> "), text.encode("utf-16")):
        openssl.write("untidy", untidy)
        openssl.refuses("pkey -in untidy", "Could not")
        assert openssl.shell("pqov convert -o- untidy | openssl pkey") == text


@pytest.mark.ci
@pytest.mark.parametrize("flavour", PLAIN)
def test_messages(openssl):
    need_linux_x86()
    openssl.shell("pqov keygen -a uov-Is-pkc -o a")
    signers = ["dgst -sign a.key", "pkeyutl -sign -rawin -inkey a.key"]
    verifiers = [
        "dgst -verify a.pub -signature sig",
        "pkeyutl -verify -rawin -pubin -inkey a.pub -sigfile sig",
    ]
    # The last message is half as large again as the address space that each process may use.
    for size in (0, 1, 96 << 20):
        feed = f"ulimit -v {64 << 10}; head -c {size} /dev/zero |"
        for signer, verifier in zip(signers, reversed(verifiers)):
            openssl.shell(f"{feed} openssl {signer} -out sig; {feed} openssl {verifier}")
        openssl.shell(f"{feed} pqov verify -p a.pub -s sig -")
    openssl.write("empty", "")
    for signer, source in zip(signers, ["empty", "-in empty"]):
        openssl(f"{signer} -out empty.sig {source}")
        openssl.shell("pqov verify -p a.pub empty")
    if openssl.version < (3, 2):
        openssl.refuses("dgst -sha256 -sign a.key a.pub", "takes no digest")
    else:
        openssl.shell("openssl dgst -sha256 -sign a.key -out a.pub.sig a.pub; pqov verify -p a.pub a.pub")


@pytest.mark.ci
@pytest.mark.parametrize("flavour", PLAIN)
def test_one_oid_two_rounds(openssl):
    openssl.write("message", "a message\n")
    for name, form, bits in [
        ("uov-Ip-r2-pkc", "oqs", 113),
        ("uov-Ip-r3-pkc", "bouncy-castle", 128),
        ("uov-Is-pkc", "bouncy-castle", 128),
        ("uov-III-r2-pkc-skc", "oqs", 167),
    ]:
        openssl.shell(f"pqov keygen -f -a {name} -o a && pqov convert -f --oid {form} -o b.key a.key")
        text = openssl("pkey -in b.key -text")
        assert text.startswith(openssl.read("b.key").decode() + f"{name} Private-Key:\nsecurity: {bits} ")
        openssl.shell("openssl dgst -sign b.key -out message.sig message; pqov verify -p a.pub message")
        if "III" not in name:
            openssl.certify("b", None, authority=True)
            openssl("verify -check_ss_sig -CAfile b.crt b.crt")
            assert len(set(re.findall(r"Algorithm: (.*)", openssl("x509 -in b.crt -text -noout")))) == 1
    openssl.refuses("pkey -in b.key -pubout", "would read back as uov-III-r3-pkc-skc")
    # The round-2 public key as OQS wrote it, which looks just like one of round 3.
    openssl.shell("pqov convert --format raw -o raw a.pub; pqov convert -a uov-III-r3-pkc-skc -o old raw")
    openssl.refuses("dgst -verify old -signature message.sig message", "other round, uov-III-r2-pkc-skc")


@pytest.mark.ci
@pytest.mark.parametrize("flavour", PLAIN)
def test_samples_of_other_software(openssl):
    samples = outside_samples()
    (openssl.folder / "samples").symlink_to(samples)
    for folder, ending, name in [
        ("oqs-provider/OV_Is_pkc_skc", "pem", "uov-Is-pkc-skc"),
        ("oqs-provider/OV_Ip_pkc_skc", "pem", "uov-Ip-r2-pkc-skc"),
        ("bouncy-castle/OV_Ip_pkc_skc", "der", "uov-Ip-r2-pkc-skc"),
    ]:
        here = f"samples/{folder}"
        assert f"{name} Private-Key" in openssl(f"pkey -in {here}/private.{ending} -check -text -noout")
        for option, kind in [("", "private"), ("-pubout", "public")]:
            openssl(f"pkey -in {here}/private.{ending} {option} -outform {ending} -out written")
            assert openssl.read("written") == openssl.read(f"{here}/{kind}.{ending}")
        openssl(f"dgst -verify {here}/public.{ending} -signature {here}/message.sig samples/message.txt")
        if ending == "pem":
            verify = f"verify -no_check_time -check_ss_sig -CAfile {here}/cert.pem"
            openssl(f"{verify} -auth_level 2 {here}/cert.pem")
            if "r2" in name:
                openssl.refuses(f"{verify} -auth_level 3 {here}/cert.pem", "too weak")


@pytest.mark.ci
@pytest.mark.parametrize("flavour", PLAIN)
def test_leaves_other_algorithms_alone(openssl):
    without = {"OPENSSL_CONF": "/dev/null"}
    assert "pqov" in openssl("list -providers") and "pqov" not in openssl("list -providers", env=without)
    lines = ["pkey -in junk", "pkey -pubin -in junk", "dgst -sha256 junk"]
    openssl.write("junk", b"\x30\x82\x01\x00\x02\x01\x00\x30" + bytes(50))
    for i, algorithm in enumerate(["RSA -pkeyopt rsa_keygen_bits:1024", P256, "ED25519", "X25519"]):
        openssl(f"genpkey -algorithm {algorithm} -outform DER -out {i}.der")
        openssl(f"pkey -in {i}.der -pubout -out {i}.pub")
        lines += [f"pkey -in {i}.der -check -text", f"pkey -pubin -in {i}.pub -text"]
    lines += [f"pkeyutl -sign -rawin -inkey {i}.der -in junk -hexdump" for i in (0, 2)]
    for line in lines:
        loaded, alone = openssl(line, status=None), openssl(line, status=None, env=without)
        assert (loaded.returncode, loaded.stdout) == (alone.returncode, alone.stdout), line
        assert "pqov" not in loaded.stderr and (loaded.returncode == 0) != line.endswith("-in junk"), line


@pytest.mark.parametrize(
    "flavour", tiered(PLAIN + SANITIZED, lambda flavour: FULL if flavour == "other" else CI)
)
def test_c_interface(flavour):
    program, module = built_for(flavour, "tests/provider_test"), built_for(flavour, MODULE)
    run(program, module.parent, built_for(flavour, "tests/standin.so"))


@pytest.mark.ci
@pytest.mark.parametrize("flavour", PLAIN + SANITIZED)
def test_keys_used_again(flavour):
    need_linux()
    run(built_for(flavour, "tests/provider_reuse_test"), "uov-Is-pkc-skc", "uov-Ip-r3-classic")


@pytest.mark.ci
def test_installed_module(tmp_path):
    need("nm", "openssl")
    need_linux_x86()
    symbols = run("nm", "-D", "--defined-only", built_for("system", MODULE)).stdout
    assert [line.split()[-1] for line in symbols.splitlines()] == ["OSSL_provider_init"]
    make("install", f"DESTDIR={tmp_path}")
    lines = blocks(PAGE, "ini")[0].text.replace("module = /", f"module = {tmp_path}/")
    (tmp_path / "openssl.cnf").write_text(lines)
    env = {"OPENSSL_CONF": str(tmp_path / "openssl.cnf")}
    assert "PRIVATE KEY" in run("openssl", "genpkey", "-algorithm", "uov-Is-pkc-skc", env=env).stdout


@pytest.mark.ci
@pytest.mark.parametrize("flavour", PLAIN + SANITIZED[1:])
def test_docs_page(openssl):
    (openssl.folder / "build").symlink_to(openssl.module.parent)
    first, *rest = (block for block in blocks(PAGE, "sh") if block.heading != "From Node")
    run_shell([first], openssl.folder, openssl.env | {"OPENSSL_CONF": "/dev/null"})
    # As written but for the port, which may be taken.
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    chosen = [
        block._replace(text=block.text.replace(":4433", f":{port}"))
        for block in rest
        if openssl.version >= (3, 2) or block.heading not in ("CMS", "TLS 1.3")
    ]
    run_shell(chosen, openssl.folder, openssl.env, timeout=120)
