/* UOV's prepared keys: laying out their matrices, building a verifier, and verifying with one.
 * common/operations.h has the contracts.
 *
 * A compressed verifier holds C P for a secret C = [I | R], in which R is uniform, and accepts if C P(s) = C
 * t. For a wrong signature d = P(s) + t is not zero. If it lies within I, neither is C d. Otherwise C d is
 * uniform. */
#ifndef UOV_VERIFIER_H
#define UOV_VERIFIER_H

#include "keys.h"
#include "parts/prepared_kernels.h"

#include "field/words.h"

/* The rows of C that count. The check of soundness builds with so few that it can see forgeries pass. */
#ifndef UOV_CHECKED_BYTES
#define UOV_CHECKED_BYTES MIN_OF(UOV_COMPRESSED_BYTES, UOV_ENTRY_BYTES)
#endif

typedef struct {
    uov_matrix_kind kind;
    uint8_t C[UOV_M][UOV_COMPRESSED_BYTES]; /* by columns */
    _Alignas(CACHE_LINE) uint8_t matrix[];
} uov_verifier;

/* Aligned, so that a compiler keeps it in one register on a target that has vectors. */
typedef struct {
    _Alignas(UOV_COMPRESSED_BYTES) uint64_t half[2];
} compressed_entry;

INLINE compressed_entry sum_of(compressed_entry a, compressed_entry b) {
    return (compressed_entry){{a.half[0] ^ b.half[0], a.half[1] ^ b.half[1]}};
}

typedef struct {
    _Alignas(CACHE_LINE) uint8_t row[UOV_ROW_MARGIN + UOV_N * MAX_OF(UOV_ENTRY_BYTES, UOV_COMPRESSED_BYTES)];
    /* C times each value of each nibble of an entry. The key, which is public, indexes them. */
    _Alignas(CACHE_LINE) compressed_entry products[2 * UOV_ENTRY_BYTES][16];
    /* Public from here on, and not wiped. */
    aes_ctr stream;
    uov_row_buffer buffer;
} prepare_work;

static size_t uov_op_verifier_bytes(int compressed) {
    if (!compressed && UOV_VERIFIER_KEEPS_ORDER) {
        return sizeof(uov_verifier) + UOV_PK_BYTES(UOV_CLASSIC);
    }
    return sizeof(uov_verifier) + uov_prepared_bytes(compressed ? UOV_COMPRESSED_MATRIX : UOV_PUBLIC_MATRIX);
}

static void tabulate(prepare_work *work, const uov_verifier *verifier) {
    for (size_t nibble = 0; nibble < 2 * UOV_ENTRY_BYTES; nibble++) {
        compressed_entry *table = work->products[nibble];
        table[0] = (compressed_entry){0};
        for (unsigned bit = 0; bit < 4; bit++) {
            compressed_entry multiple = {0};
            words_add_scaled((uint8_t *)&multiple, verifier->C[UOV_Q == 16 ? nibble : nibble / 2],
                             (uint8_t)(1 << (UOV_Q == 16 ? bit : bit + nibble % 2 * 4)), sizeof multiple);
            for (size_t value = 0; value < (size_t)1 << bit; value++) {
                table[value + ((size_t)1 << bit)] = sum_of(table[value], multiple);
            }
        }
    }
}

static NO_INLINE void compress_entries(uint8_t *out, const uint8_t *entries, size_t count,
                                       const prepare_work *work) {
    for (size_t j = 0; j < count; j++) {
        const uint8_t *entry = entries + j * UOV_ENTRY_BYTES;
        compressed_entry low = {0};
        compressed_entry high = {0};
        memcpy(&low, entry, UOV_CHECKED_BYTES);
        UNROLL_SOME
        for (size_t k = UOV_CHECKED_BYTES; k < UOV_ENTRY_BYTES; k++) {
            const uint8_t *tables = (const uint8_t *)work->products + 2 * k * sizeof work->products[0];
            /* A product is 16 bytes, so a high nibble is its own offset. */
            const size_t byte = entry[k];
            low = sum_of(low, *(const compressed_entry *)(tables + (uint8_t)(byte << 4)));
            high =
                sum_of(high, *(const compressed_entry *)(tables + sizeof work->products[0] + (byte & 0xf0)));
        }
        low = sum_of(low, high);
        memcpy(out + j * UOV_COMPRESSED_BYTES, &low, sizeof low);
    }
}

static void put_entries(prepare_work *work, uov_matrix_kind kind, size_t column, const uint8_t *entries,
                        size_t count) {
    uint8_t *out = work->row + UOV_ROW_MARGIN + column * UOV_ENTRY_BYTES_OF(kind);
    if (kind == UOV_COMPRESSED_MATRIX) {
        compress_entries(out, entries, count, work);
    } else {
        memcpy(out, entries, count * UOV_ENTRY_BYTES);
    }
}

/* Any kind but a check matrix: from P1 followed by P2 or S, and from P3 unless the matrix is a secret one. */
static NO_INLINE void prepare_matrix(uint8_t *matrix, uov_matrix_kind kind, uov_source P, const uint8_t *P3,
                                     prepare_work *work) {
    const size_t entry = UOV_ENTRY_BYTES_OF(kind);
    memset(work->row, 0, sizeof work->row);
    for (size_t i = 0; i < UOV_ROWS_OF(kind); i++) {
        if (i < UOV_V) {
            put_entries(work, kind, i, uov_read_p1_row(P, i, &work->buffer), UOV_V - i);
            put_entries(work, kind, UOV_V, uov_read_p2_row(P, i, &work->buffer), UOV_M);
        } else {
            put_entries(work, kind, i, P3 + uov_triangle_at(UOV_M, i - UOV_V, i - UOV_V), UOV_N - i);
        }
        uov_prepare_row(matrix, kind, i, work->row + UOV_ROW_MARGIN);
        memset(work->row + UOV_ROW_MARGIN + i * entry, 0, entry);
    }
}

