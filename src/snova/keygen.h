/* Key generation. docs/how-it-works.md numbers the steps.
 *
 * The secret seed gives T. The public seed gives three parts of each public matrix, and the fourth part,
 * P22, follows from those and T. A public key is its seed and then every P22. Signing from a seed needs
 * the same pass over the public stream, with the vinegar beside T, so the two share it. */
#ifndef SNOVA_KEYGEN_H
#define SNOVA_KEYGEN_H

#include "parts/hashing.h"
#include "parts/public_stream.h"
#include "parts/ring.h"
#include "workspace.h"

/* A secret key, and the T that it stands for. */
typedef struct {
    uint8_t sk[SNOVA_SK_BYTES];
    SNOVA_MATRIX(T_transposed, OL, VL);
} snova_secret;

typedef struct {
    uint8_t packed[SNOVA_V * OL / 2];
    uint8_t by_power[SNOVA_L][SNOVA_STRIDE(SNOVA_V * SNOVA_O)];
    SNOVA_MATRIX(by_element, LL, SNOVA_V *SNOVA_O);
} oil_work;

/* Key generation, step 2. */
MUST_CHECK static NO_INLINE int draw_oil(const snova_kernels *kernels, snova_secret *secret,
                                         const snova_ring *ring, oil_work *work) {
    const int hashed =
        hash_of(work->packed, sizeof work->packed, secret->sk + SNOVA_PK_SEED_BYTES, SNOVA_SK_SEED_BYTES);
    for (size_t i = 0; i < SNOVA_V; i++) {
        for (size_t j = 0; j < SNOVA_O; j++) {
            uint8_t c[SNOVA_L];
            read_coefficients(c, work->packed, (i * SNOVA_O + j) * SNOVA_L);
            copy_matrix(VIEW(work->by_power, 0, j * SNOVA_V + i), (snova_view){c, 1}, SNOVA_L, 1);
        }
    }
    ring_of_each(kernels, WHOLE(work->by_element), WHOLE(work->by_power), SNOVA_V * SNOVA_O, ring);
    for (size_t j = 0; j < SNOVA_O; j++) {
        for (size_t b = 0; b < SNOVA_L; b++) {
            uint8_t *restrict row = secret->T_transposed[j * SNOVA_L + b];
            for (size_t i = 0; i < SNOVA_V; i++) {
                UNROLL
                for (size_t a = 0; a < SNOVA_L; a++) {
                    row[i * SNOVA_L + a] = work->by_element[b * SNOVA_L + a][j * SNOVA_V + i];
                }
            }
        }
    }
    return hashed;
}

/* M is T, or W beside T. Only the last o l rows and columns matter to a key. */
typedef struct {
    SNOVA_MATRIX(M_P, LR + OL, NL); /* M^T (P11 beside P12), with F21 in the place of T^T P11 */
    SNOVA_MATRIX(M_P_M, LR + OL + SNOVA_SLACK, LR + OL);
    union {
        stream_chunk chunk;
        SNOVA_MATRIX(P_M, VL, LR + OL); /* the transpose of the first v l columns of M_P */
    } as;
} pass_work;

/* Key generation, step 3, for matrix k. Leaves P22[k] by blocks, an element in each byte. */
static NO_INLINE void pass_over_matrix(public_stream *stream, uint8_t *restrict P22, const snova_factors *M,
                                       size_t k, pass_work *work) {
    const snova_kernels *kernels = stream->kernels;
    const size_t T_at = M->rows - OL;
    times_top_rows(stream, WHOLE(work->M_P), *M, k, &work->as.chunk);
    read_bottom_rows(stream, WHOLE(work->as.chunk.rows), k, NULL);
    add_matrix(VIEW(work->M_P, T_at, 0), WHOLE(work->as.chunk.rows), OL, VL);
    kernels->transpose(WHOLE(work->as.P_M), WHOLE(work->M_P), M->rows, VL);
    kernels->multiply(WHOLE(work->M_P_M), M, WHOLE(work->as.P_M), M->rows, 0);

    /* P22 = F21 T + T^T P12. */
    for (size_t i = 0; i < OL; i += SNOVA_L) {
        for (size_t j = 0; j < OL; j += SNOVA_L) {
            for (size_t a = 0; a < SNOVA_L; a++) {
                UNROLL
                for (size_t b = 0; b < SNOVA_L; b++) {
                    P22[i * OL + (j + a) * SNOVA_L + b] =
                        work->M_P_M[T_at + j + b][T_at + i + a] ^ work->M_P[T_at + i + a][VL + j + b];
                }
            }
        }
    }
}

