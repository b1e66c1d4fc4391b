"""Lists with a signature of ML-DSA, under an OpenSSL that has it and under one that does not."""

import base64
import hashlib
import shutil

import pytest

from helpers.cli_support import STORED, der, one_asymmetric_key, pem, private_key_info, public_key_info
from helpers.doc_commands import blocks, run_shell
from helpers.harness import need_linux, run
from helpers.provider_support import built_for, prefix_of
from helpers.release_support import add_ed25519, as_json

ML_DSA_44 = "2.16.840.1.101.3.4.3.17"
SEED = hashlib.sha256(b"any seed").digest()
OURS, THEIRS = ["-p", "k.pub"], ["-p", "ml-dsa-44.pub.pem"]


@pytest.fixture
def release(pqov):
    shutil.copytree(STORED / "release", pqov.folder, dirs_exist_ok=True)
    add_ed25519(pqov)
    return pqov


@pytest.fixture
def old(release):
    if run("pkg-config", "--atleast-version=3.5", "libcrypto", status=None).returncode == 0:
        pytest.skip("the system's OpenSSL has ML-DSA")
    return release


@pytest.fixture
def new(release):
    release.command = [built_for("other", "pqov")]
    return release


def openssl(pqov, line, **options):
    return pqov(*line.split(), command=[prefix_of("other") / "bin/openssl"], **options)


def der_of(text):
    return base64.b64decode(b"".join(text.splitlines()[1:-1]))


def test_an_old_openssl_checks_the_other_signatures(old):
    assert old("check", *OURS, "ml-dsa").stderr == ""
    ring = old.put("ring", old.get("ml-dsa-44.pub.pem") + old.get("k.pub"))
    assert old("verify", "--keyring", ring, "ml-dsa").stderr == ""
    assert "needs OpenSSL 3.5" in old("check", "--keyring", ring, "ml-dsa").stderr
    assert [one["file"] for one in as_json(old, "check", *THEIRS, *OURS, "ml-dsa")["signers"]] == ["k.pub"]


def test_an_old_openssl_names_the_cause(old):
    old.refuses("ml-dsa-44.key.pem", "OpenSSL 3.5", "manifest", "-k", "ml-dsa-44.key.pem", "-o", "SUMS", "m")
    for keys in THEIRS, [*OURS, *THEIRS, "--require", "all"], [*OURS, *THEIRS, "--require", "2"]:
        assert "OpenSSL 3.5" in as_json(old, "check", *keys, "ml-dsa", status=2)["error"]
    # No OpenSSL could make these pass.
    old("check", *OURS, *THEIRS, "-p", "e.pub", "--require", "all", "ml-dsa", status=1)
    (old / "ml-dsa.sig.2").unlink()
    old("check", *OURS, *THEIRS, "--require", "all", "ml-dsa", status=1)


def test_the_advice_fits_a_key_that_pubkey_does_not_take(release):
    release.refuses("e.key", "openssl pkey -pubout", "check", "-p", "e.key", "hybrid")


def test_a_key_that_starts_like_another_is_another(release):
    start = der_of(release.get("e.pub"))[-32:]
    release.put("long.pub", public_key_info(ML_DSA_44, start + bytes(1280)))
    release("check", "-p", "e.pub", "-p", "long.pub", "--require", "all", "hybrid", status=1)
    release.put("short.pub", public_key_info(ML_DSA_44, start))
    release.refuses("short.pub", "wrong length for ML-DSA-44", "check", "-p", "short.pub", "hybrid")


@pytest.mark.ci
def test_the_stored_list(new):
    keys = [*OURS, *THEIRS, "-p", "ml-dsa-65.pub.pem", "-p", "ml-dsa-87.pub.pem", "--require", "all"]
    signers = as_json(new, "check", *keys, "ml-dsa")["signers"]
    assert [one["algorithm"] for one in signers[1:]] == ["ML-DSA-44", "ML-DSA-65", "ML-DSA-87"]
    assert signers[1]["fingerprint"] == hashlib.shake_256(der_of(new.get(THEIRS[1]))[-1312:]).hexdigest(32)
    good = new.get("ml-dsa.sig.2")
    new.put("ml-dsa.sig.2", bytes([good[0] ^ 1]) + good[1:])
    assert "only 3 of the 4" in new("check", *keys, "ml-dsa", status=1).stderr


