"""`make firmware`: known answers on each core, its needs and limits, the hooks and constant time."""

import hashlib
import os
import re

import pytest

from helpers.doc_commands import blocks, run_shell
from helpers.firmware_support import (
    ACCEPTED,
    CHECK_KEY,
    CORES,
    IN_PIECES,
    KEYPAIR,
    OPEN,
    REFUSED,
    SIGN,
    SIGN_ATTACHED,
    SIGN_IN_PLACE,
    VERIFY,
    Guest,
    firmware,
    record,
    with_keys_of,
)
from helpers.harness import (
    CI,
    FULL,
    QUICK,
    SETS,
    SNOVA_DIGESTS,
    VARIANTS,
    built,
    checkout,
    make,
    need,
    need_openssl,
    run,
    scratch,
    tiered,
)

PAGE = "docs/cortex-m4.md"
KIB = 1024
SMALL = ["uov-Is-pkc", "snova-I-S"]
ALGORITHMS = [f"uov-{name}-{variant}" for name in SETS for variant in VARIANTS]
ALGORITHMS += [name + "-esk" * (form == "esk") for name, form in SNOVA_DIGESTS]
# Between them: both fields, every variant, every rank, both rounds and both streams.
VARIED = ["uov-Is-classic", "uov-Ip-r3-pkc-skc", "snova-I-X-aes", "snova-V-B", "snova-24-5-4-esk"]
HOOKS = "HOOKS=aes keccak"


def flipped(data, at):
    return bytes(byte ^ 0x10 * (i == at % len(data)) for i, byte in enumerate(data))


def without_signature(emulation):
    signature = emulation.exchange.signature
    return emulation.dead_stack.replace(signature, bytes(len(signature)))


def assert_known_answers(guest):
    known = record(guest.algorithm)
    blank = known.but(operation=KEYPAIR, pk=bytes(len(known.pk)), sk=bytes(len(known.sk)))
    keys, signed = guest.run(blank), guest.run(known.to_sign())
    assert (keys.status, keys.pk, keys.sk) == (0, known.pk, known.sk)
    assert (signed.status, signed.signature, signed.output_len) == (0, known.signature, len(known.signature))
    assert guest.run(known.but(operation=VERIFY)).status == 0
    assert guest.run(known).status == ACCEPTED
    assert guest.run(known.but(message=flipped(known.message, 0))).status == REFUSED
    attached = guest.run(known.to_sign(SIGN_ATTACHED))
    assert (attached.status, attached.signed_message) == (0, known.signed_message)
    assert attached.output_len == len(known.signed_message)
    opened = guest.run(known.but(operation=OPEN, message=bytes(len(known.message))))
    assert (opened.status, opened.message, opened.output_len) == (0, known.message, len(known.message))


@pytest.mark.parametrize(
    "algorithm",
    tiered(ALGORITHMS, lambda name: QUICK if name in SMALL else CI if name in VARIED else FULL),
)
def test_on_the_pc(algorithm):
    guest, known = (
        Guest(algorithm, flags="-O1 -fsanitize=address,undefined -fno-sanitize-recover=all"),
        record(algorithm),
    )
    guest = Guest(algorithm, flags="-O1") if algorithm in SMALL else guest
    assert_known_answers(guest)
    assert guest.run(known.but(operation=OPEN, signed_message=flipped(known.signed_message, 40))).status == -1
    for field in "signature", "pk", "fingerprint":
        for at in 0, -1:
            assert guest.run(known.but(**{field: flipped(getattr(known, field), at)})).status == REFUSED
    assert guest.run(known.but(operation=VERIFY, signature=flipped(known.signature, 3))).status == -1
    without_randomness = guest.run(known.to_sign().but(failing_call=1))
    assert without_randomness.status == -1 and not any(without_randomness.signature)


