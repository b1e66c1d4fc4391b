"""What follows from a row of UOV's in src/sets.txt.

q is the size of the field, n the number of variables and m that of equations. param is what
`make PARAM=` knows the set by, together with one of its rounds. oqs and castle are the x of the OIDs
in docs/file-formats.md. The variants are classic, pkc and pkc-skc, in that order.
"""

from mk.generate.tables import CASTLE_ARC, OQS_ARC, ParameterSet, Peers, Row, Scheme, TableError, Variant

SK_SEED_BYTES, PK_SEED_BYTES, SALT_BYTES = 32, 16, 16
CONSTANTS = {"classic": "UOV_CLASSIC", "pkc": "UOV_PKC", "pkc-skc": "UOV_PKC_SKC"}


def triangle(side: int) -> int:
    return side * (side + 1) // 2


def peers(row: Row, variant: str) -> Peers:
    oqs, castle = (row.part(c, [*CONSTANTS].index(variant), len(CONSTANTS)) for c in ("oqs", "castle"))
    oids = {"OQS": oqs and f"{OQS_ARC}.9.{oqs}.1"}
    if castle:
        oids["BOUNCY_CASTLE"] = bare = f"{CASTLE_ARC}.14.{castle}"
        oids |= {f"BOUNCY_CASTLE_R{number}": f"{bare}.{number}" for number in row.numbers("rounds")}
    name = row["name"].partition("-r")[0]
    oqs_name = f"OV_{name}_{variant}".removesuffix("_classic").replace("-", "_")
    return Peers(oids, oqs and oqs_name, [f"uov-{name}-{variant}", f"OV-{name}-{variant}"] if oqs else [])


def describe(row: Row) -> ParameterSet:
    q, n, m = map(row.number, "qnm")
    per_byte = 2 if q == 16 else 1
    if q not in (16, 256) or not 0 < 2 * m <= n or n % per_byte or m % per_byte:
        raise TableError(f"{row.place}: q must be 16 or 256, n at least 2 m, and with q = 16 both even")
    qnm, entry = f"{q}_{n}_{m}", m // per_byte
    expanded_pk, compact_pk = triangle(n) * entry, PK_SEED_BYTES + triangle(m) * entry
    expanded_sk = SK_SEED_BYTES + (n - m + triangle(n) - triangle(m)) * entry
    signature = n // per_byte + SALT_BYTES

    def variant(name: str, constant: str) -> Variant:
        return Variant(
            name=name,
            algorithm=f"uov-{row['name']}-{name}",
            constant=constant,
            options=[constant.replace("UOV", "_OV")],
            symbol=f"pqov_uov_{qnm}_{name.replace('-', '_')}",
            known_answers=["kat-digests.tsv", f"uov-{row['name']}", name, "10"],
            public_key_bytes=expanded_pk if name == "classic" else compact_pk,
            secret_key_bytes=SK_SEED_BYTES if name == "pkc-skc" else expanded_sk,
            # An expanded public key has lost its seed, and cannot be made compact.
            public_forms=[constant] if name == "classic" else [*CONSTANTS.values()],
            secret_forms=[*CONSTANTS.values()],
            peers=peers(row, name),
            title=f"OV({q},{n},{m})-{name}",
        )

    return ParameterSet(
        row=row,
        option=f"_OV{qnm}",
        identifier=f"OV{qnm}",
        symbol=f"ov{qnm}",
        title=f"OV({q},{n},{m})",
        dimensions={"UOV_Q": q, "UOV_N": n, "UOV_M": m},
        constants={
            "UOV_EXPANDED_PK_BYTES": expanded_pk,
            "UOV_COMPACT_PK_BYTES": compact_pk,
            "UOV_EXPANDED_SK_BYTES": expanded_sk,
        },
        seed_bytes=SK_SEED_BYTES,
        salt_bytes=SALT_BYTES,
        signature_bytes=signature,
        variants=[variant(*pair) for pair in CONSTANTS.items()],
        # A hash for each, the buckets and one entry more, s, and some counters.
        verifier_bytes=lambda witnesses: 216 * witnesses + (32 // per_byte + 1) * -(-entry // 4) * 4 + n + 96,
    )


# The defaults are those of the UOV team's repository.
SCHEME = Scheme(
    "uov",
    "Unbalanced Oil and Vinegar",
    describe,
    shares_kernels=False,
    default_option="_OV256_112_44",
    default_round=2,
)
