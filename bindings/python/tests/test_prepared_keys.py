"""Signing and verifying in batches, and compressed verifiers."""

import gc
import pickle
import sys

import pqov
import pytest


@pytest.mark.parametrize("count", [0, 1, 2, 150])
@pytest.mark.parametrize("container", [list, tuple, iter])
def test_a_batch_keeps_its_order(key, count, container):
    messages = [b"m" * length for length in range(count)]
    signatures = key.sign_many(container(messages))
    assert type(signatures) is list and all(type(signature) is bytes for signature in signatures)
    for signature, message in zip(signatures, messages, strict=True):
        key.public_key().verify(signature, message)


@pytest.mark.parametrize("name", ["uov-Is-pkc-skc", "uov-Ip-r3-classic"])
def test_the_same_randomness_gives_the_same_bytes(scripted_python, name):
    script = f"""
import ctypes, os, pqov
key, messages = pqov.SecretKey.generate("{name}"), [b"m" * length for length in range(70)]
key.sign(b"")
salts = os.urandom(16 * len(messages))
source = ctypes.c_char_p.in_dll(ctypes.CDLL(None), "scripted_random_next")
source.value = salts
singles = [key.sign(message) for message in messages]
source.value = salts
print(key.sign_many(messages) == singles, len({{signature[-16:] for signature in singles}}) == len(messages))
source.value = None
"""
    assert scripted_python("-c", script) == "True True\n"


@pytest.mark.parametrize("lend", [lambda buffer: buffer, memoryview, lambda b: memoryview(b).toreadonly()])
def test_a_batch_takes_each_message_as_it_was_yielded(key, lend):
    messages, buffer = [b"one", b"two", b"six"], bytearray(3)

    def reusing():
        for buffer[:] in messages:
            yield lend(buffer)

    for signature, message in zip(key.sign_many(reusing()), messages, strict=True):
        key.public_key().verify(signature, message)


def test_a_failing_iterator_takes_no_token(key):
    key.precompute(1)
    with pytest.raises(ZeroDivisionError):
        key.sign_many(bytearray(1 // n) for n in (1, 0))
    with pytest.raises(TypeError):
        key.sign_many(iter([b"good", "text"]))
    assert key.tokens_left == 1


@pytest.mark.parametrize("wrong", [b"", "", "text", None, 5, [b"good", None], [[b"nested"]]])
def test_a_bad_batch_takes_no_token(key, wrong):
    key.precompute(1)
    with pytest.raises(TypeError):
        key.sign_many(wrong)
    assert key.tokens_left == 1


def test_a_batch_takes_tokens_while_there_are_any(key):
    key.precompute(3)
    for left in (1, 0):
        for signature in key.sign_many([b"data"] * 2):
            key.public_key().verify(signature, b"data")
        assert key.tokens_left == left


@pytest.mark.parametrize(
    "name, compress", [("uov-Is-pkc-skc", False), ("uov-Is-pkc-skc", True), ("snova-I-K", False)]
)
@pytest.mark.parametrize("container", [list, iter])
def test_a_batch_has_a_verdict_on_each_signature(name, compress, container):
    key = pqov.SecretKey.generate(name)
    public = pqov.PublicKey.from_public_bytes(name, key.public_key().public_bytes_raw(), compress=compress)
    messages = [b"m" * length for length in range(70)]
    signatures = [key.sign(message) for message in messages]
    for count in (0, 1, 70):
        assert public.verify_many(container(signatures[:count]), container(messages[:count])) is None

    # The short one and the long one would join into two good ones.
    joined = signatures[5] + signatures[6]
    wrong = {0: signatures[1], 5: joined[:10], 6: joined[10:], 9: b"", 69: signatures[69] + b"\0"}
    with pytest.raises(pqov.InvalidSignature, match="5 of 70 signatures, first at index 0") as caught:
        public.verify_many(
            container([wrong.get(i, s) for i, s in enumerate(signatures)]), container(messages)
        )
    assert pickle.loads(pickle.dumps(caught.value)).valid == [i not in wrong for i in range(70)]


def test_a_malformed_batch_is_refused_and_released(key):
    public, signature, message = key.public_key(), key.sign(b"data"), bytearray(b"data")
    for signatures, messages in [([], [message]), ([signature], []), ([signature], [message] * 2)]:
        with pytest.raises(ValueError, match="counts"):
            public.verify_many(signatures, messages)
    for signatures, messages in [
        (b"", []),
        ([], b""),
        ([None], [message]),
        ([signature] * 2, [message, "text"]),
    ]:
        with pytest.raises(TypeError):
            public.verify_many(signatures, messages)
    message.clear()  # a BufferError if it were still held


@pytest.mark.parametrize("name", ["uov-Is-pkc-skc", "uov-Ip-r3-classic"])
def test_a_compressed_key_refuses_every_altered_byte(name):
    key = pqov.SecretKey.generate(name)
    public = pqov.load_public_key(key.public_key().public_bytes(pqov.Encoding.PEM), compress=True)
    assert public == key.public_key() == pickle.loads(pickle.dumps(public))
    good = key.sign(b"data")
    for i in range(len(good)):
        public.verify(good, b"data")
        with pytest.raises(pqov.InvalidSignature):
            public.verify(good[:i] + bytes([good[i] ^ 1 << i % 8]) + good[i + 1 :], b"data")


def test_only_a_key_that_is_asked_to_draws_a_secret(scripted_python):
    script = """
import ctypes, pqov
key = pqov.SecretKey.generate("uov-Is-pkc")
signature, raw = key.sign(b""), key.public_key().public_bytes_raw()
ctypes.c_int.in_dll(ctypes.CDLL(None), "scripted_random_fails").value = 1
for options in [{}, {"compress": True}]:
    for load in (pqov.load_public_key, pqov.PublicKey.from_public_bytes):
        try:
            public = load(data=raw, algorithm=key.algorithm, **options)
            print([public.verify(signature, b"") for _ in range(3)])
        except OSError as error:
            print(error)
try:
    key.sign_many([b""])
except OSError as error:
    print(error)
"""
    expected = "[None, None, None]\n" * 2 + "the system gave no randomness\n" * 3
    assert scripted_python("-c", script) == expected


def test_verify_takes_the_same_arguments_before_and_after_its_key_is_prepared(key):
    public, signature = key.public_key(), key.sign(b"data")
    counts = [sys.getrefcount(one) for one in (public, signature)]
    for _ in range(3):
        public.verify(signature, b"data")
        public.verify(signature, data=b"data")
        public.verify(data=bytearray(b"data"), signature=signature)
        for wrong, cause in (signature[::-1], "not valid"), (signature[1:], "96 bytes, not 95"):
            with pytest.raises(pqov.InvalidSignature, match=cause):
                public.verify(wrong, b"data")
        with pytest.raises(TypeError):
            public.verify(signature)
        with pytest.raises(TypeError):
            public.verify(signature, b"data", data=b"data")
    gc.collect()
    assert [sys.getrefcount(one) for one in (public, signature)] == counts