@pytest.mark.ci
@pytest.mark.parametrize("level", ["44", "65", "87"])
def test_openssl_accepts_ours_and_we_accept_its(new, level):
    key, public = f"ml-dsa-{level}.key.pem", f"ml-dsa-{level}.pub.pem"
    new("manifest", "-k", key, "-k", "k.key", "-o", "SUMS", "m")
    new("verify", *OURS, "SUMS")
    openssl(new, f"pkeyutl -verify -pubin -inkey {public} -rawin -in SUMS -sigfile SUMS.sig.2")
    openssl(new, f"pkeyutl -sign -inkey {key} -rawin -in SUMS -out SUMS.sig.2")
    new("check", "-p", public, "SUMS")
    new("manifest", "--armor", "-k", key, "-fo", "SUMS", "m")
    new("check", "-p", public, "SUMS")
    new.put("SUMS", new.get("SUMS") + b"\n")
    new.refuses("SUMS", "not valid", "check", "-p", public, "SUMS", status=1)


@pytest.mark.ci
def test_forms_of_secret_keys(new):
    openssl(new, f"genpkey -algorithm ML-DSA-44 -pkeyopt hexseed:{SEED.hex()} -out both.key")
    openssl(new, "pkey -in both.key -pubout -out both.pub")
    openssl(new, "pkey -in both.key -aes256 -passout file:m -out sealed.key")
    expanded, public = der_of(new.get("both.key"))[-2560:], der_of(new.get("both.pub"))[-1312:]
    manifest = ["manifest", "-k", "x.key", "--passphrase-file", "m", "-fo", "SUMS", "k.pub"]
    for key in [
        new.get("both.key").decode().encode("utf-16"),
        new.get("sealed.key"),
        private_key_info(ML_DSA_44, der(0x80, SEED)),
        private_key_info(ML_DSA_44, der(4, expanded)),
        one_asymmetric_key(ML_DSA_44, der(0x80, SEED), public),
    ]:
        new.put("x.key", key)
        new(*manifest)
        new("check", "-p", "both.pub", "SUMS")
        new.refuses("both.key", "same key", *manifest, "-k", "both.key")
    for content, cause in [
        (der(0x30, der(4, SEED[::-1]), der(4, expanded)), "not what its seed stands for"),
        (der(4, expanded[:200] + bytes(8) + expanded[208:]), "damaged"),
        (der(4, SEED), "wrong length"),
        (der(0x80, SEED[1:]), "wrong length"),
        (der(0x30, der(4, SEED)), "layout"),
        (b"", "layout"),
    ]:
        new.refuses(new.put("x.key", private_key_info(ML_DSA_44, content)), cause, *manifest)
    new.put("x.key", one_asymmetric_key(ML_DSA_44, der(0x80, SEED), public[::-1]))
    new.refuses("x.key", "mismatched", *manifest)


@pytest.mark.ci
def test_the_manual(tmp_path):
    (tmp_path / "report.txt").write_text("All is well.\n")
    path = f"{built_for('other', 'pqov').parent}:{prefix_of('other')}/bin:/usr/bin:/bin"
    script = blocks("docs/cli.md", "sh", "A standardised post-quantum signature")
    assert "(ML-DSA-65, " in run_shell(script, tmp_path, {"PATH": path}).stdout


@pytest.mark.ci
def test_the_seed_is_wiped(new):
    need_linux()
    new.put("x.key", pem("PRIVATE KEY", private_key_info(ML_DSA_44, der(0x80, SEED))))
    new.command = [built_for("other", "tests/pqov_residue")]
    for planted in [{}, {"FORGET_TO_WIPE": "1"}]:
        new("manifest", "-k", "x.key", "-fo", "SUMS", "m", env={"FREED_BLOCKS": "freed"} | planted)
        assert (SEED[16:24] in new.get("freed")) == bool(planted)
