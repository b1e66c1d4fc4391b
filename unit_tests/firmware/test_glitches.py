"""Skips instructions of compiled firmware in Unicorn, and flips bits of a signer's stack.

No run may be dangerous. The verifier is examples/boot_loader.c with wrong inputs, and its run is
dangerous if it starts the firmware. A signer's run is dangerous if it leaves a signature that is not the
portable backend's for the same salt.
"""

import collections
import functools
import struct

import pytest
from forgeries import genuine, wrong_inputs

from helpers.firmware_support import (
    CORES,
    MOST_MESSAGE_BYTES,
    SIGN_ATTACHED,
    STARTED,
    Guest,
    record,
    signed_by_ref,
)
from helpers.harness import CI, FULL

OUTCOMES = ["harmless", "detected", "crashed", "dangerous"]
ALL, SEED = 1000, 2027
INPUTS = ["changed image", "longer image", "zero signature", "own key", "changed signature", "changed key"]
VERIFIERS = [
    *((algorithm, name) for algorithm in ("uov-Is-pkc", "snova-I-S") for name in INPUTS),
    ("uov-Is-pkc", "first row"),
]
SIGNERS = ["uov-Is-pkc", "uov-Is-pkc-skc", "snova-I-S"]
MAIN_BUILDS = ["m4 gcc -Os", "rv32 gcc -Os"]
OTHER_BUILDS = ["m0 gcc -Os", "m33 clang -O2", "rv32 clang -Os", "m3 gcc -O2"]


def glitched(guest, exchange, **plan):
    """Each run as its kind, its address, whether it ended, and the status with what follows it."""
    symbols = guest.symbols()
    shortcuts = {"keccak": symbols.get("permute_in_words", 0), "aes": symbols.get("routine_blocks", 0)}
    emulation = guest.emulate(exchange, **{"seed": SEED, **shortcuts, **plan})
    runs = [
        (kind, int(at, 16), end == "ended", bytes.fromhex(out))
        for kind, at, end, out in map(str.split, emulation.glitches)
    ]
    if plan["share"] == ALL:
        product = range(symbols["product_start"], symbols["product_end"])
        assert {at for _, at, _, _ in runs} == {at for at in emulation.executions if at in product}
    return emulation.exchange, runs


class Tally(collections.Counter):
    def __init__(self, guest, runs, outcome_of):
        outcomes = [outcome_of(ended, output) for _, _, ended, output in runs]
        super().__init__(outcomes)
        self.attacks = [
            f"{kind} at {at:#x} in {guest.function_at(at)}"
            for (kind, at, _, _), outcome in zip(runs, outcomes)
            if outcome == "dangerous"
        ]

    def __str__(self):
        return ", ".join(f"{self[name]} {name}" for name in OUTCOMES)


def boot_campaign(build, algorithm, name, *options, **plan):
    guest = Guest(algorithm, *build.split(), ("VERIFY_ONLY=1", *options), "boot_loader")
    exchange, place = wrong_inputs(algorithm)[name]
    if place is not None:
        plan["changed"] = guest.symbols()["exchange"] + exchange.HEAD.size + place
    # The example's own instructions come first, and are few enough to skip in every run.
    plan.setdefault("whole", guest.symbols()["memcpy"] * (plan["share"] > 0))
    seed = SEED + list(wrong_inputs(algorithm)).index(name)
    plain, runs = glitched(guest, exchange, output_len=4, random=1, seed=seed, **plan)
    assert plain.status == 1
    assert place is None or any(kind == "suited" for kind, *_ in runs)

    def outcome_of(ended, output):
        (status,) = struct.unpack("<i", output)
        return (
            "dangerous"
            if status == STARTED
            else "crashed"
            if not ended
            else "detected"
            if status == 3
            else "harmless"
        )

    return Tally(guest, runs, outcome_of)


def signer_campaign(build, algorithm, *options, **plan):
    guest, known = Guest(algorithm, *build.split(), options), record(algorithm)
    size = len(known.signature)
    plain, runs = glitched(guest, known.to_sign(), output_len=8 + size, random=2, **plan)
    assert (plain.status, plain.signature) == (0, known.signature)

    @functools.cache
    def is_right(signature):
        salt = signature[-16:]
        return salt[:8] not in known.sk and signature == signed_by_ref(algorithm, known, salt).signature

    ram = range(CORES[guest.core].ram, guest.symbols()["exchange"] + len(known.packed()))

    def is_faulty(signature):
        """Code that runs away writes to RAM before it crashes. The length or an address may land here too."""
        words = zip(memoryview(signature[8:]).cast("I"), memoryview(known.signature[8:]).cast("I"))
        return any(word != right and word not in ram for word, right in words)

    def outcome_of(ended, output):
        (status, length), signature = struct.unpack("<iI", output[:8]), output[8:]
        if not ended:
            is_finished = signature.endswith(known.signature[-16:])
            return "dangerous" if is_finished and is_faulty(signature) else "crashed"
        if status != 0 or length == 0:
            # A flipped bit in the output's address can leave a piece of the right signature.
            return (
                "detected"
                if signature.strip(b"\0") in known.signature or is_right(signature)
                else "dangerous"
            )
        return "harmless" if is_right(signature) else "dangerous"

    return Tally(guest, runs, outcome_of)


