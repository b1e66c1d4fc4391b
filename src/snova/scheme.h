/* The one list of SNOVA's parameter sets. The compiler, make and the tests all read it. */
#ifndef SNOVA_SETS_H
#define SNOVA_SETS_H

/* v and o count vinegar and oil blocks. A block of the key is l by l and one of the signature l by r. There
 * are m public matrices, and each output has N terms. */
/* clang-format off */
#define SNOVA_SETS(SNOVA_SET)                                         \
    /*        name       id       v   o   l  r  m   N   round level */ \
    SNOVA_SET("I-K",     I_K,     29, 3,  4, 8, 5,  48, 3,    1)      \
    SNOVA_SET("I-B",     I_B,     27, 4,  4, 6, 5,  36, 3,    1)      \
    SNOVA_SET("I-S",     I_S,     27, 5,  4, 4, 5,  24, 3,    1)      \
    SNOVA_SET("III-K",   III_K,   38, 4,  4, 8, 7,  48, 3,    3)      \
    SNOVA_SET("III-B",   III_B,   38, 5,  4, 6, 7,  36, 3,    3)      \
    SNOVA_SET("III-S",   III_S,   38, 6,  4, 5, 7,  30, 3,    3)      \
    SNOVA_SET("V-K",     V_K,     40, 4,  5, 8, 6,  56, 3,    5)      \
    SNOVA_SET("V-B",     V_B,     40, 5,  5, 6, 6,  42, 3,    5)      \
    SNOVA_SET("V-S",     V_S,     40, 6,  5, 5, 6,  35, 3,    5)      \
    SNOVA_SET("I-X",     I_X,     50, 17, 2, 2, 17, 8,  3,    1)      \
    SNOVA_SET("24-5-4",  24_5_4,  24, 5,  4, 4, 5,  20, 2,    1)      \
    SNOVA_SET("37-8-4",  37_8_4,  37, 8,  4, 4, 8,  20, 2,    3)      \
    SNOVA_SET("60-10-4", 60_10_4, 60, 10, 4, 4, 10, 20, 2,    5)      \
    /* end of the sets */
/* clang-format on */

/* The variants differ only in the public stream. */
typedef enum { SNOVA_SHAKE, SNOVA_AES } snova_variant;

typedef enum {
    SNOVA_OK,
    SNOVA_INVALID,  /* the signature is wrong */
    SNOVA_BAD_KEY,  /* its binding is wrong, or all 254 linear systems were singular */
    SNOVA_FAULT,    /* a signer's signature failed its check */
    SNOVA_NO_MEMORY /* for a workspace, or inside OpenSSL */
} snova_result;

#define SNOVA_PK_SEED_BYTES 16
#define SNOVA_SK_SEED_BYTES 32
#define SNOVA_SEED_BYTES (SNOVA_PK_SEED_BYTES + SNOVA_SK_SEED_BYTES)
#define SNOVA_SALT_BYTES 16

/* The variant that a set's bare name stands for. */
#define SNOVA_DEFAULT_VARIANT_OF(round) ((round) == 3 ? SNOVA_SHAKE : SNOVA_AES)

/* Round 3 binds a signature to a hash of the public key, except at rank 2. The others use pk_seed. */
#define SNOVA_HASHES_KEY_OF(l, round) ((round) == 3 && (l) > 2)
#define SNOVA_KEY_HASH_BYTES 48

#define SNOVA_PK_BYTES_OF(o, l, m) (SNOVA_PK_SEED_BYTES + (m) * (o) * (l) * (o) * (l) / 2)
#define SNOVA_SK_BYTES_OF(l, round)                                                                          \
    (SNOVA_SEED_BYTES + (SNOVA_HASHES_KEY_OF(l, round) ? SNOVA_KEY_HASH_BYTES : 0))
/* What precedes the seeds in round 2's expanded secret key: A, B, Q1, Q2, T, P11, F12 and F21. */
#define SNOVA_ESK_BODY_BYTES_OF(v, o, l, m, N)                                                               \
    ((4 * (o) * (N) + (v) * (o) + (m) * (v) * ((v) + 2 * (o))) * (l) * (l) / 2)
#define SNOVA_SIGNATURE_BYTES_OF(v, o, l, r) (((v) + (o)) * (l) * (r) / 2 + SNOVA_SALT_BYTES)

#endif
