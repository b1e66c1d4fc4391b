"""Wrong inputs for a boot loader, each made so that one kind of skip would get it accepted."""

import functools
import hashlib

from helpers.firmware_support import record, signed_by_ref, with_keys_of

# Real firmware has runs of zeros, and to a hash that skips a word, that word is zero.
FIRMWARE = bytes(range(1, 101)) + bytes(40) + bytes(range(255, 0, -1)) + bytes(range(117))
MALWARE = b"not the vendor's" * 20
MARK = 0x5B


def changed(exchange, field, at, value=MARK):
    """With the place of the byte in the flash, so that the campaign can follow it."""
    before = getattr(exchange, field)
    fields = ["signature", "pk", "message"]
    place = sum(len(getattr(exchange, name)) for name in fields[: fields.index(field)]) + at
    return exchange.but(**{field: before[:at] + bytes([value]) + before[at + 1 :]}), place


@functools.cache
def genuine(algorithm):
    """Its signature has a zero byte, which a skipped store would leave in place of any other."""
    unsigned = record(algorithm).but(message=FIRMWARE)
    attempts = (signed_by_ref(algorithm, unsigned, bytes([number]) * 16) for number in range(1, 256))
    return next(signed for signed in attempts if 0 in signed.signature[:-16])


def times(a, b):
    """In GF(16)."""
    product = 0
    for bit in range(4):
        product ^= a * (b >> bit & 1)
        a = a << 1 ^ 0x13 * (a >> 3)
    return product


def elements(packed):
    return [nibble for byte in packed for nibble in (byte % 16, byte // 16)]


def solved(columns, target):
    """Some x for which the columns times x are the target."""
    rows = [list(row) for row in zip(*columns, target)]
    pivots = []
    for i, _ in enumerate(rows):
        pivots.append(next(j for j, element in enumerate(rows[i][:-1]) if element))
        inverse = next(b for b in range(16) if times(rows[i][pivots[i]], b) == 1)
        row = rows[i] = [times(inverse, element) for element in rows[i]]
        for k, other in enumerate(rows):
            if k != i:
                multiples = [times(other[pivots[i]], element) for element in range(16)]
                rows[k] = [mine ^ multiples[element] for mine, element in zip(other, row)]
    return [rows[pivots.index(j)][-1] if j in pivots else 0 for j in range(len(columns))]


def solving_first_row(exchange):
    """For uov-Is: a signature that is valid if the key stream ends after one row, where the map is linear.

    P3 then takes the place of the next 25 rows, whose elements of s are therefore zero.
    """
    first_row = record("uov-Is-classic").pk
    entries = [elements(first_row[32 * j : 32 * j + 32]) for j in range(96)]
    salt = bytes(16)
    t = elements(hashlib.shake_256(MALWARE + salt).digest(32))
    s = [1, *[0] * 27, *solved(entries[28:], [a ^ b for a, b in zip(t, entries[0])]), *[0] * 64]
    packed = bytes(low | high << 4 for low, high in zip(s[::2], s[1::2]))
    return exchange.but(message=MALWARE, signature=packed + salt)


def wrong_inputs(algorithm):
    """By name: the input, and the place of the one byte that was changed, or None."""
    right = genuine(algorithm)
    own_key = with_keys_of(algorithm, right.but(message=MALWARE), b"an attacker's seed")
    inputs = {
        "changed image": changed(right, "message", 121),
        "longer image": (right.but(message=FIRMWARE + MALWARE), None),
        "zero signature": (right.but(message=MALWARE, signature=bytes(len(right.signature))), None),
        "own key": (signed_by_ref(algorithm, own_key), None),
        "changed signature": changed(right, "signature", right.signature.index(0)),
        "changed key": changed(right, "pk", right.pk.rindex(0)),
    }
    if algorithm == "uov-Is-pkc":
        inputs["first row"] = solving_first_row(right), None
    return inputs
