/* Rainbow's key generation. The public key is T^T Q T, where Q is the central map with its layers mixed by
 * S1.
 *
 * Multiplying by T^T on the left adds whole rows to each other. So the code starts from Q^T, multiplies,
 * transposes and multiplies again, all in one n by n matrix of entries. */
#include "rainbow.h"
#include "rows.h"
#include "workspace.h"

typedef struct {
    uint8_t W[N][N * BYTES(M)];
    uint8_t slack[SLACK];
    scalar scalars[N];
    generator generator;
} keygen_work;

#define ENTRY(work, i, j) ((work)->W[i] + BYTES(M) * (j))

/* Puts a block of one layer into Q^T. A block on the diagonal is a triangle. */
static void place(keygen_work *work, const uint8_t *block, int layer, size_t top, size_t rows, size_t left,
                  size_t columns) {
    const size_t len = layer == 1 ? BYTES(O1) : BYTES(O2);
    for (size_t i = top; i < top + rows; i++) {
        for (size_t j = MAX_OF(left, i); j < left + columns; j++, block += len) {
            memcpy(ENTRY(work, j, i) + (layer == 1 ? 0 : BYTES(O1)), block, len);
        }
    }
}

/* Adds each of count rows from first on, times its element of a column of T, to one row. Those rows are zero
 * on one side of the diagonal. */
static void add_rows_of_triangle(keygen_work *work, size_t to, const uint8_t *of_T, size_t first,
                                 size_t count, int is_upper) {
    span spans[V];
    for (size_t k = 0, i = first; k < count; k++, i++) {
        const size_t start = is_upper ? i : 0;
        spans[k] = (span){ENTRY(work, i, start), start * BYTES(M), (is_upper ? N : i + 1) * BYTES(M)};
    }
    prepare_scalars(work->scalars, of_T, count);
    add_spans(work->W[to], spans, work->scalars, count);
}

/* T has the block rows (I, T1, T2), (0, I, T3) and (0, 0, I). T2 is still in the place of T4. */
static NO_INLINE void multiply_by_T(keygen_work *work, const rainbow_secret_key *sk, int is_upper) {
    for (size_t j = 0; j < O2; j++) {
        add_rows_of_triangle(work, V + O1 + j, sk->T4 + j * BYTES(V), 0, V, is_upper);
        add_rows_of_triangle(work, V + O1 + j, sk->T3 + j * BYTES(O1), V, O1, is_upper);
    }
    for (size_t j = 0; j < O1; j++) {
        add_rows_of_triangle(work, V + j, sk->T1 + j * BYTES(V), 0, V, is_upper);
    }
}

/* Both sides are at least 16. The last tiles overlap those before. */
static void transpose(uint8_t *out, size_t out_stride, const uint8_t *in, size_t in_stride, size_t rows,
                      size_t columns) {
    for (size_t i = 0; i < rows; i += 16) {
        for (size_t j = 0; j < columns; j += 16) {
            const size_t top = MIN_OF(i, rows - 16);
            const size_t left = MIN_OF(j, columns - 16);
            transpose_tile(out + left * out_stride + top, out_stride, in + top * in_stride + left, in_stride);
        }
    }
}

/* In each entry of the public key, adds S1 times the last o2 elements to the first o1. Some entries at a time
 * are transposed into planes, one for each equation, so that this too is a sum of long rows. */
