"""Key objects, and their import and export."""

import copy
import pickle
import warnings
import weakref

import pqov
import pytest

PEM, DER = pqov.Encoding.PEM, pqov.Encoding.DER


def test_names_are_looked_up_as_in_c():
    assert pqov.SecretKey.generate("UOV_is+PKC").algorithm == "uov-Is-pkc"
    assert pqov.SecretKey.generate("uov-Ip-r3").public_key().algorithm == "uov-Ip-r3-classic"
    for name in ("uov-Ip", "", "uov-Is\0", "ed25519"):
        with pytest.raises(ValueError, match="unknown algorithm"):
            pqov.SecretKey.generate(name)


def test_the_names_of_other_software():
    for name in ("OV_Is_pkc_skc", "OV-Is-pkc-skc"):
        assert pqov.SecretKey.generate(name).algorithm == "uov-Is-pkc-skc"
    for name in ("OV_Ip_pkc", "OV-Ip-pkc", "uov-Ip-pkc"):
        with pytest.raises(ValueError, match=r"names no round; choose uov-Ip-r3-pkc, .* uov-Ip-r2-pkc$"):
            pqov.SecretKey.generate(name)


def test_swapped_arguments_show_no_secret():
    with pytest.raises(TypeError, match="must be a str") as raised:
        pqov.SecretKey.from_seed(b"hush" * 8, "uov-Is")
    assert "hush" not in str(raised.value)


@pytest.mark.parametrize(
    ("make", "more"), [(pqov.SecretKey.generate, []), (pqov.SecretKey.from_seed, [bytes(32)])]
)
def test_a_new_weakened_key_warns(make, more):
    with pytest.warns(UserWarning, match="uov-Ip-r2-pkc is weakened") as warned:
        make("uov-Ip-r2-pkc", *more)
    assert warned[0].filename == __file__
    make("uov-Ip-r3-pkc", *more)


def test_half_of_a_hex_seed_warns():
    seed, name = bytes(range(32)), "uov-Is-pkc-skc"
    half = seed[:16].hex().encode()
    with pytest.warns(UserWarning, match="32 bytes of ASCII") as warned:
        assert pqov.load_secret_key(half, algorithm=name).secret_bytes_raw() == half
    assert warned[0].filename == __file__
    with warnings.catch_warnings(action="error"):
        with pytest.raises(UserWarning):
            pqov.load_secret_key(half, algorithm=name)
        pqov.load_secret_key(seed.hex().encode(), algorithm=name)
        pqov.SecretKey.from_secret_bytes(name, half)


def test_raw_bytes_must_have_their_own_length(key):
    secret, public = key.secret_bytes_raw(), key.public_key().public_bytes_raw()
    for make, wrong, expected in [
        (pqov.SecretKey.from_seed, [b"", secret[1:], secret + b"\0"], "seed has 32 bytes"),
        (pqov.SecretKey.from_secret_bytes, [b"", public], "secret key has 32 bytes"),
        (pqov.PublicKey.from_public_bytes, [public[1:], secret], "public key has 66576 bytes"),
    ]:
        for data in wrong:
            with pytest.raises(ValueError, match=f"{expected}, not {len(data)}"):
                make(key.algorithm, data)


def test_a_damaged_expanded_key_is_refused():
    raw = bytearray(pqov.SecretKey.generate("uov-Is-pkc").secret_bytes_raw())
    raw[-1] ^= 1
    with pytest.raises(ValueError, match="damaged"):
        pqov.SecretKey.from_secret_bytes("uov-Is-pkc", raw)


def test_a_key_does_not_follow_the_buffer_it_came_from(key):
    seed = bytearray(key.secret_bytes_raw())
    again = pqov.SecretKey.from_secret_bytes(key.algorithm, seed)
    seed[:] = bytes(32)
    key.public_key().verify(again.sign(b"data"), b"data")


def test_a_secret_key_stays_put(key):
    assert repr(key) == str(key) == "<pqov.SecretKey uov-Is-pkc-skc>"
    for leak in (copy.copy, copy.deepcopy, vars, bytes, memoryview):
        with pytest.raises(TypeError):
            leak(key)
    for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
        with pytest.raises(TypeError, match="cannot be pickled or copied"):
            pickle.dumps([key], protocol)


def test_a_public_key_is_a_value(key):
    public = key.public_key()
    copies = [pickle.loads(pickle.dumps(public)), copy.copy(public), copy.deepcopy(public)]
    assert {public, *copies} == {public}
    assert public != pqov.SecretKey.generate(key.algorithm).public_key()
    assert public != pqov.PublicKey.from_public_bytes("uov-Is-pkc", public.public_bytes_raw())
    assert public != public.public_bytes_raw()
    assert repr(public) == "<pqov.PublicKey uov-Is-pkc-skc>"


def test_looking_a_public_key_up_does_not_export_it_again(key, monkeypatch):
    public = key.public_key()
    twin = copy.copy(public)
    owners = {public: "first", twin: "second"}
    monkeypatch.delattr(pqov._native, "dump")
    assert owners[public] == owners[twin] == "second"


def test_a_public_key_outlives_its_secret_key():
    key = pqov.SecretKey.generate("uov-Is")
    public, signature, watcher = key.public_key(), key.sign(b"data"), weakref.ref(key)
    del key
    assert watcher() is None
    public.verify(signature, b"data")


@pytest.mark.parametrize("kind", [pqov.SecretKey, pqov.PublicKey])
def test_there_are_no_empty_keys(kind):
    with pytest.raises(TypeError, match=r"use SecretKey\."):
        kind()


@pytest.mark.parametrize("encoding", pqov.Encoding)
def test_passwords(key, encoding):
    plain, sealed = key.secret_bytes(encoding, None), key.secret_bytes(encoding, b"open\0sesame")
    assert pqov.load_secret_key(sealed, bytearray(b"open\0sesame")).secret_bytes(encoding, None) == plain
    with pytest.raises(ValueError, match="wrong passphrase"):
        pqov.load_secret_key(sealed, b"open")
    with pytest.raises(TypeError, match="is encrypted"):
        pqov.load_secret_key(sealed)
    with pytest.raises(TypeError, match="not encrypted"):
        pqov.load_secret_key(plain, b"open")
    with pytest.raises(ValueError, match="empty"):
        key.secret_bytes(encoding, b"")


def test_an_encoding_is_never_guessed(key):
    with pytest.raises(TypeError, match="Encoding"):
        key.secret_bytes("PEM", None)


def test_bad_files_say_what_is_wrong(key):
    secret, public = key.secret_bytes(DER, None), key.public_key().public_bytes(DER)
    for load, data, algorithm, reason in [
        (pqov.load_secret_key, public, None, "a public key, where"),
        (pqov.load_public_key, secret, None, "a secret key, where"),
        (pqov.load_public_key, public[:-1], None, "truncated"),
        (pqov.load_public_key, public, "uov-Ip-r3", "uov-Is-pkc-skc"),
        (pqov.load_public_key, b"", None, "empty"),
        (pqov.load_public_key, b"Dear reader, no key here.", None, "not a key"),
        (pqov.load_secret_key, bytes(range(128, 160)), None, "which algorithm"),
        (pqov.load_secret_key, secret[:-1] + bytes([secret[-1] ^ 1]), None, "public key"),
    ]:
        with pytest.raises(ValueError, match=reason):
            load(data, algorithm=algorithm)


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16"])
def test_untidy_text_reads_the_same(key, codec):
    text = "My key:\n" + key.public_key().public_bytes(PEM).decode().rstrip()
    assert pqov.load_public_key(text.replace("\n", "\r\n").encode(codec)) == key.public_key()
