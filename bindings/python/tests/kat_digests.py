"""kat_digests.py RECORDS NAME... prints the backend, then the SHA-256 of each algorithm's KAT file.

It uses the public API alone. scripted_random.c must be preloaded, to supply the seeds and the salts.
"""

import ctypes
import hashlib
import io
import sys
import warnings

import pqov

drbg = ctypes.CDLL(None)


def draw(length):
    out = ctypes.create_string_buffer(length)
    assert drbg.randombytes(out, ctypes.c_ulonglong(length)) == 0
    return out.raw


def with_randomness(randomness, call, *arguments):
    source = ctypes.c_char_p.in_dll(drbg, "scripted_random_next")
    source.value = randomness
    result = call(*arguments)
    source.value = None
    return result


def signature_of(key, salt, message):
    """A salt is the system's randomness plus a mask of the key's, which zeros for randomness show."""
    key.sign(b"")  # the first signature may draw more than a salt
    mask = with_randomness(bytes(len(salt)), key.sign, b"")[-len(salt) :]
    randomness = bytes(a ^ b for a, b in zip(salt, mask))
    signature = with_randomness(randomness, key.sign, message)
    assert with_randomness(randomness, key.sign_file, io.BytesIO(message)) == signature
    return signature


def digest_of(name, records):
    drbg.kat_drbg_seed(bytes(range(48)))
    inputs = [(draw(48), draw(33 * (count + 1))) for count in range(records)]
    snova = name.startswith("SNOVA")
    digest = hashlib.sha256(f"# {name}\n\n".encode())
    for count, (seed, message) in enumerate(inputs):
        drbg.kat_drbg_seed(seed)
        key = pqov.SecretKey.generate(name)
        signature = signature_of(key, draw(16), message)
        key.public_key().verify(signature, message)
        fields = {
            "count": count,
            "seed": seed,
            "mlen": len(message),
            "msg": message,
            "pk": key.public_key().public_bytes_raw(),
            "sk": key.secret_bytes_raw(),
            "smlen": len(message + signature),
            "sm": signature + message if snova else message + signature,
        }
        for field, value in fields.items():
            digest.update(
                f"{field} = {value.hex().upper() if isinstance(value, bytes) else value}\n".encode()
            )
        digest.update(b"\n")
    return digest.hexdigest()


if __name__ == "__main__":
    warnings.filterwarnings("ignore", ".* is (weakened|experimental)")
    print(pqov.backend(), *(digest_of(name, int(sys.argv[1])) for name in sys.argv[2:]))