static NO_INLINE void mix_layers(uint8_t *pk, const rainbow_secret_key *sk, keygen_work *work) {
    enum { AT_ONCE = 1088 }; /* an odd number of cache lines */
    _Static_assert(sizeof work->W >= (size_t)M * AT_ONCE && TRIANGLE(N) % AT_ONCE >= 16, "W is free by now");
    uint8_t(*planes)[AT_ONCE] = (void *)work->W;
    for (size_t first = 0; first < TRIANGLE(N); first += AT_ONCE, pk += AT_ONCE * BYTES(M)) {
        const size_t count = MIN_OF(AT_ONCE, TRIANGLE(N) - first);
        transpose(planes[0], GF_PER_BYTE * AT_ONCE, pk, BYTES(M), count, BYTES(M));
        /* Over GF(16) the odd equations move out of the high nibbles, and later back. */
        for (size_t k = 0; GF_Q == 16 && k < M; k += 2) {
            for (size_t e = 0; e < AT_ONCE; e++) {
                planes[k + 1][e] = planes[k][e] >> 4;
                planes[k][e] &= 15;
            }
        }
        for (size_t k = 0; k < O1; k++) {
            for (size_t j = 0; j < O2; j++) {
                prepare_scalars(work->scalars + j, (uint8_t[]){gf_element(GF_Q, sk->S1 + j * BYTES(O1), k)},
                                1);
            }
            add_rows(planes[k], planes[O1], work->scalars, O2, AT_ONCE, 0);
        }
        for (size_t k = 0; GF_Q == 16 && k < O1; k += 2) {
            for (size_t e = 0; e < AT_ONCE; e++) {
                planes[k][e] |= (uint8_t)(planes[k + 1][e] << 4);
            }
        }
        transpose(pk, BYTES(M), planes[0], GF_PER_BYTE * AT_ONCE, BYTES(O1), count);
    }
}

static NO_INLINE void derive_public(uint8_t *pk, const rainbow_secret_key *sk, keygen_work *work) {
    memset(work->W, 0, sizeof work->W);
    place(work, sk->Faa, 1, 0, V, 0, V);
    place(work, sk->Fab, 1, 0, V, V, O1);
    place(work, sk->Gaa, 2, 0, V, 0, V);
    place(work, sk->Gab, 2, 0, V, V, O1);
    place(work, sk->Gac, 2, 0, V, V + O1, O2);
    place(work, sk->Gbb, 2, V, O1, V, O1);
    place(work, sk->Gbc, 2, V, O1, V + O1, O2);
    multiply_by_T(work, sk, 0);
    for (size_t i = 0; i < V + O1; i++) {
        for (size_t j = i + 1; j < N; j++) {
            memcpy(ENTRY(work, i, j), ENTRY(work, j, i), BYTES(M));
            memset(ENTRY(work, j, i), 0, BYTES(M));
        }
    }
    multiply_by_T(work, sk, 1);
    uint8_t *entry = pk;
    for (size_t i = 0; i < N; i++) {
        for (size_t j = i; j < N; j++, entry += BYTES(M)) {
            memcpy(entry, ENTRY(work, i, j), BYTES(M));
            if (j > i) {
                add_bytes(entry, ENTRY(work, j, i), BYTES(M));
            }
        }
    }
    mix_layers(pk, sk, work);
}

static NO_INLINE int derive_keys(uint8_t *pk, rainbow_secret_key *sk, keygen_work *work) {
#define DRAW(part) draw_from(&work->generator, sk->part, sizeof sk->part)
    const int drawn = start_generator(&work->generator, sk->seed, SEED_BYTES) && DRAW(S1) && DRAW(T1) &&
                      DRAW(T4) && DRAW(T3) && DRAW(Faa) && DRAW(Fab) && DRAW(Gaa) && DRAW(Gab) && DRAW(Gac) &&
                      DRAW(Gbb) && DRAW(Gbc);
    EVP_CIPHER_CTX_free(work->generator.aes);
    if (!drawn || !has_field()) {
        return 0;
    }
    derive_public(pk, sk, work);
    /* Public: the public key. */
    ct_declassify(pk, CRYPTO_PUBLICKEYBYTES);
    for (size_t j = 0; j < O2; j++) {
        prepare_scalars(work->scalars, sk->T3 + j * BYTES(O1), O1);
        add_vectors(sk->T4 + j * BYTES(V), sk->T1, work->scalars, O1, BYTES(V));
    }
    return 1;
}

int rainbow_keypair(uint8_t *pk, uint8_t *sk, const uint8_t *seed) {
    WORKSPACE(keygen_work, work);
    memmove(sk, seed, SEED_BYTES);
    const int made = work != NULL && derive_keys(pk, (rainbow_secret_key *)sk, work);
    if (!made) {
        wipe(sk, CRYPTO_SECRETKEYBYTES);
    }
    WORKSPACE_END(work, sizeof *work);
    wipe_deep_stack();
    return made;
}
