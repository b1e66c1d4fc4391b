"""Who counts as a signer: keys that accept another's signature, and keys that share a seed."""

import pytest

from helpers.cli_support import public_key_info
from helpers.release_support import as_json, sha512

IS_CLASSIC = "1.3.9999.9.1.1"


@pytest.fixture
def twins(pqov):
    """a has signed the lists SUMS and foreign. other is a with one bit flipped, and accepts both."""
    pqov("keygen", "-a", "uov-Is-classic", "-o", "a")
    pqov.put("foreign", f"{sha512(pqov.get('m'))}  m\n")
    pqov("manifest", "-k", "a.key", "-o", "SUMS", "m")
    # The key starts with a row of 32 bytes for each product x[i] * x[j], i <= j < 96. Take one that is zero.
    pairs, rows = [(i, j) for i in range(96) for j in range(i, 96)], []
    while not rows:
        pqov("sign", "-fk", "a.key", "SUMS", "foreign")
        x, y = (
            [b >> shift & 15 for b in pqov.get(f"{n}.sig") for shift in (0, 4)] for n in ("SUMS", "foreign")
        )
        rows = [row for row, (i, j) in enumerate(pairs) if x[i] * x[j] == 0 == y[i] * y[j]]
    pk = bytearray(pqov("convert", "--format=raw", "a.pub", text=False).stdout)
    pk[32 * rows[-1]] ^= 1
    pqov.put("other.pub", public_key_info(IS_CLASSIC, bytes(pk)))
    pqov("verify", "-p", "other.pub", "SUMS", "foreign")
    return pqov


def test_a_key_that_accepts_anothers_signature(twins):
    for first, second in ("a.pub", "other.pub"), ("other.pub", "a.pub"):
        keys = ["-p", first, "-p", second]
        assert [signer["file"] for signer in as_json(twins, "check", *keys, "SUMS")["signers"]] == ["a.pub"]
        assert twins("check", *keys, "--require", "all", "SUMS", status=1).stdout == ""
        for line in ["verify SUMS", "check foreign", "check --require all foreign"]:
            done = twins(*line.split(), *keys, status=1)
            assert done.stdout == "" and "two different keys" in done.stderr


def test_variants_are_one_key(pqov):
    pqov("convert", "--variant", "classic", "-o", "wide.pub", "k.pub")
    pqov("manifest", "-k", "k.key", "-o", "SUMS", "m")
    for keys in ["-p wide.pub -p k.pub", "-p k.pub -p wide.pub"]:
        pqov("verify", *keys.split(), "m")
        pqov("check", *keys.split(), "--require", "all", "SUMS")


@pytest.mark.parametrize(
    "algorithms",
    [
        "snova-I-X snova-I-X-aes snova-24-5-4 snova-37-8-4",
        "uov-Is-pkc-skc uov-Ip-r2-pkc-skc uov-Ip-r3-pkc-skc",
    ],
)
def test_one_seed_is_one_signer(algorithms, pqov):
    pqov.put("SUMS", f"{sha512(pqov.get('m'))}  m\n")
    seed, check = bytes(range(128, 176)), ["check", "SUMS"]
    for i, name in enumerate(algorithms.split()):
        pqov.put(f"{i}.key", seed[: 32 if name.startswith("uov") else 48])
        pqov("convert", "-a", name, *["--variant", "classic"] * ("r3" in name), "-fo", f"{i}.key", f"{i}.key")
        pqov("pubkey", "-k", f"{i}.key", "-o", f"{i}.pub")
        pqov("sign", "-k", f"{i}.key", "-o", f"{i}.sig", "SUMS")
        check += ["-p", f"{i}.pub", "-s", f"{i}.sig"]
    pqov(*check)
    pqov.refuses("SUMS", "only 1 of the 2.*one seed", *check, "--require", "2", status=1)
    pqov.refuses("1.key", "same seed", "manifest", "-k", "0.key", "-k", "1.key", "-o", "new", "m")