@pytest.mark.parametrize(
    "core, compiler, flags, algorithm",
    tiered(
        [
            (core, cc, "-Os", name)
            for core in CORES
            for cc in ("gcc", "clang")
            for name in [*SMALL, *VARIED[1:3]]
        ]
        + [
            (core, cc, flags, name)
            for core in ("m0", "m4", "rv32")
            for cc in ("gcc", "clang")
            for flags in ("-O0", "-O2")
            for name in SMALL
        ],
        lambda core, cc, flags, name: CI if flags == "-Os" and name in SMALL and core != "m23" else FULL,
    ),
)
def test_on_a_board(core, compiler, flags, algorithm):
    """The image links with four functions of the C library, and without the compiler's own unless at -O0."""
    assert_known_answers(Guest(algorithm, core, compiler, flags))


@CI
@pytest.mark.parametrize("algorithm", SMALL)
def test_a_failure_clears_the_output_but_not_the_message(algorithm):
    guest, known = Guest(algorithm, flags="-O1", options=(HOOKS,)), record(algorithm)
    apart = guest.run(known.to_sign().but(signature=known.signature, failing_call=2))
    assert apart.status == -1 and not any(apart.signature)
    in_place = guest.run(known.to_sign(SIGN_IN_PLACE).but(failing_call=2))
    assert (in_place.status, in_place.message) == (-1, known.message)


@CI
def test_a_frame_with_the_return_address_further_up():
    """With these flags clang saves more registers between the frame pointer and the return address."""
    assert_known_answers(Guest(SMALL[0], "m33", "clang", "-Oz -fomit-frame-pointer"))


@pytest.mark.parametrize(
    "core, compiler, algorithm",
    tiered(
        [(core, cc, name) for core in CORES for cc in ("gcc", "clang") for name in SMALL],
        lambda core, cc, name: CI if f"{core} {cc}" in ("m0 gcc", "m4 gcc", "rv32 clang") else FULL,
    ),
)
def test_limits_of_a_verifier(core, compiler, algorithm):
    guest = Guest(algorithm, core, compiler, options=("VERIFY_ONLY=1",))
    needed = set(run(f"{guest.tools}nm", "-uj", guest.library()).stdout.split())
    assert all(re.fullmatch(r"(__aeabi_)?mem(cpy|move|set|cmp|clr)[48]?", name) for name in needed), needed
    assert guest.code_bytes() < 14000
    emulation = guest.emulate(record(algorithm))
    assert emulation.exchange.status == ACCEPTED
    assert 4 * KIB < emulation.stack < (8 if algorithm == SMALL[0] else 20) * KIB
    if core in ("m0", "m23", "rv32"):
        assert emulation.unaligned == 0
    elif compiler == "gcc":
        assert emulation.unaligned > 0  # which shows that they are counted