/* A public key while it is being made. */
typedef struct {
    uint8_t P22[OL * OL + 1]; /* may start with an element that waits for the other half of its byte */
    uint8_t bytes[SNOVA_PK_BYTES];
} growing_key;

/* Adds P22[k], for each k in turn. */
static NO_INLINE void grow_key(growing_key *key, public_stream *stream, const snova_factors *M, size_t k,
                               pass_work *work) {
    const size_t before = k * OL * OL;
    const size_t waiting = before & 1;
    memcpy(key->bytes, stream->pk_seed, SNOVA_PK_SEED_BYTES);
    pass_over_matrix(stream, key->P22 + waiting, M, k, work);
    pack(key->bytes + SNOVA_PK_SEED_BYTES + (before >> 1), key->P22, (waiting + OL * OL) >> 1);
    key->P22[0] = key->P22[waiting + OL * OL - 1];
    /* Public: what is finished of the public key. */
    ct_declassify(key->bytes, SNOVA_PK_SEED_BYTES + ((before + OL * OL) >> 1));
}

/* The binding is not hashed into the vinegar, so two signatures of one message with one salt, under two
 * bindings, would differ by a secret vector. */
static snova_result check_binding(const snova_secret *secret, const growing_key *pk) {
    uint8_t binding[SNOVA_BINDING_BYTES];
    if (!binding_of(binding, pk->bytes)) {
        return SNOVA_NO_MEMORY;
    }
    return ct_equal_declassified(binding, secret->sk + SK_BINDING, sizeof binding) ? SNOVA_OK : SNOVA_BAD_KEY;
}

typedef struct {
    snova_secret secret;
    SNOVA_FACTORS(T_factors, OL, VL);
    growing_key pk;
    union {
        oil_work oil;
        pass_work pass;
    } as;
    /* Public from here on, and not wiped. */
    snova_ring ring;
    public_stream stream;
} keygen_work;

#define KEYGEN_SECRET_BYTES offsetof(keygen_work, ring)

typedef enum { FROM_SEED, FROM_SECRET_KEY } key_source;

/* Key generation, steps 1 to 3, from a seed or from a secret key that it checks. Leaves both keys in work. */
static NO_INLINE snova_result derive_keys(const snova_kernels *kernels, snova_variant variant,
                                          const uint8_t *bytes, key_source source, keygen_work *work) {
    snova_secret *secret = &work->secret;
    start_workspace(kernels, work, sizeof *work);
    ct_snapshot(secret->sk, bytes, source == FROM_SEED ? SNOVA_SEED_BYTES : SNOVA_SK_BYTES);
    make_ring(kernels, &work->ring);
    if (!draw_oil(kernels, secret, &work->ring, &work->as.oil)) {
        return SNOVA_NO_MEMORY;
    }
    const snova_factors T = factors_of(kernels, work->T_factors, WHOLE(secret->T_transposed), OL, VL);
    open_stream(&work->stream, kernels, variant, secret->sk);
    for (size_t k = 0; k < SNOVA_M; k++) {
        grow_key(&work->pk, &work->stream, &T, k, &work->as.pass);
    }
    if (!close_stream(&work->stream)) {
        return SNOVA_NO_MEMORY;
    }
    if (source == FROM_SECRET_KEY) {
        return check_binding(secret, &work->pk);
    }
    return binding_of(secret->sk + SK_BINDING, work->pk.bytes) ? SNOVA_OK : SNOVA_NO_MEMORY;
}

/* Writes pk and sk, either of which may be NULL. */
static inline snova_result snova_keypair(const snova_kernels *kernels, snova_variant variant, uint8_t *pk,
                                         uint8_t *sk, const uint8_t *bytes, key_source source) {
    WORKSPACE(keygen_work, work);
    const snova_result result =
        work == NULL ? SNOVA_NO_MEMORY : derive_keys(kernels, variant, bytes, source, work);
    if (result == SNOVA_OK && pk != NULL) {
        memcpy(pk, work->pk.bytes, SNOVA_PK_BYTES);
    }
    if (result == SNOVA_OK && sk != NULL) {
        memcpy(sk, work->secret.sk, SNOVA_SK_BYTES);
    }
    WORKSPACE_END(work, KEYGEN_SECRET_BYTES);
    wipe_stack();
    return result;
}

#endif
