"""CI's share of the proofs, and faults that they must find. make prove runs them all."""

import dataclasses
import re
import sys

import pytest
from proofs.catalogue import PROOFS
from proofs.frama import TOOLS, analyse

from helpers.harness import ROOT, checkout, need, need_linux_x86, run

NAMED = {str(proof): proof for proof in PROOFS}

# The contracts of contracts/nist.h and model/libc.h that docs/assurance.md lists as assumed.
ASSUMED = {"randombytes", "cpu_has", "memcpy_of_bytes", "memmove_of_bytes", "memset_of_bytes"}
# Its contract in contracts/evaluation.h requires what is false, which shows that it is not called.
UNREACHED = {"aes_ctr_blocks"}


def serves(prover, user):
    """Whether a contract that is proved for one target holds for the other. A variant changes no callee."""
    if " " not in prover.target.name:
        flags = user.target.flags
        return {
            "gf16": "-D_OV16" in flags or "SNOVA" in flags or "Q=16" in flags,
            "gf256": "-D_OV256" in flags or "Q=256" in flags,
            "aes-bitsliced": "AES_BITSLICED" in flags,
            "aes-tables": "AES_TABLES" in flags,
        }.get(prover.target.name, True)
    return len({re.sub("-(classic|pkc) ", " ", proof.target.name) for proof in (prover, user)}) == 1


def test_every_contract_is_proved():
    assert len(NAMED) == len(PROOFS)
    for user in PROOFS:
        others = [proof for proof in PROOFS if proof is not user and serves(proof, user)]
        proved = {function for proof in others for function in proof.functions.split()}
        assert set(user.contracts.split()) <= proved | ASSUMED | UNREACHED, user


def need_analyser():
    need_linux_x86()
    need("gcc", *TOOLS)


# Verification and signing from the NIST API down, with every contract below them.
IN_CI = {
    "gf16": "word_steps word_loops",
    "shake256": "shake_steps shake_states shake_loops",
    "aes-bitsliced": "aes_steps aes_loops",
    "uov-Is ref": "nist core evaluation systems triangles folding public_derivation secret_derivation",
    "snova-24-5-4 ref": "nist verification signing derivation key_generation "
    "systems terms steps solver stream strips",
}


@pytest.mark.ci
@pytest.mark.parametrize("name", [f"{proof} {target}" for target in IN_CI for proof in IN_CI[target].split()])
def test_proved(name):
    need_analyser()
    assert analyse(NAMED[name], 64) == []


def only(name, function):
    """Only the preconditions of one function's calls. The prover gives up sooner on a false goal."""
    proof = NAMED[name]
    return dataclasses.replace(
        proof,
        functions=function,
        contracts=f"{proof.contracts} {proof.functions}",
        options=f"{proof.options} -wp-prop=@requires -wp-steps=300000",
    )


FAULTS = {
    "row length": (
        NAMED["evaluation uov-Is ref"],
        "src/uov/ref/ref_forms.h",
        ("b, i, UOV_M);", "b, i, UOV_M + 1);"),
        "precondition|out of bounds",
    ),
    "signed message's length": (
        only("nist uov-Is ref", "crypto_sign_open"),
        "src/common/nist_bodies.h",
        (" || smlen < CRYPTO_BYTES || !is_valid_message(m, smlen - CRYPTO_BYTES))", ")"),
        r"Goal typed_crypto_sign_open_call_\w+_requires",
    ),
    "key's length": (
        only("pieces uov-Is-pkc m4", "take_key"),
        "src/common/incremental_bodies.h",
        ("len <= CRYPTO_PUBLICKEYBYTES - before", "len <= CRYPTO_PUBLICKEYBYTES"),
        r"Goal typed_\w+_call_\w*take_\w*requires",
    ),
    "unwritten byte": (
        NAMED["core uov-Is ref"],
        "src/uov/parts/attempts.h",
        (
            "(signature, made, UOV_SIGNATURE_BYTES)",
            "(signature, made, UOV_SIGNATURE_BYTES - 1)",
        ),
        "postcondition",
    ),
    "unwritten element": (
        NAMED["steps snova-24-5-4 ref"],
        "src/snova/parts/terms.h",
        (
            "(size_t e = 0; e < elements; e++) {\n        matrix[e]",
            "(size_t e = 1; e < elements; e++) {\n        matrix[e]",
        ),
        "uninitialized|postcondition",
    ),
}


@pytest.mark.ci
@pytest.mark.parametrize("fault", FAULTS)
def test_planted(fault):
    need_analyser()
    proof, file, (right, wrong), complaint = FAULTS[fault]
    with checkout() as root:
        assert not proof.wp or analyse(proof, 64, root) == []
        text = (root / file).read_text()
        assert text.count(right) == 1
        (root / file).write_text(text.replace(right, wrong))
        assert re.search(complaint, "".join(analyse(proof, 64, root)))


@pytest.mark.ci
def test_table():
    """A result is kept only until a file that it rests on changes."""
    need_analyser()
    with checkout() as root:

        def prove(*words, status=0):
            environment = {"PYTHONPATH": f"{root}/unit_tests:{ROOT}"}
            done = run(sys.executable, "-m", "proofs.prove", *words, cwd=root, env=environment, status=status)
            return [line.split() for line in (done.stdout + done.stderr).splitlines()]

        row = ["load_word", "gf16", "32", "word_steps"]
        assert [*row, "proved"] in prove(*row[1:])
        assert [*row, "proved", "before"] in prove(*row[1:])
        path = root / "src/field/words.h"
        path.write_text(path.read_text().replace("memcpy(bytes, ", "memcpy(bytes + 1, "))
        assert [*row, "NOT", "PROVED"] in prove(*row[1:], status=1)
        assert prove("gf17", status=1) == [
            ["error:", "no", "proof", "has", "all", "of", "these", "words:", "gf17"]
        ]
