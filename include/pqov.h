/* libpqov: the UOV and SNOVA signature schemes. SPDX-License-Identifier: CC0-1.0 OR Apache-2.0
 *
 * Rules for every function:
 * - An input's length must be exact, and an output's at least the size needed. Only that size is written.
 * - No pointer may be NULL, apart from an empty message and what a _free function is given.
 * - After an error the outputs are untouched or all zero, and a new object is NULL. Nothing aborts.
 * - A signature may overlap its message, and a seed the keys made from it. Any other overlap of an output
 *   with a key or with another output is PQOV_ERR_OVERLAP.
 * - Any thread may call, with a stack of 64 KiB. Signers and verifiers may be shared between threads.
 * - One-shot signing and verifying take at most 256 KiB of heap. So does SNOVA's key generation, and UOV's at
 *   most the size of one expanded public key. */
#ifndef PQOV_H
#define PQOV_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Marks what the library exports. A build that embeds libpqov may define it, as nothing for instance. */
#ifndef PQOV_API
#if defined(__GNUC__) && !defined(_WIN32)
#define PQOV_API __attribute__((visibility("default")))
#else
#define PQOV_API
#endif
#endif

#if defined(__GNUC__) || defined(__clang__)
#define PQOV_MUST_CHECK __attribute__((warn_unused_result))
#else
#define PQOV_MUST_CHECK
#endif

#define PQOV_VERSION "0.1.0"

/* Those of UOV. pqov_seed_bytes and pqov_salt_bytes give any algorithm's. */
#define PQOV_SEED_BYTES 32
#define PQOV_SALT_BYTES 16

#define PQOV_FINGERPRINT_BYTES 32

/* Sizes for static buffers. Each algorithm has three constants, named after its pqov_alg_name, such as
 * PQOV_UOV_IS_PKC_SKC_PUBLIC_KEY_BYTES, PQOV_SNOVA_I_K_SECRET_KEY_BYTES and
 * PQOV_SNOVA_I_K_AES_SIGNATURE_BYTES. */
#define PQOV_SIZES(name, pk, sk, signature)                                                                  \
    PQOV_##name##_PUBLIC_KEY_BYTES = (pk), PQOV_##name##_SECRET_KEY_BYTES = (sk),                            \
    PQOV_##name##_SIGNATURE_BYTES = (signature)
