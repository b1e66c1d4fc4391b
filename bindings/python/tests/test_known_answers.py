"""The package against the KAT digests and the known signatures."""

import os

import pqov
import pytest

from helpers.harness import (
    BACKENDS,
    DIMENSIONS,
    FASTEST,
    KAT_DIGESTS,
    SETS,
    SNOVA_ALGORITHMS,
    SNOVA_DIGESTS,
    VARIANTS,
    read_vectors,
)

EVERY = [(name, variant) for name in SETS for variant in VARIANTS]


def assert_digests(scripted_python, instances, records, backend=""):
    names = [f"OV({DIMENSIONS[name]})-{variant}" for name, variant in instances]
    ran, *digests = scripted_python("kat_digests.py", records, *names, backend=backend).split()
    assert ran == (backend or FASTEST)
    assert digests == [KAT_DIGESTS[name, variant, 10][records] for name, variant in instances]


def test_lists_every_algorithm():
    assert sorted(pqov.algorithms()) == sorted(f"uov-{name}-{variant}" for name, variant in EVERY)


def test_lists_by_scheme():
    assert sorted(pqov.algorithms("snova")) == sorted(SNOVA_ALGORITHMS)
    assert pqov.algorithms(None) == pqov.algorithms("uov") + pqov.algorithms("snova")
    with pytest.raises(ValueError, match="scheme must be"):
        pqov.algorithms("mayo")


def test_every_algorithm_of_snova(scripted_python):
    names = [name.upper().replace("-", "_") for name in SNOVA_ALGORITHMS]
    _, *digests = scripted_python("kat_digests.py", 1, *names).split()
    assert digests == [SNOVA_DIGESTS[name, "ssk"][1] for name in SNOVA_ALGORITHMS]


def test_every_algorithm_on_the_fastest_backend(scripted_python):
    assert_digests(scripted_python, EVERY, int(os.environ.get("KAT_RECORDS", "1")))


@pytest.mark.parametrize("backend", BACKENDS)
def test_every_backend(scripted_python, backend):
    assert_digests(scripted_python, [("Is", "pkc-skc"), ("Ip-r3", "classic")], 10, backend)


@pytest.mark.parametrize("name", SETS)
@pytest.mark.filterwarnings("ignore:.* is weakened")
def test_key_from_seed_accepts_known_signatures(name):
    rows = [row for row in read_vectors("signatures.tsv") if row[0] == f"uov-{name}"]
    (seed,) = {row[1] for row in rows}
    key = pqov.SecretKey.from_seed(f"uov-{name}-pkc-skc", bytes.fromhex(seed))
    assert key.secret_bytes_raw().hex() == seed
    for _, _, message, _, _, signature in rows:
        key.public_key().verify(bytes.fromhex(signature), bytes.fromhex(message.strip("-")))
