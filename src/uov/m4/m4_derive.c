/* Key derivation on the Cortex-M4: P3 and S, one row of T = P1 O + P2 at a time.
 *
 * P1 is public, so its nibbles choose among the multiples of a row of O. That is the only place where an
 * address depends on what a kernel reads, and the product comes out transposed. */
#include "m4_words.h"

/* The entries of P1 that share a pass over the sums. */
#define GROUP (OIL_TABLES / ELEMENT_NIBBLES)

typedef uov_derive_secret_work product_work;

static void start_product(product_work *work, uint8_t *P3, const uint8_t *O) {
    memset(work, 0, sizeof *work);
    for (size_t j = 0; j < UOV_M; j++) {
        for (size_t i = 0; i < UOV_V; i++) {
            add_element(work->oil_rows[i].bytes, j, uov_element(O + j * UOV_VINEGAR_BYTES, i));
        }
    }
    if (P3 != NULL) {
        memset(P3, 0, UOV_P3_BYTES);
    }
}

/* A row times every value of each nibble of an element. */
static NO_INLINE void set_tables(padded_entry tables[ELEMENT_NIBBLES][16], const padded_entry *row) {
    for (size_t w = 0; w < ENTRY_WORDS; w++) {
        uint32_t power = row->words[w];
        UNROLL
        for (size_t nibble = 0; nibble < ELEMENT_NIBBLES; nibble++) {
            uint32_t powers[4];
            UNROLL
            for (size_t bit = 0; bit < 4; bit++) {
                powers[bit] = power = nibble + bit == 0 ? power : times_x(power);
            }
            uint32_t multiple = 0;
            UNROLL
            for (size_t i = 0; i < 16; i++) {
                /* In Gray-code order, each multiple is one addition from the last. */
                multiple ^= i == 0 ? 0 : powers[i & 1 ? 0 : i & 2 ? 1 : i & 4 ? 2 : 3];
                tables[nibble][i ^ i >> 1].words[w] = multiple;
            }
        }
    }
}

static NO_INLINE void add_group(product_work *work, const uint8_t *const entries[GROUP]) {
    for (size_t byte = 0; byte < UOV_ENTRY_BYTES; byte++) {
        UNROLL
        for (size_t k = 0; k < UOV_PER_BYTE; k++) {
            const uint32_t *chosen[OIL_TABLES];
            UNROLL
            for (size_t t = 0; t < OIL_TABLES; t++) {
                const size_t nibble =
                    entries[t / ELEMENT_NIBBLES][byte] >> (k + t % ELEMENT_NIBBLES) * 4 & 15;
                chosen[t] = work->tables[t][nibble].words;
                SETTLE(chosen[t]);
            }
            uint32_t *sum = work->sums[byte * UOV_PER_BYTE + k].words;
            EACH_WORD
            for (size_t w = 0; w < ENTRY_WORDS; w++) {
                sum[w] ^= chosen[0][w] ^ chosen[1][w] ^ chosen[2][w] ^ chosen[3][w];
            }
        }
    }
}

/* Adds to the sums some entries of P1 times the rows of O from first up to end - 1. They follow each other at
 * `from`. With `down`, `from` is P1 and they are its column end - 1. */
static void add_times_oil(product_work *work, const uint8_t *from, int down, size_t first, size_t end) {
    static const padded_entry zero;
    for (size_t j = first; j < end;) {
        const uint8_t *entries[GROUP];
        /*@ loop unroll GROUP; */
        for (size_t g = 0; g < GROUP; g++, j++) {
            entries[g] = zero.bytes;
            if (j < end) {
                entries[g] =
                    from + (down ? uov_triangle_at(UOV_V, j, end - 1) : (j - first) * UOV_ENTRY_BYTES);
                set_tables(work->tables + g * ELEMENT_NIBBLES, &work->oil_rows[j]);
            }
        }
        add_group(work, entries);
    }
}

/* Adds the sums, transposed, to a row of m entries, and clears them. */
static void move_sums(uint8_t *row, product_work *work) {
    for (size_t j = 0; j < UOV_ENTRY_BYTES; j++) {
        uint8_t *entry = row + j * UOV_PER_BYTE * UOV_ENTRY_BYTES;
        EACH_WORD
        for (size_t k = 0; k < UOV_ENTRY_BYTES; k++) {
            uint32_t even = work->sums[k * UOV_PER_BYTE].bytes[j];
            if (UOV_Q == 16) {
                uint32_t odd = work->sums[k * UOV_PER_BYTE + UOV_PER_BYTE - 1].bytes[j];
                swap_bits(&even, &odd, 4, 15);
                entry[UOV_ENTRY_BYTES + k] ^= (uint8_t)odd;
            }
            entry[k] ^= (uint8_t)even;
        }
    }
    memset(work->sums, 0, sizeof work->sums);
}

