"""What follows from a row of SNOVA's in src/sets.txt.

v and o count vinegar and oil blocks. A block of the key is l by l, and one of the signature l by r.
There are m public matrices, and each output has N terms.

The variants are shake and aes in round 3, and aes and shake in round 2, in that order. oqs and castle are
the x of the OIDs in docs/file-formats.md, and oqs_esk and castle_esk those of round 2's expanded secret keys.
oqs_name is oqs-provider's name for the variant.
"""

from mk.generate.tables import CASTLE_ARC, OQS_ARC, ParameterSet, Peers, Row, Scheme, Variant
from src.snova.parts.toom import toom_files

SEED_BYTES, PK_SEED_BYTES, SALT_BYTES, KEY_HASH_BYTES = 48, 16, 16, 48
CAVEATS = {
    "compatibility": "a set of round 2, for software that lacks round 3; it does not hash the public key",
    "experimental": "its designers doubt the margin of rank 2, and it does not hash the public key",
}


def peers(row: Row, index: int, stream: str, esk_body: int) -> Peers:
    is_round_2 = row.number("rounds") == 2
    oids = {}
    for ending in "", "_ESK":
        oqs, castle = (row.part(column + ending.lower(), index, 2) for column in ("oqs", "castle"))
        oids[f"OQS{ending}"] = oqs and f"{OQS_ARC}.10.{oqs}.{1 if is_round_2 else 3}"
        if castle and is_round_2:
            oids[f"BOUNCY_CASTLE{ending}"] = f"{CASTLE_ARC}.11.{castle}"
        if castle:
            oids[f"BOUNCY_CASTLE_R{row['rounds']}{ending}"] = f"{CASTLE_ARC}.11.{castle}.{row['rounds']}"
    name = row.part("oqs_name", index, 2)
    other_names = [f"snova-{row['name']}-{stream}", name]
    return Peers(oids, name, other_names, castle_wraps=True, esk_body_bytes=esk_body * is_round_2)


def describe(row: Row) -> ParameterSet:
    v, o, rank, r, m, terms = map(row.number, "volrmN")
    nist_round, identifier = row.number("rounds"), row["name"].replace("-", "_")
    # Round 3 binds a signature to a hash of the public key, except at rank 2. The others use pk_seed.
    hashes_key = nist_round == 3 and rank > 2
    public_key = PK_SEED_BYTES + m * (o * rank) ** 2 // 2
    secret_key = SEED_BYTES + KEY_HASH_BYTES * hashes_key
    signature = (v + o) * rank * r // 2 + SALT_BYTES
    # What precedes the seeds in round 2's expanded secret key: A, B, Q1, Q2, T, P11, F12 and F21.
    esk_body = (4 * o * terms + v * o + m * v * (v + 2 * o)) * rank**2 // 2
    streams = ["shake", "aes"] if nist_round == 3 else ["aes", "shake"]

    def variant(stream: str, esk: bool) -> Variant:
        constant, ending = f"SNOVA_{stream.upper()}", "" if stream == streams[0] else f"-{stream}"
        name = stream + "-esk" * esk
        title = f"SNOVA_{identifier}{ending.upper().replace('-', '_')}"
        return Variant(
            name=name,
            algorithm=f"snova-{row['name']}{ending}",
            constant="" if esk else constant,
            options=[f"SNOVA_WITH_{stream.upper()}", *["SNOVA_ESK"] * esk],
            symbol=f"pqov_snova_{identifier}_{name.replace('-', '_')}",
            known_answers=["snova-kat-digests.tsv", title, "esk" if esk else "ssk", str(nist_round)],
            public_key_bytes=public_key,
            secret_key_bytes=secret_key + esk_body * esk,
            public_forms=[constant],
            secret_forms=[constant],
            peers=peers(row, streams.index(stream), stream, esk_body),
            title=title,
        )

    return ParameterSet(
        row=row,
        option=f"SNOVA_SET_{identifier}",
        identifier=f"SNOVA_{identifier}",
        symbol=f"snova_{identifier}",
        title=f"SNOVA_{identifier}",
        dimensions={f"SNOVA_{name.upper()}": row.number(name) for name in "volrmN"},
        constants={
            "SNOVA_ROUND": nist_round,
            "SNOVA_HASHES_KEY": int(hashes_key),
            "SNOVA_PK_BYTES": public_key,
            "SNOVA_SK_BYTES": secret_key,
            "SNOVA_SIGNATURE_BYTES": signature,
            "SNOVA_ESK_BODY_BYTES": esk_body,
            "SNOVA_TITLE": f'"SNOVA_{identifier}"',
            "SNOVA_API_PREFIX": f"pqov_snova_{identifier}",
            "SNOVA_OPERATIONS": f"PQOV_SYMBOL(snova_{identifier}_operations)",
        },
        seed_bytes=SEED_BYTES,
        salt_bytes=SALT_BYTES,
        signature_bytes=signature,
        variants=[
            variant(stream, esk)
            for esk in ([False, True] if nist_round == 2 else [False])
            for stream in streams
        ],
        caveat=CAVEATS.get(row["standing"], ""),
        verifier_bytes=lambda witnesses: public_key + o * rank * r + 16,
    )


SCHEME = Scheme(
    "snova",
    "Simple Noncommutative-ring based UOV with key-randomness Alignment",
    describe,
    shares_kernels=True,
    more_files=toom_files,
)