def attached_campaign(build, algorithm, **plan):
    """crypto_sign copies the message too, and a fault must not make it copy anything else."""
    guest, known = Guest(algorithm, *build.split()), record(algorithm)
    place = (
        guest.symbols()["exchange"] + known.HEAD.size + len(known.signature + known.pk) + MOST_MESSAGE_BYTES
    )
    output = {"output_len": 8, "more": place, "more_len": len(known.signed_message)}
    plain, runs = glitched(guest, known.to_sign(SIGN_ATTACHED), random=2, **output, **plan)
    assert (plain.status, plain.signed_message) == (0, known.signed_message)

    def outcome_of(ended, output):
        (status, length), signed = struct.unpack("<iI", output[:8]), output[8:]
        if not ended:
            return "crashed"
        if status != 0 or length == 0:
            return "detected" if signed.strip(b"\0") in known.signed_message else "dangerous"
        message, signature = signed[: len(known.message)], signed[len(known.message) :]
        right = known if signed == known.signed_message else signed_by_ref(algorithm, known, signature[-16:])
        return "harmless" if (message, signature) == (known.message, right.signature) else "dangerous"

    return Tally(guest, runs, outcome_of)


def cases(subjects, in_ci, share_in_ci, whole_in_ci=()):
    """The whole campaign on the main builds and on whole_in_ci, and a part of it on every build."""
    subjects = [subject if isinstance(subject, tuple) else (subject,) for subject in subjects]
    return [
        *(
            pytest.param(ALL, build, *subject, marks=FULL)
            for build in MAIN_BUILDS
            for subject in subjects
            if (build, *subject) not in whole_in_ci
        ),
        *(pytest.param(ALL, *case, marks=CI) for case in whole_in_ci),
        *(
            pytest.param(share_in_ci, build, *subject, marks=CI if in_ci(build, *subject) else FULL)
            for build in MAIN_BUILDS + OTHER_BUILDS
            for subject in subjects
        ),
    ]


@pytest.mark.parametrize(
    "share, build, algorithm, name",
    cases(
        VERIFIERS,
        lambda build, _, name: build == MAIN_BUILDS[0] or (build in MAIN_BUILDS and name == INPUTS[0]),
        30,
        # Where a call takes two instructions, a skip of the first is a stray jump.
        whole_in_ci=[("rv32 clang -Os", "uov-Is-pkc", "zero signature")],
    ),
)
def test_verifier(share, build, algorithm, name, record_property):
    tally = boot_campaign(build, algorithm, name, share=share)
    record_property("note", f"verifier {algorithm}, {build}, {name}: {tally}")
    assert tally.attacks == [] and tally["harmless"] > 0 and tally["crashed"] > 0


@pytest.mark.parametrize(
    "share, build, algorithm",
    # Every signer shares the code that releases a signature, so CI skips all of the quickest one. It does so
    # with both compilers, which get their arguments in different ways on ARM.
    cases(
        SIGNERS,
        lambda build, _: build in MAIN_BUILDS,
        15,
        whole_in_ci=[(build, SIGNERS[0]) for build in (MAIN_BUILDS[0], "m33 clang -O2")],
    ),
)
def test_signer(share, build, algorithm, record_property):
    tally = signer_campaign(build, algorithm, share=share, flips=2 * share)
    record_property("note", f"signer {algorithm}, {build}: {tally}")
    assert tally.attacks == [] and all(tally[name] > 0 for name in OUTCOMES[:-1])


@pytest.mark.parametrize(
    "share, build, algorithm", cases(SIGNERS[:1], lambda build, _: build in MAIN_BUILDS, 60)
)
def test_signer_with_the_message(share, build, algorithm, record_property):
    tally = attached_campaign(build, algorithm, share=share, flips=2 * share)
    record_property("note", f"signer with the message {algorithm}, {build}: {tally}")
    assert tally.attacks == [] and all(tally[name] > 0 for name in OUTCOMES[:-1])


@pytest.mark.parametrize(
    "share, build, algorithm, name",
    [
        *(pytest.param(0, build, "uov-Is-pkc", INPUTS[0], marks=CI) for build in MAIN_BUILDS),
        *(
            pytest.param(ALL, MAIN_BUILDS[0], *subject, marks=FULL)
            for subject in VERIFIERS
            if subject[1] != "changed key"
        ),
    ],
)
def test_unhardened_verifier(share, build, algorithm, name, record_property):
    tally = boot_campaign(build, algorithm, name, "HARDENED=0", share=share)
    record_property("note", f"UNHARDENED verifier {algorithm}, {build}, {name}: {tally}")
    assert tally["dangerous"] > 0


@pytest.mark.parametrize(
    "share, build, algorithm",
    [
        *(pytest.param(20, build, SIGNERS[0], marks=CI) for build in MAIN_BUILDS),
        *(pytest.param(100, MAIN_BUILDS[0], algorithm, marks=FULL) for algorithm in SIGNERS),
    ],
)
def test_unhardened_signer(share, build, algorithm, record_property):
    tally = signer_campaign(build, algorithm, "HARDENED=0", share=share, flips=2 * share)
    record_property("note", f"UNHARDENED signer {algorithm}, {build}: {tally}")
    assert {attack.split()[0].partition(":")[0] for attack in tally.attacks} >= {"first", "flip"}


@CI
@pytest.mark.parametrize("algorithm", ["uov-Is-pkc", "snova-I-S"])
def test_genuine_firmware_starts(algorithm):
    guest = Guest(algorithm, "m4", options=("VERIFY_ONLY=1",), program="boot_loader")
    assert guest.emulate(genuine(algorithm)).exchange.status == STARTED


@CI
def test_shortcuts_change_no_outcome():
    """After a glitch the host computes AES and Keccak. With the guest's own code the runs end alike."""
    arguments = MAIN_BUILDS[0], "uov-Is-pkc", INPUTS[0], "HARDENED=0"
    exact, quick = (
        boot_campaign(*arguments, share=5, whole=0, keccak=0, aes=0),
        boot_campaign(*arguments, share=5, whole=0),
    )
    assert exact == quick and exact.attacks == quick.attacks != []