/* For a < b, W[a][b] + W[b][a] is the sum over the rows of (O[a] + O[b]) (T[a] + T[b]), plus W[a][a] and
 * W[b][b]: one product instead of two. This adds one row's part of that sum, and of the diagonal. */
static NO_INLINE void add_to_p3(uint8_t *P3, const uint8_t *T, const padded_entry *oil) {
    for (size_t a = 0; a < UOV_M; a++) {
        const uint8_t *T_a = T + a * UOV_ENTRY_BYTES;
        const uint8_t oil_a = uov_element(oil->bytes, a);
        gf_add_scaled(P3 + uov_triangle_at(UOV_M, a, a), T_a, oil_a, UOV_ENTRY_BYTES);
        for (size_t b = a + 1; b < UOV_M; b++) {
            uint8_t *entry = P3 + uov_triangle_at(UOV_M, a, b);
            uint32_t multiples[BITS];
            set_factors(multiples, oil_a ^ uov_element(oil->bytes, b));
            EACH_WORD
            for (size_t w = 0; w < ENTRY_WORDS; w++) {
                const uint32_t sum = entry_word(T_a, w) ^ entry_word(T + b * UOV_ENTRY_BYTES, w);
                add_entry_word(entry, w, scale_word(sum, multiples));
            }
        }
    }
}

static void finish_p3(uint8_t *P3) {
    for (size_t a = 0; a < UOV_M; a++) {
        for (size_t b = a + 1; b < UOV_M; b++) {
            for (size_t k = 0; k < UOV_ENTRY_BYTES; k++) {
                P3[uov_triangle_at(UOV_M, a, b) + k] ^=
                    P3[uov_triangle_at(UOV_M, a, a) + k] ^ P3[uov_triangle_at(UOV_M, b, b) + k];
            }
        }
    }
}

void uov_derive_public(uint8_t *P3, const uint8_t *O, uov_source P, uov_derive_public_work *work) {
    uint8_t *row = work->row + AES_BLOCK_BYTES;
    start_product(&work->product, P3, O);
    for (size_t i = 0; i < UOV_V; i++) {
        for (size_t j = i; j < UOV_V; j += UOV_M) {
            const size_t count = MIN_OF(UOV_M, UOV_V - j);
            const uint8_t *entries = uov_read(P, uov_triangle_at(UOV_V, i, j), count * UOV_ENTRY_BYTES, row);
            add_times_oil(&work->product, entries, 0, j, j + count);
        }
        const uint8_t *P2_row = uov_read(P, UOV_P1_BYTES + i * UOV_M_ROW_BYTES, UOV_M_ROW_BYTES, row);
        if (P2_row != row) {
            memcpy(row, P2_row, UOV_M_ROW_BYTES);
        }
        move_sums(row, &work->product);
        add_to_p3(P3, row, &work->product.oil_rows[i]);
    }
    finish_p3(P3);
}

/* Turns row i of P2 into that of S, and adds the row's part to P3 unless that is NULL. */
static void make_row_of_S(uint8_t *P3, uint8_t *row, const uint8_t *P1, size_t i, product_work *work) {
    add_times_oil(work, P1 + uov_triangle_at(UOV_V, i, i), 0, i, UOV_V);
    if (P3 != NULL) {
        move_sums(row, work);
        add_to_p3(P3, row, &work->oil_rows[i]);
    }
    /* Row i of P1^T O, in which the diagonal of P1 comes a second time and cancels. */
    add_times_oil(work, P1, 1, 0, i + 1);
    move_sums(row, work);
}

void uov_derive_secret(uint8_t *P3, uint8_t *S, const uint8_t *O, const uint8_t *P1,
                       uov_derive_secret_work *work) {
    start_product(work, P3, O);
    for (size_t i = 0; i < UOV_V; i++) {
        make_row_of_S(P3, S + i * UOV_M_ROW_BYTES, P1, i, work);
    }
    if (P3 != NULL) {
        finish_p3(P3);
    }
}