@pytest.mark.parametrize(
    "algorithm",
    tiered([*SMALL, "uov-Is-pkc-skc", "uov-Ip-r3-pkc"], lambda name: CI if name in SMALL else FULL),
)
def test_cost_of_hardening(algorithm):
    """Instruction counts are exact under emulation, and do not depend on the machine or its load."""
    known = record(algorithm)
    for core in "rv32", "m4":
        hardened, plain = Guest(algorithm, core), Guest(algorithm, core, options=("HARDENED=0",))
        twice, once = (guest.emulate(known.to_sign()).instructions for guest in (hardened, plain))
        assert twice <= 2.2 * once, core

    before, after = plain.emulate(known), hardened.emulate(known)
    # The key and the message are hashed again. Take their share of all that the plain verifier hashes.
    in_hash = {
        at: count
        for at, count in before.executions.items()
        if re.search("shake|halves|permute", plain.function_at(at))
    }
    permutations = before.executions[plain.symbols()["permute_in_words"]]
    second_hash = sum(in_hash.values()) * min(1, (len(known.pk) // 136 + 3) / permutations)
    assert after.instructions <= 1.05 * before.instructions + second_hash


@pytest.mark.parametrize(
    "algorithm", tiered([*SMALL, "uov-Is-pkc-skc", "snova-I-S-aes", "snova-24-5-4-shake"], lambda name: CI)
)
def test_a_hook_may_fail(algorithm):
    guest, known = Guest(algorithm, flags="-O1", options=(HOOKS,)), record(algorithm)
    assert_known_answers(guest)
    others = [known.but(operation=operation) for operation in (KEYPAIR, VERIFY, IN_PIECES, CHECK_KEY)]
    for exchange in known.to_sign(), *others:
        calls = guest.run(exchange).calls
        assert calls > 0 or (exchange.operation == CHECK_KEY and "skc" in algorithm)
        for call in {*range(1, calls + 1, calls // 25 + 1), *range(max(calls - 12, 1), calls + 1)}:
            failed = guest.run(exchange.but(failing_call=call))
            assert failed.status == (REFUSED if exchange.operation == IN_PIECES else -1), (
                exchange.operation,
                call,
            )
            assert exchange.operation != SIGN or not any(failed.signature)


@CI
@pytest.mark.parametrize(
    "hook, gone, kept", [("aes", "mixed_sbox", "round_halves"), ("keccak", "round_halves", "mixed_sbox")]
)
def test_one_hook(hook, gone, kept):
    guest = Guest(SMALL[0], "m4", options=(f"HOOKS={hook}", "VERIFY_ONLY=1"))
    symbols = run(f"{guest.tools}nm", guest.library()).stdout
    assert f"U pqov_{hook}_hook" in symbols and kept in symbols and gone not in symbols
    assert guest.run(record(SMALL[0])).status == ACCEPTED


@CI
@pytest.mark.parametrize("algorithm", ["uov-Is-classic", "uov-Ip-r3-pkc", "snova-I-S"])
def test_check_of_a_stored_key(algorithm):
    guest, known = Guest(algorithm, flags="-O1"), record(algorithm).but(operation=CHECK_KEY)
    assert guest.run(known).status == 0
    for at in {0, 31, 32, -1, *range(0, len(known.sk), len(known.sk) // 23)}:
        assert guest.run(known.but(sk=flipped(known.sk, at))).status == -1, at


@pytest.mark.parametrize(
    "core, compiler, flags, algorithm",
    tiered(
        [
            (core, cc, flags, name)
            for core in ("m0", "m3", "m23", "rv32")
            for cc in ("gcc", "clang")
            for flags in ("-Os", "-O2")
            for name in [*SMALL, "uov-Ip-r3-pkc"]
        ],
        lambda core, cc, flags, name: (
            CI
            if f"{core} {cc} {flags}" in ("m0 clang -Os", "m0 gcc -O2", "rv32 gcc -Os") and name in SMALL
            else FULL
        ),
    ),
)
def test_signing_does_not_show_secrets(core, compiler, flags, algorithm):
    """Neither in its path and its addresses, nor to a multiplier of unknown time, nor on the dead stack."""
    guest, known = Guest(algorithm, core, compiler, flags), record(algorithm)
    # SNOVA's seed starts with pk_seed, which is public and may choose addresses. UOV's P1 does not.
    public = known.random[: len(known.random) - 32]
    runs = {}
    for number in range(20):
        keys = with_keys_of(algorithm, known, public + hashlib.sha256(bytes([number])).digest())
        emulation = guest.emulate(keys.to_sign())
        assert emulation.exchange.status == 0 and (emulation.unaligned == 0 or core == "m3")
        secret = keys.sk[len(public) : len(public) + 64 if "uov" in algorithm else 48]
        assert not any(
            secret[at : at + 8] in emulation.dead_stack
            for at in range(0, len(secret), 4)
            if len(secret) - at >= 8
        )
        # The wipe goes deeper than all else, so only its own frames lie below its zeros.
        deepest = emulation.dead_stack[-emulation.stack :]
        assert not any(deepest[64:512])
        # The number of attempts is public, and each takes far more than a thousand instructions.
        other = runs.setdefault(round(emulation.instructions / 100000), emulation)
        if other is not emulation:
            break
    assert other is not emulation and other.exchange.signature != emulation.exchange.signature
    assert (other.path, other.addresses) == (emulation.path, emulation.addresses)
    assert other.other_products == emulation.other_products
    assert (other.products != emulation.products) == (core == "m3" and "uov" in algorithm)
    assert without_signature(other) == without_signature(emulation)


@pytest.mark.parametrize("algorithm", tiered(SMALL, lambda name: FULL if "uov" in name else CI))
def test_checking_a_key_does_not_show_secrets(algorithm):
    """UOV's addresses follow its pk_seed, which is public and differs with the secret seed."""
    guest, known = Guest(algorithm, "m4"), record(algorithm)
    seeds = known.random, flipped(known.random, -1)
    one, other = (
        guest.emulate(with_keys_of(algorithm, known, seed).but(operation=CHECK_KEY)) for seed in seeds
    )
    assert one.exchange.status == other.exchange.status == 0 and one.exchange.sk != other.exchange.sk
    assert (one.path, one.other_products) == (other.path, other.other_products)
    assert "uov" in algorithm or one.addresses == other.addresses
    assert not any(one.dead_stack[-one.stack :][64:512])
    assert one.exchange.sk[24:32] not in one.dead_stack


@FULL
@pytest.mark.parametrize("algorithm", SMALL)
@pytest.mark.parametrize(
    "core, options", [("m0", ""), ("rv32", ""), ("m4", ""), ("m4", "HARDENED=0"), ("m4", HOOKS)]
)
def test_table(algorithm, core, options, record_property):
    """Prints a row of the manual's table."""
    known, options = record(algorithm), (options,) if options else ()
    whole, verifier = (
        Guest(algorithm, core, options=options),
        Guest(algorithm, core, options=(*options, "VERIFY_ONLY=1")),
    )
    calls = known.but(operation=KEYPAIR), known.to_sign(), known.but(operation=VERIFY)
    runs = [*map(whole.emulate, calls), verifier.emulate(known)]
    assert [one.exchange.status for one in runs] == [0, 0, 0, ACCEPTED]
    cells = [f"{round(one.instructions / 1000):,} ({one.stack:,})" for one in runs]
    code = f"{whole.code_bytes():,} ({verifier.code_bytes():,})"
    record_property("note", " | ".join(["", algorithm, " ".join([core, *options]), *cells, code, ""]).strip())


@CI
def test_documented_firmware():
    need("arm-none-eabi-gcc", "cc", "openssl")
    need_openssl()
    (program,) = blocks(PAGE, "c", "Firmware: two files that need nothing")
    with checkout() as folder:
        (folder / "firmware.bin").write_bytes(bytes(range(251)) * 400)
        (folder / "app.c").write_text(program.text)
        run_shell(blocks(PAGE, "sh", "Firmware: two files that need nothing"), folder)
        assert "T may_run" in run("arm-none-eabi-nm", folder / "app.o").stdout
        path = f"{built('pqov').parent}{os.pathsep}{os.environ['PATH']}"
        assert "starting it" in run_shell(blocks(PAGE, "sh", "A boot loader"), folder, {"PATH": path}).stdout


def test_a_library_without_a_system_is_refused():
    need("arm-none-eabi-gcc")
    with scratch() as build:
        assert "make firmware" in make("lib", "CC=arm-none-eabi-gcc", build=build, status=2).stderr


@pytest.mark.parametrize("algorithm", SMALL)
def test_header(algorithm):
    """It serves C99 and C++, and keeps the library's own names to itself."""
    need("cc", "c++")
    header = firmware(algorithm) / "pqov_firmware.h"
    run("cc", "-std=c99", "-Wall", "-Wpedantic", "-Werror", "-fsyntax-only", "-xc", header)
    run("c++", "-std=c++11", "-Wall", "-Wpedantic", "-Werror", "-fsyntax-only", "-xc++", header)
    assert all(
        name.startswith(("CRYPTO_", "PQOV_")) for name in re.findall(r"#define (\w+)", header.read_text())
    )
    assert "crypto_sign_keypair" not in (firmware(algorithm, "VERIFY_ONLY=1") / "pqov_firmware.h").read_text()


@pytest.mark.parametrize(
    "variables, message",
    [
        ([], "needs an algorithm"),
        (["ALG=uov-X"], "ALG=uov-X is not valid"),
        (["ALG=rainbow-I"], "has no firmware"),
        (["ALG=uov-Is", "HOOKS=sha"], "Choose from: aes keccak"),
        (["ALG=uov-Is", "HARDENED=no"], "Choose from: 0 1"),
    ],
)
def test_refuses(variables, message):
    with scratch() as build:
        assert message in make("firmware", *variables, build=build, status=2).stderr
        assert not (build / "firmware").exists()
