/* The Cortex-M4 backend's workspaces, none larger than a few rows. */
#ifndef UOV_M4_WORK_H
#define UOV_M4_WORK_H

#include "uov/parts/matrix.h"

#define UOV_BACKEND_SERVES 1

#define ENTRY_WORDS DIV_UP(UOV_ENTRY_BYTES, 4)
#define ELEMENT_NIBBLES (UOV_Q == 16 ? 1 : 2)

/* m elements, padded to whole words. */
typedef union {
    uint32_t words[ENTRY_WORDS];
    uint8_t bytes[4 * ENTRY_WORDS];
} padded_entry;

/* One term of a linear combination: where its vector starts, and its scalar in every element of a word. */
typedef struct {
    uint32_t offset;
    uint32_t scalar;
} gf_term;

typedef uov_row_buffer uov_stream_rows;

#define OIL_TABLES 4

typedef struct {
    padded_entry oil_rows[UOV_V];
    padded_entry sums[UOV_M]; /* a row of a product with O, transposed: one entry for each equation */
    padded_entry tables[OIL_TABLES][16];
} uov_derive_secret_work;

typedef struct {
    uov_derive_secret_work product;
    uint8_t row[AES_BLOCK_BYTES + UOV_M_ROW_BYTES + AES_BLOCK_BYTES]; /* part of a row of P1, then one of T */
} uov_derive_public_work;

typedef union {
    struct {
        gf_term terms[UOV_V];
        uint8_t row_sum[UOV_ENTRY_BYTES];
    } system;
    struct {
        padded_entry marks, factors;
    } solve;
} uov_sign_work;

typedef struct {
    uint8_t sum[UOV_V_ROW_BYTES];
} uov_seed_work;

typedef struct {
    uint8_t unused;
} uov_oil_work;

/* The public map at s, part of the way through the key. */
typedef struct {
    padded_entry buckets[ELEMENT_NIBBLES][16]; /* sums of entries, by each nibble of their scalar */
    uint8_t s[UOV_N];                          /* one element a byte */
    size_t row, column;                        /* of the next entry; see m4_verify.c for the rows */
    size_t taken;                              /* bytes of P1, P2 and P3 so far */
#ifdef PQOV_HARDENED
    uintptr_t source; /* of the last entries that came from memory */
#endif
} uov_evaluate_work;

#endif
