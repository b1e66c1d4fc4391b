"""Signing and verifying: inputs, files, errors, threads and tokens."""

import array
import ctypes
import io
import mmap
import os
import sys
import threading
import time
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import pqov
import pytest


def mapped(data):
    memory = mmap.mmap(-1, len(data))
    memory.write(data)
    return memory


BYTES_LIKE = {
    "bytearray": bytearray,
    "slice": lambda data: memoryview(b"x" + data + b"y")[1:-1],
    "words": lambda data: array.array("I", data),
    "matrix": lambda data: memoryview(data).cast("B", (4, len(data) // 4)),
    "ctypes": lambda data: ctypes.create_string_buffer(data, len(data)),
    "mmap": mapped,
}


@pytest.mark.parametrize("like", BYTES_LIKE.values(), ids=BYTES_LIKE)
def test_any_bytes_like_input(key, like):
    public, name = key.public_key(), key.algorithm
    public.verify(key.sign(like(b"12345678")), b"12345678")
    public.verify(like(key.sign(b"12345678")), like(b"12345678"))
    public.verify(key.sign_many([like(b"12345678")])[0], b"12345678")
    with pytest.raises(TypeError, match="not a single message"):
        key.sign_many(like(b"12345678"))
    assert pqov.PublicKey.from_public_bytes(name, like(public.public_bytes_raw())) == public
    assert pqov.SecretKey.from_seed(name, like(key.secret_bytes_raw())).public_key() == public
    assert pqov.SecretKey.from_secret_bytes(name, like(key.secret_bytes_raw())).public_key() == public
    pem = key.secret_bytes(pqov.Encoding.PEM, None)
    assert pqov.load_secret_key(like(pem + b"\n" * (-len(pem) % 4))).public_key() == public


@pytest.mark.parametrize("wrong", ["text", None, 5, [1, 2], io.BytesIO(b"data"), memoryview(b"abcd")[::2]])
def test_anything_else_is_refused(key, wrong):
    public, signature = key.public_key(), key.sign(b"")
    for call in (
        lambda: key.sign(wrong),
        lambda: key.sign_many([b"good", wrong]),
        lambda: public.verify(signature, wrong),
        lambda: public.verify(wrong, b""),
        lambda: pqov.SecretKey.from_seed(key.algorithm, wrong),
        lambda: pqov.load_public_key(wrong),
    ):
        with pytest.raises(BufferError if isinstance(wrong, memoryview) else TypeError):
            call()


def test_buffers_are_released_after_success_and_failure(key):
    data, public = bytearray(96), key.public_key()
    key.sign(data)
    key.sign_many([data, data])
    key.secret_bytes(pqov.Encoding.DER, data)
    for call in (
        lambda: key.sign_many([data, data, "text", data]),
        lambda: public.verify(data, data),
        lambda: public.verify(b"", data),
        lambda: public.verify(data, "text"),
        lambda: pqov.SecretKey.from_seed(key.algorithm, data),
        lambda: pqov.SecretKey.from_secret_bytes(key.algorithm, data),
        lambda: pqov.load_secret_key(data, data),
        lambda: pqov.load_secret_key(data, "text"),
    ):
        with pytest.raises((pqov.InvalidSignature, TypeError, ValueError)):
            call()
    data.clear()  # A BufferError while any view is held.


@pytest.mark.parametrize("earlier_uses", [0, 2])
@pytest.mark.parametrize("as_file", [False, True])
@pytest.mark.parametrize("compress", [False, True])
def test_only_the_right_signature_is_valid(key, earlier_uses, as_file, compress):
    def verify(signature, data):
        raw = key.public_key().public_bytes_raw()
        public = pqov.PublicKey.from_public_bytes(key.algorithm, raw, compress=compress)
        for _ in range(earlier_uses):
            public.verify(good, b"data")
        return public.verify_file(signature, io.BytesIO(data)) if as_file else public.verify(signature, data)

    good = key.sign(b"data")
    assert verify(good, b"data") is None
    for signature, data in [
        (good, b"datA"),
        (good, b""),
        (bytes([good[0] ^ 1]) + good[1:], b"data"),
        (good[:-1] + bytes([good[-1] ^ 128]), b"data"),
        (good[:-1], b"data"),
        (good + b"\0", b"data"),
        (b"", b"data"),
        (pqov.SecretKey.generate(key.algorithm).sign(b"data"), b"data"),
    ]:
        with pytest.raises(pqov.InvalidSignature):
            verify(signature, data)


def test_names_the_round_that_a_signature_fits():
    public = pqov.SecretKey.generate("uov-Ip-r3-pkc").public_key()
    with pytest.raises(
        pqov.InvalidSignature, match="135 bytes, not 128, which is the length for uov-Ip-r2-pkc"
    ):
        public.verify(bytes(128), b"")


@pytest.mark.parametrize("length", [0, 1, 136, 2**18, 2**19 + 1])
def test_files_are_read_from_where_they_stand(key, tmp_path, length):
    data = os.urandom(length)
    (tmp_path / "file").write_bytes(b"head" + data)
    with open(tmp_path / "file", "rb") as file:
        file.read(4)
        key.public_key().verify(key.sign_file(file), data)
        file.seek(4)
        key.public_key().verify_file(key.sign(data), file)


class Pieces:
    """A file that gives these pieces, whatever size is asked for, and raises those that are exceptions."""

    def __init__(self, *pieces):
        self.pieces = iter(pieces)

    def read(self, size):
        piece = next(self.pieces, b"")
        if isinstance(piece, Exception):
            raise piece
        return piece


def test_a_short_read_is_not_the_end(key):
    key.public_key().verify(key.sign_file(Pieces(b"d", bytearray(b"at"), b"a")), b"data")


def test_a_file_that_fails_gives_no_result(key):
    signature = key.sign(b"part")
    for use in (key.sign_file, lambda file: key.public_key().verify_file(signature, file)):
        with pytest.raises(OSError, match="disk"):
            use(Pieces(b"part", OSError("disk")))
        with pytest.raises(BlockingIOError):
            use(Pieces(b"part", None))
        for wrong in (io.StringIO(""), "name.txt", b"part"):
            with pytest.raises(TypeError, match="binary mode"):
                use(wrong)


def test_a_file_takes_constant_memory(key, tmp_path):
    with open(tmp_path / "file", "w+b") as file:
        file.truncate(16 << 20)
        tracemalloc.start()
        key.sign_file(file)
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        assert file.tell() == 16 << 20
    assert peak < 1 << 20


def test_without_randomness_nothing_is_made(scripted_python):
    script = """
import ctypes, pqov
key = pqov.SecretKey.generate("uov-Is")
ctypes.c_int.in_dll(ctypes.CDLL(None), "scripted_random_fails").value = 1
for call, argument in [(key.generate, "uov-Is"), (key.sign, b""), (key.sign, b""), (key.precompute, 1)]:
    try:
        call(argument)
    except OSError as error:
        print(error)
"""
    assert scripted_python("-c", script) == "the system gave no randomness\n" * 4


def lets_other_threads_run(call):
    """With switching turned off, the other thread can run only while call has released the GIL."""
    gate, ran = threading.Lock(), []
    gate.acquire()
    thread = threading.Thread(target=lambda: ran.append(gate.acquire()))
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        thread.start()
        gate.release()
        deadline = time.monotonic() + (30 if call else 0.1)
        while not ran and time.monotonic() < deadline:
            if call:
                call()
        return bool(ran)
    finally:
        sys.setswitchinterval(interval)
        thread.join()


def test_the_gil_is_released(key):
    assert not lets_other_threads_run(None)
    public, raw, der = key.public_key(), key.secret_bytes_raw(), key.secret_bytes(pqov.Encoding.DER, None)
    for _ in range(2):  # Expanding the keys must not be what releases it below.
        signature = key.sign(b"")
        public.verify(signature, b"")
    stream = pqov._native.stream_new()
    assert lets_other_threads_run(lambda: key.sign(b""))
    assert lets_other_threads_run(lambda: public.verify(signature, b""))
    assert lets_other_threads_run(lambda: pqov._native.stream_update(stream, der))
    assert lets_other_threads_run(lambda: pqov.SecretKey.generate("uov-Is"))
    assert lets_other_threads_run(lambda: pqov.SecretKey.from_secret_bytes(key.algorithm, raw))
    assert lets_other_threads_run(lambda: pqov.load_secret_key(der))
    assert lets_other_threads_run(lambda: key.secret_bytes(pqov.Encoding.DER, b"password"))
    assert lets_other_threads_run(lambda: key.precompute(1))
    assert lets_other_threads_run(lambda: key.sign_many([b"a", b"b"]))
    compressed = pqov.PublicKey.from_public_bytes(key.algorithm, public.public_bytes_raw(), compress=True)
    assert lets_other_threads_run(lambda: compressed.verify(signature, b""))
    fresh = [pqov._native.public_part(key._key) for _ in range(500)]
    assert lets_other_threads_run(lambda: fresh and pqov._native.compress(fresh.pop()))


def test_threads_share_a_fresh_key(key):
    start = threading.Barrier(4)

    def work(_):
        start.wait()
        key.precompute(10)
        signatures = [key.sign(b"data") for _ in range(25)]
        for signature in signatures:
            key.public_key().verify(signature, b"data")
        return signatures

    with ThreadPoolExecutor(4) as pool:
        assert len({signature for some in pool.map(work, range(4)) for signature in some}) == 100
    assert key.tokens_left == 0


def test_each_signature_takes_one_token(key):
    assert key.tokens_left == 0
    key.precompute(1)
    key.precompute(0)
    key.precompute(2)
    for left, as_file in [(2, False), (1, True), (0, False), (0, False)]:
        signature = key.sign_file(io.BytesIO(b"data")) if as_file else key.sign(b"data")
        key.public_key().verify(signature, b"data")
        assert key.tokens_left == left


@pytest.mark.parametrize(
    ("count", "error"), [(-1, ValueError), (2**20, ValueError), (2**64 + 1, ValueError), (1.0, TypeError)]
)
def test_a_bad_count_adds_no_tokens(key, count, error):
    key.precompute(1)
    with pytest.raises(error):
        key.precompute(count)
    assert key.tokens_left == 1


def test_a_forked_child_has_no_tokens(key):
    key.precompute(2)
    child = os.fork()
    if child == 0:
        status = 100
        try:
            left = key.tokens_left
            key.public_key().verify(key.sign(b"data"), b"data")
            status = left
        finally:
            os._exit(status)
    assert os.waitpid(child, 0)[1] == 0
    assert key.tokens_left == 2