/* The same from a public key. */
static uov_result prepare_public_matrix(uint8_t *matrix, uov_matrix_kind kind, unsigned variant,
                                        const uint8_t *pk, prepare_work *work) {
    if (variant == UOV_CLASSIC) {
        prepare_matrix(matrix, kind, (uov_source){.bytes = pk}, pk + UOV_PK_P3(variant), work);
        return UOV_OK;
    }
    aes_ctr_init(&work->stream, pk);
    prepare_matrix(matrix, kind, (uov_source){.stream = &work->stream}, pk + UOV_PK_P3(variant), work);
    return aes_ctr_finish(&work->stream) == 0 ? UOV_OK : UOV_NO_MEMORY;
}

/* R comes from a hash, so that it is not the system's randomness alone that keeps it from being zero. */
static uov_result draw_compression(uov_verifier *verifier, const uint8_t *seed) {
    const size_t rows = UOV_CHECKED_BYTES * UOV_PER_BYTE;
    memset(verifier->C, 0, sizeof verifier->C);
    for (size_t k = 0; k < rows; k++) {
        verifier->C[k][k / UOV_PER_BYTE] = (uint8_t)(1 << k % UOV_PER_BYTE * 4);
    }
    shake256 hash;
    shake256_init(&hash);
    shake256_absorb(&hash, seed, VERIFIER_SEED_BYTES);
    const size_t len = (UOV_M - rows) * UOV_COMPRESSED_BYTES;
    return shake256_finish(&hash, (uint8_t *)verifier->C + sizeof verifier->C - len, len) == 0
               ? UOV_OK
               : UOV_NO_MEMORY;
}

static NO_INLINE uov_result fill_verifier(uov_verifier *verifier, unsigned variant, const uint8_t *pk,
                                          const uint8_t *seed, prepare_work *work) {
    if (seed != NULL) {
        if (draw_compression(verifier, seed) != UOV_OK) {
            return UOV_NO_MEMORY;
        }
        tabulate(work, verifier);
    }
    return prepare_public_matrix(verifier->matrix, verifier->kind, variant, pk, work);
}

static pqov_status uov_op_prepare_verifier(void *prepared, unsigned variant, const uint8_t *pk,
                                           const uint8_t *seed) {
    uov_verifier *verifier = prepared;
    verifier->kind = seed == NULL ? UOV_PUBLIC_MATRIX : UOV_COMPRESSED_MATRIX;
    if (seed == NULL && UOV_VERIFIER_KEEPS_ORDER) {
        return uov_op_convert_public(UOV_CLASSIC, verifier->matrix, variant, pk);
    }
    WORKSPACE(prepare_work, work);
    const uov_result result = work == NULL ? UOV_NO_MEMORY : fill_verifier(verifier, variant, pk, seed, work);
    WORKSPACE_END(work, seed == NULL ? 0 : offsetof(prepare_work, stream));
    return after_wiping(status_of(result));
}

/* Whatever depends on C is wiped. So are the tables of a signature that is refused, as in verify.h. */
static NO_INLINE pqov_status check_compressed(const uint8_t *s, const uint8_t *t,
                                              const uov_verifier *verifier) {
    static const uint8_t zero[UOV_COMPRESSED_BYTES];
    uint8_t value[UOV_COMPRESSED_BYTES];
    WORKSPACE(uov_compressed_work, work);
    if (work == NULL) {
        return PQOV_ERR_MEMORY;
    }
    uov_evaluate_compressed_var(value, s, verifier->matrix, t, verifier->C[0], work);
    WORKSPACE_END(work, sizeof *work);
    return ct_equal_declassified(value, zero, UOV_CHECKED_BYTES) ? PQOV_OK : PQOV_ERR_SIGNATURE;
}

static NO_INLINE pqov_status check_whole(const uint8_t *s, const uint8_t *t, const uov_verifier *verifier) {
    uint8_t value[UOV_ENTRY_BYTES];
    WORKSPACE(uov_prepared_work, work);
    if (work == NULL) {
        return PQOV_ERR_MEMORY;
    }
    uov_evaluate_prepared_var(value, s, verifier->matrix, work);
    const int valid = ct_equal_declassified(value, t, sizeof value);
    WORKSPACE_END(work, valid ? 0 : sizeof *work);
    return valid ? PQOV_OK : PQOV_ERR_SIGNATURE;
}

static pqov_status uov_op_verify_prepared(const uint8_t *sig, const shake256 *message, const void *prepared) {
    const uov_verifier *verifier = prepared;
    const int compressed = verifier->kind == UOV_COMPRESSED_MATRIX;
    if (!compressed && UOV_VERIFIER_KEEPS_ORDER) {
        return status_of(uov_verify(UOV_CLASSIC, sig, message, verifier->matrix));
    }
    uint8_t s[UOV_SIGNATURE_BYTES];
    uint8_t t[UOV_ENTRY_BYTES];
    ct_snapshot(s, sig, sizeof s);
    pqov_status status = status_of(uov_target(t, message, s + UOV_SIGNATURE_BYTES - UOV_SALT_BYTES));
    if (status == PQOV_OK && compressed) {
        status = after_wiping(check_compressed(s, t, verifier));
    } else if (status == PQOV_OK) {
        status = check_whole(s, t, verifier);
    }
    if (status != PQOV_OK) {
        wipe(s, sizeof s);
    }
    return status;
}

#endif
