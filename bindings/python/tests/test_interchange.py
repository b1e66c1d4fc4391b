"""Files go both ways between the package and the pqov command, and other software's files are read."""

import pqov
import pytest

from helpers.harness import outside_samples

PEM, DER = pqov.Encoding.PEM, pqov.Encoding.DER
PASSPHRASE = "sésame".encode()


@pytest.mark.parametrize("algorithm", pqov.algorithms(None))
def test_same_files_as_the_command(command, tmp_path, algorithm):
    command("keygen", "-a", algorithm, "-o", "k")
    secret, public = (tmp_path / "k.key").read_bytes(), (tmp_path / "k.pub").read_bytes()
    key = pqov.load_secret_key(secret)
    assert key.algorithm == algorithm
    assert key.secret_bytes(PEM, None) == secret
    assert key.public_key().public_bytes(PEM) == public

    (tmp_path / "file").write_bytes(b"data\r\n")
    command("sign", "-k", "k.key", "file")
    pqov.load_public_key(public).verify((tmp_path / "file.sig").read_bytes(), b"data\r\n")
    (tmp_path / "ours.sig").write_bytes(key.sign(b"data\r\n"))
    command("verify", "-p", "k.pub", "-s", "ours.sig", "file")


@pytest.mark.parametrize(
    ("algorithm", "old", "new"),
    [("uov-Is-pkc-skc", "bouncy-castle", "oqs"), ("uov-Ip-r2-pkc", "oqs", "bouncy-castle")],
)
def test_a_change_of_oid_warns(command, tmp_path, algorithm, old, new):
    command("keygen", "-a", algorithm, "--oid", old, "-o", "k")
    key = pqov.load_secret_key((tmp_path / "k.key").read_bytes())
    public = pqov.load_public_key((tmp_path / "k.pub").read_bytes())
    for write, more in [
        (key.secret_bytes, [None]),
        (key.public_key().public_bytes, []),
        (public.public_bytes, []),
    ]:
        with pytest.warns(UserWarning, match=f"OID changes from {old} to {new}") as warned:
            write(PEM, *more)
        assert warned[0].filename == __file__
    assert key.public_key().public_bytes_raw() == public.public_bytes_raw()


@pytest.mark.filterwarnings("ignore:.* is weakened")
@pytest.mark.parametrize("algorithm", ["uov-Is-pkc-skc", "uov-Ip-r2-classic"])
def test_every_format_of_the_command(command, tmp_path, algorithm):
    key = pqov.SecretKey.from_seed(algorithm, bytes(range(200, 232)))
    public = key.public_key()
    (tmp_path / "k.key").write_bytes(key.secret_bytes(PEM, None))
    (tmp_path / "k.pub").write_bytes(public.public_bytes(PEM))

    def converted(name, form):
        command("convert", name, "--format", form, "-o", f"{name}.{form}")
        return (tmp_path / f"{name}.{form}").read_bytes()

    secrets = {form: converted("k.key", form) for form in ("der", "raw", "hex")}
    publics = {form: converted("k.pub", form) for form in ("der", "raw", "hex")}
    assert (secrets["der"], secrets["raw"]) == (key.secret_bytes(DER, None), key.secret_bytes_raw())
    assert (publics["der"], publics["raw"]) == (public.public_bytes(DER), public.public_bytes_raw())
    for form in secrets:
        assert pqov.load_secret_key(secrets[form], algorithm=algorithm).public_key() == public
        assert pqov.load_public_key(publics[form], algorithm=algorithm) == public


@pytest.mark.parametrize("encoding", pqov.Encoding)
def test_encrypted_keys_go_both_ways(command, tmp_path, encoding):
    command("keygen", "-o", "k", "--passphrase-env", "PASSPHRASE")
    key = pqov.load_secret_key((tmp_path / "k.key").read_bytes(), PASSPHRASE)
    (tmp_path / "ours.key").write_bytes(key.secret_bytes(encoding, PASSPHRASE))
    (tmp_path / "file").write_bytes(b"")
    command("sign", "-k", "ours.key", "file", status=2)
    command("sign", "-k", "ours.key", "--passphrase-env", "PASSPHRASE", "file")
    command("verify", "-p", "k.pub", "file")


def test_samples_from_other_software():
    samples = outside_samples()
    message = (samples / "message.txt").read_bytes()
    signatures = list(samples.glob("*/*/message.sig"))
    assert signatures
    for signature in signatures:
        (secret,) = signature.parent.glob("private.*")
        (public,) = signature.parent.glob("public.*")
        ours = pqov.load_secret_key(secret.read_bytes()).sign(message)
        for path in [public, *signature.parent.glob("cert.*")]:
            key = pqov.load_public_key(path.read_bytes())
            key.verify(signature.read_bytes(), message)
            key.verify(ours, message)


def test_seed_only(command, tmp_path):
    command("keygen", "--seed-only", "-o", "k")
    small = (tmp_path / "k.key").read_bytes()
    key = pqov.load_secret_key(small)
    assert key.secret_bytes(PEM, None, seed_only=True) == small
    sealed = key.secret_bytes(PEM, PASSPHRASE, seed_only=True)
    assert len(sealed) < 500 < len(key.secret_bytes(PEM, None))
    assert pqov.load_secret_key(sealed, PASSPHRASE).public_key() == key.public_key()
    with pytest.raises(ValueError, match="expanded"):
        pqov.SecretKey.generate("uov-Is-pkc").secret_bytes(DER, None, seed_only=True)
