"""Where SNOVA differs from UOV."""

import pickle

import pqov
import pytest

from helpers.cli_support import pem, stored
from helpers.harness import SNOVA_OF_EACH_RANK

pytestmark = pytest.mark.filterwarnings("ignore:.* is experimental")


@pytest.mark.parametrize("name", [*SNOVA_OF_EACH_RANK, "24-5-4"])
def test_batches_tokens_and_pickles(name):
    key = pqov.SecretKey.from_seed(f"snova-{name}", bytes(range(48)))
    assert key.secret_bytes_raw()[:48] == bytes(range(48))
    public = pickle.loads(pickle.dumps(key.public_key()))
    key.precompute(2)
    messages = [b"", b"a", b"b"]
    for signature, message in zip(key.sign_many(messages), messages, strict=True):
        public.verify(signature, message)
        with pytest.raises(pqov.InvalidSignature):
            public.verify(signature, b"c")
    assert key.tokens_left == 0
    small = key.secret_bytes(pqov.Encoding.PEM, None, seed_only=True)
    assert len(small) < 500 and pqov.load_secret_key(small).public_key() == public


def test_an_experimental_set_warns():
    with pytest.warns(UserWarning, match="snova-I-X-aes is experimental: .*does not hash") as warned:
        pqov.SecretKey.generate("snova-I-X-aes")
    assert warned[0].filename == __file__


def test_standing():
    names = ["snova-I-K", "snova-24-5-4", "snova-I-X", "uov-Ip-r2"]
    assert [*map(pqov.standing, names)] == ["meets", "compatibility", "experimental", "weakened"]


def test_what_makes_no_sense():
    key = pqov.SecretKey.generate("snova1k")
    public, raw = key.public_key(), key.secret_bytes_raw()
    text = public.public_bytes(pqov.Encoding.PEM)
    for call, cause in [
        (lambda: pqov.load_public_key(text, compress=True), "snova-I-K key cannot be compressed"),
        (
            lambda: pqov.PublicKey.from_public_bytes("snova-I-K", bytes(376), compress=True),
            "cannot be compressed",
        ),
        (lambda: pqov.load_public_key(text, algorithm="snova-I-K-aes"), "a snova-I-K key, not snova-I-K-aes"),
        (lambda: pqov.SecretKey.generate("snova-I-K-pkc"), "another scheme's variant, pkc; SNOVA's are"),
        (lambda: pqov.SecretKey.from_seed("snova-I-K", bytes(32)), "seed has 48 bytes, not 32"),
        (lambda: pqov.SecretKey.from_secret_bytes("snova-I-K-aes", raw), "another set or variant"),
        (lambda: pqov.SecretKey.from_secret_bytes("snova-I-K", raw[:48] + bytes(48)), "binding is wrong"),
    ]:
        with pytest.raises(ValueError, match=cause):
            call()


def test_an_expanded_key_of_bouncy_castle():
    expanded = stored("snova/snova-24-5-4/bouncy-castle-esk.key.der")
    key = pqov.load_secret_key(pem("PRIVATE KEY", expanded).encode())
    assert key.secret_bytes_raw() == expanded[-48:]
    with pytest.warns(UserWarning, match=r"from bouncy-castle \(esk\) to bouncy-castle,"):
        short = key.secret_bytes(pqov.Encoding.DER, None)
    assert short == stored("snova/snova-24-5-4/bouncy-castle.key.der")