#define PQOV_UOV_SIZES(set, pk, compact_pk, sk, signature)                                                   \
    PQOV_SIZES(UOV_##set##_CLASSIC, pk, sk, signature),                                                      \
        PQOV_SIZES(UOV_##set##_PKC, compact_pk, sk, signature),                                              \
        PQOV_SIZES(UOV_##set##_PKC_SKC, compact_pk, PQOV_SEED_BYTES, signature)
#define PQOV_SNOVA_SIZES(set, other_variant, pk, sk, signature)                                              \
    PQOV_SIZES(SNOVA_##set, pk, sk, signature), PQOV_SIZES(SNOVA_##set##_##other_variant, pk, sk, signature)
enum {
    PQOV_UOV_SIZES(IS, 412160, 66576, 348704, 96),
    PQOV_UOV_SIZES(IP_R2, 278432, 43576, 237896, 128),
    PQOV_UOV_SIZES(III_R2, 1225440, 189232, 1044320, 200),
    PQOV_UOV_SIZES(V_R2, 2869440, 446992, 2436704, 260),
    PQOV_UOV_SIZES(IP_R3, 321300, 46591, 278087, 135),
    PQOV_UOV_SIZES(III_R3, 1347912, 189232, 1167440, 209),
    PQOV_UOV_SIZES(V_R3, 3232320, 446992, 2801024, 275),
    PQOV_SNOVA_SIZES(I_K, AES, 376, 96, 528),
    PQOV_SNOVA_SIZES(I_B, AES, 656, 96, 388),
    PQOV_SNOVA_SIZES(I_S, AES, 1016, 96, 272),
    PQOV_SNOVA_SIZES(III_K, AES, 912, 96, 688),
    PQOV_SNOVA_SIZES(III_B, AES, 1416, 96, 532),
    PQOV_SNOVA_SIZES(III_S, AES, 2032, 96, 456),
    PQOV_SNOVA_SIZES(V_K, AES, 1216, 96, 896),
    PQOV_SNOVA_SIZES(V_B, AES, 1891, 96, 691),
    PQOV_SNOVA_SIZES(V_S, AES, 2716, 96, 591),
    PQOV_SNOVA_SIZES(I_X, AES, 9842, 48, 150),
    PQOV_SNOVA_SIZES(24_5_4, SHAKE, 1016, 48, 248),
    PQOV_SNOVA_SIZES(37_8_4, SHAKE, 4112, 48, 376),
    PQOV_SNOVA_SIZES(60_10_4, SHAKE, 8016, 48, 576)
};
#undef PQOV_SIZES
#undef PQOV_UOV_SIZES
#undef PQOV_SNOVA_SIZES

typedef enum {
    PQOV_OK = 0,
    PQOV_ERR_SIGNATURE = -1,    /* the signature is not valid for this message and key */
    PQOV_ERR_NULL = -2,         /* a pointer is NULL */
    PQOV_ERR_LENGTH = -3,       /* an input has the wrong length, or an output is too short */
    PQOV_ERR_MEMORY = -4,       /* an allocation failed */
    PQOV_ERR_RANDOM = -5,       /* the system gave no randomness */
    PQOV_ERR_OVERLAP = -6,      /* buffers overlap in a way that cannot work */
    PQOV_ERR_FLAGS = -7,        /* an unknown flag, or one that the scheme does not have */
    PQOV_ERR_CONVERSION = -8,   /* the key has no form in the other algorithm */
    PQOV_ERR_SECRET_KEY = -9,   /* the secret key is damaged */
    PQOV_ERR_KEY_PAIR = -10,    /* the public key is not that of the secret key */
    PQOV_ERR_FAULT = -11,       /* a signer's signature or token failed its check, and was withheld */
    PQOV_ERR_TOKEN_LIMIT = -12, /* the signer would hold more than PQOV_MAX_TOKENS */
    PQOV_ERR_UNSUPPORTED = -13  /* this system cannot keep tokens from being used twice after a fork */
} pqov_status;

/* A constant sentence for any status, known or not. */
PQOV_API const char *pqov_strerror(pqov_status status);

/* The PQOV_VERSION of the library in use. */
PQOV_API const char *pqov_version(void);

/* The backend in use: "avx512", "gfni", "avx2", "ssse3", "neon" or "ref". It is chosen once: the one that
 * PQOV_BACKEND in the environment names if this CPU can run it, and otherwise the one that has measured
 * fastest. That may differ between parameter sets; this is the backend of pqov_alg_at(0). */
PQOV_API const char *pqov_backend(void);

/* Algorithms. Each is a parameter set and a variant, and lives as long as the library. */

typedef struct pqov_alg pqov_alg;

/* NULL if unknown. Ignores case, treats '-', '_' and '+' alike, reads a missing variant as classic, and
 * takes the forms "OV(256,112,44)-pkc" and "OV_Is_pkc" too. A bare "uov-Ip" or "OV_Ip" is unknown, since it
 * has meant two sets. SNOVA's names are its team's: a bare "snova-I-K" is the SHAKE variant, and a bare
 * "snova-24-5-4", from round 2, the AES one. */
PQOV_API const pqov_alg *pqov_alg_by_name(const char *name);

/* Lists the algorithms of "uov" or "snova", or with NULL of every scheme, from index 0 until NULL. */
PQOV_API const pqov_alg *pqov_alg_of_scheme(const char *scheme, size_t index);

/* Lists those of UOV only. */
PQOV_API const pqov_alg *pqov_alg_at(size_t index);

/* Given NULL, these return NULL or 0. */
PQOV_API const char *pqov_alg_name(const pqov_alg *alg);
PQOV_API const char *pqov_alg_scheme(const pqov_alg *alg);  /* "uov" or "snova" */
PQOV_API const char *pqov_alg_variant(const pqov_alg *alg); /* "classic", "pkc", "pkc-skc"; "shake", "aes" */
PQOV_API int pqov_alg_level(const pqov_alg *alg);       /* the NIST security level that it was designed for */
PQOV_API int pqov_alg_meets_level(const pqov_alg *alg); /* 0 if a known attack puts it below that level */
PQOV_API size_t pqov_public_key_bytes(const pqov_alg *alg);
PQOV_API size_t pqov_secret_key_bytes(const pqov_alg *alg);
PQOV_API size_t pqov_signature_bytes(const pqov_alg *alg);
PQOV_API size_t pqov_seed_bytes(const pqov_alg *alg);
PQOV_API size_t pqov_salt_bytes(const pqov_alg *alg);

/* Keys. Every secret key starts with its seed, from which the whole pair follows. A seed must serve one
 * parameter set only, and with SNOVA one variant only: keys that share a seed fall together. */

PQOV_API PQOV_MUST_CHECK pqov_status pqov_keypair(const pqov_alg *alg, uint8_t *pk, size_t pk_len,
                                                  uint8_t *sk, size_t sk_len);

PQOV_API PQOV_MUST_CHECK pqov_status pqov_keypair_from_seed(const pqov_alg *alg, uint8_t *pk, size_t pk_len,
                                                            uint8_t *sk, size_t sk_len, const uint8_t *seed,
                                                            size_t seed_len);

/* The next four cost about a key generation, and give PQOV_ERR_SECRET_KEY for a secret key that is not
 * what its seed stands for: an expanded one of UOV's, or one of SNOVA's with a wrong binding. */

PQOV_API PQOV_MUST_CHECK pqov_status pqov_check_secret_key(const pqov_alg *alg, const uint8_t *sk,
                                                           size_t sk_len);

PQOV_API PQOV_MUST_CHECK pqov_status pqov_check_keypair(const pqov_alg *alg, const uint8_t *pk, size_t pk_len,
                                                        const uint8_t *sk, size_t sk_len);

PQOV_API PQOV_MUST_CHECK pqov_status pqov_public_key_from_secret(const pqov_alg *alg, uint8_t *pk,
                                                                 size_t pk_len, const uint8_t *sk,
                                                                 size_t sk_len);

/* Between any two variants of one set of UOV. SNOVA's variants have different keys, and only copy. */
PQOV_API PQOV_MUST_CHECK pqov_status pqov_convert_secret_key(const pqov_alg *to, uint8_t *out, size_t out_len,
                                                             const pqov_alg *from, const uint8_t *sk,
                                                             size_t sk_len);

/* Likewise, but an expanded public key cannot be made compact. */
PQOV_API PQOV_MUST_CHECK pqov_status pqov_convert_public_key(const pqov_alg *to, uint8_t *out, size_t out_len,
                                                             const pqov_alg *from, const uint8_t *pk,
                                                             size_t pk_len);

/* Writes the first PQOV_FINGERPRINT_BYTES of SHAKE256(pk), which the command shows in hex. They do not cover
 * the algorithm, and the compact and the expanded form of a key have different ones. */
PQOV_API PQOV_MUST_CHECK pqov_status pqov_fingerprint(const pqov_alg *alg, uint8_t *out, size_t out_len,
                                                      const uint8_t *pk, size_t pk_len);

/* One-shot signing and verification. Only PQOV_OK means that a signature is valid: one of the wrong length
 * gives PQOV_ERR_LENGTH, not PQOV_ERR_SIGNATURE.
 *
 * These calls do not check the signatures that they make, and one from a damaged expanded key can reveal that
 * key. Sign with a pqov_signer, or pass a stored key through pqov_check_secret_key first. SNOVA's 96-byte
 * keys are always checked; a 48-byte one is a bare seed, and any is valid. */

PQOV_API PQOV_MUST_CHECK pqov_status pqov_sign(const pqov_alg *alg, uint8_t *sig, size_t sig_len,
                                               const uint8_t *msg, size_t msg_len, const uint8_t *sk,
                                               size_t sk_len);

PQOV_API PQOV_MUST_CHECK pqov_status pqov_verify(const pqov_alg *alg, const uint8_t *sig, size_t sig_len,
                                                 const uint8_t *msg, size_t msg_len, const uint8_t *pk,
                                                 size_t pk_len);

/* For known-answer tests only: with a repeated salt, one faulty signature reveals the key. */
PQOV_API PQOV_MUST_CHECK pqov_status pqov_hazmat_sign_with_salt(const pqov_alg *alg, uint8_t *sig,
                                                                size_t sig_len, const uint8_t *msg,
                                                                size_t msg_len, const uint8_t *sk,
                                                                size_t sk_len, const uint8_t *salt,
                                                                size_t salt_len);

/* A message that arrives in pieces, in constant memory: init, update, and then any _final function.
 * A stream belongs to no algorithm or key, and _final leaves it as it is. While one thread updates it, no
 * other may use it. */

typedef struct pqov_stream pqov_stream;

PQOV_API PQOV_MUST_CHECK pqov_status pqov_stream_init(pqov_stream **out);
PQOV_API PQOV_MUST_CHECK pqov_status pqov_stream_update(pqov_stream *stream, const uint8_t *piece,
                                                        size_t piece_len);
PQOV_API PQOV_MUST_CHECK pqov_status pqov_stream_copy(pqov_stream **out, const pqov_stream *stream);
PQOV_API void pqov_stream_free(pqov_stream *stream);

PQOV_API PQOV_MUST_CHECK pqov_status pqov_sign_final(const pqov_alg *alg, uint8_t *sig, size_t sig_len,
                                                     const pqov_stream *stream, const uint8_t *sk,
                                                     size_t sk_len);

PQOV_API PQOV_MUST_CHECK pqov_status pqov_verify_final(const pqov_alg *alg, const uint8_t *sig,
                                                       size_t sig_len, const pqov_stream *stream,
                                                       const uint8_t *pk, size_t pk_len);

/* A secret key, expanded once for many signatures, in memory that is kept out of core dumps and swap where
 * the system allows.
 *
 * A wrong signature can reveal the key, so a signer checks each one and gives PQOV_ERR_FAULT in its place.
 * The check misses a wrong one at most once in 2^32. A signer whose key has been damaged in memory then goes
 * on giving PQOV_ERR_FAULT: free it and make another. */

typedef struct pqov_signer pqov_signer;

/* Also verifies each signature exactly, against a public key derived from the seed. SNOVA's signers always
 * do. */
#define PQOV_SIGNER_VERIFY 1U

/* flags is 0 by default; unknown ones are refused. A damaged key is PQOV_ERR_SECRET_KEY. */
PQOV_API PQOV_MUST_CHECK pqov_status pqov_signer_new(pqov_signer **out, const pqov_alg *alg,
                                                     const uint8_t *sk, size_t sk_len, unsigned flags);
PQOV_API PQOV_MUST_CHECK pqov_status pqov_signer_sign(pqov_signer *signer, uint8_t *sig, size_t sig_len,
                                                      const uint8_t *msg, size_t msg_len);
PQOV_API PQOV_MUST_CHECK pqov_status pqov_signer_sign_final(pqov_signer *signer, uint8_t *sig, size_t sig_len,
                                                            const pqov_stream *stream);

/* Signs count messages, for UOV faster than one by one, and writes their signatures one after the other: all
 * of them, or after an error none. The signatures may overlap the messages. With count 0 the arrays may be
 * NULL. */
PQOV_API PQOV_MUST_CHECK pqov_status pqov_signer_sign_many(pqov_signer *signer, uint8_t *sigs,
                                                           size_t sigs_len, const uint8_t *const *msgs,
                                                           const size_t *msg_lens, size_t count);

PQOV_API void pqov_signer_free(pqov_signer *signer);

/* Offline signing. A token is the part of one signature that needs no message, in 2 to 14 KB. A signer uses
 * one if it has one, and otherwise signs in the ordinary way; verifiers see no difference.
 *
 * A token used twice reveals the key. So none can be exported, and a forked child has none. Do not
 * precompute in a virtual machine that may be cloned or restored from a snapshot. */

#define PQOV_MAX_TOKENS ((size_t)1 << 20)

/* Adds count tokens, or after an error none; only PQOV_ERR_FAULT can come when some have been added.
 * Other threads may sign, and use the new tokens, meanwhile. */
PQOV_API PQOV_MUST_CHECK pqov_status pqov_signer_precompute(pqov_signer *signer, size_t count);
PQOV_API size_t pqov_signer_tokens_left(const pqov_signer *signer); /* 0 for NULL */

/* A copy of a public key, expanded once for many verifications. */

typedef struct pqov_verifier pqov_verifier;

/* Keeps only a secret random digest of the key, which is 2 to 6 times smaller and faster. It accepts every
 * valid signature, and an invalid one with probability 2^-128 for each attempt against that very verifier.
 * Whoever can read the verifier's memory can forge for it. For SNOVA it is PQOV_ERR_FLAGS. */
#define PQOV_VERIFIER_COMPRESS 1U

/* flags is 0 by default; unknown ones are refused. */
PQOV_API PQOV_MUST_CHECK pqov_status pqov_verifier_new(pqov_verifier **out, const pqov_alg *alg,
                                                       const uint8_t *pk, size_t pk_len, unsigned flags);
PQOV_API PQOV_MUST_CHECK pqov_status pqov_verifier_verify(const pqov_verifier *verifier, const uint8_t *sig,
                                                          size_t sig_len, const uint8_t *msg, size_t msg_len);
PQOV_API PQOV_MUST_CHECK pqov_status pqov_verifier_verify_final(const pqov_verifier *verifier,
                                                                const uint8_t *sig, size_t sig_len,
                                                                const pqov_stream *stream);
PQOV_API void pqov_verifier_free(pqov_verifier *verifier);

#ifdef __cplusplus
}
#endif

#endif
