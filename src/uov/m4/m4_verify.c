/* Verification on the Cortex-M4: each entry is added to a bucket for each nibble of its scalar s[i] s[j], and
 * only the buckets are multiplied.
 *
 * A key is n + v rows: v of P1, then v of P2 and m of P3, which all end in column n - 1. */
#include "m4_verify.h"

#include "m4_words.h"

void evaluation_start_var(uov_evaluate_work *work, const uint8_t *s) {
    memset(work, 0, sizeof *work);
    for (size_t i = 0; i < UOV_N; i++) {
        work->s[i] = uov_element(s, i);
    }
}

/* The scalar times every value of each nibble of an element. */
static void set_products_var(uint8_t products[ELEMENT_NIBBLES][16], uint8_t scalar) {
    uint32_t multiples[BITS];
    set_multiples(multiples, scalar);
    UNROLL
    for (size_t nibble = 0; nibble < ELEMENT_NIBBLES; nibble++) {
        const uint32_t *power = multiples + 4 * nibble;
        const uint8_t low[4] = {0, (uint8_t)power[0], (uint8_t)power[1], (uint8_t)(power[0] ^ power[1])};
        UNROLL
        for (size_t high = 0; high < 4; high++) {
            const uint32_t part = (high & 1 ? power[2] : 0) ^ (high & 2 ? power[3] : 0);
            const uint32_t four = load_word(low) ^ part * 0x01010101;
            copy_word(products[nibble] + 4 * high, &four, 4);
        }
    }
}

/* Adds count entries of a row, given its element of s and those of their columns. */
static NO_INLINE void add_run_var(padded_entry all_buckets[ELEMENT_NIBBLES][16], const uint8_t *entries,
                                  const uint8_t *s, size_t count, uint8_t row_scalar) {
    uint8_t products[ELEMENT_NIBBLES][16];
    set_products_var(products, row_scalar);
    for (size_t j = 0; j < count; j++) {
        const uint8_t *entry = entries + j * UOV_ENTRY_BYTES;
        size_t scalar = 0;
        uint32_t *buckets[ELEMENT_NIBBLES];
        UNROLL
        for (size_t nibble = 0; nibble < ELEMENT_NIBBLES; nibble++) {
            scalar ^= products[nibble][s[j] >> 4 * nibble & 15];
        }
        UNROLL
        for (size_t nibble = 0; nibble < ELEMENT_NIBBLES; nibble++) {
            buckets[nibble] = all_buckets[nibble][scalar >> 4 * nibble & 15].words;
            SETTLE(buckets[nibble]);
        }
        EACH_WORD
        for (size_t w = 0; w < ENTRY_WORDS; w++) {
            const uint32_t word = entry_word(entry, w);
            UNROLL
            for (size_t nibble = 0; nibble < ELEMENT_NIBBLES; nibble++) {
                buckets[nibble][w] ^= word;
            }
        }
    }
}

void evaluation_add_var(uov_evaluate_work *work, uov_source source, size_t count, uov_stream_rows *rows) {
    /* No caller goes past the last row. Testing for it makes the bound on s plain. */
    /*@ loop invariant EVALUATING(work) && DONE(count) >= 0 && offset == DONE(count) * UOV_ENTRY_BYTES;
        loop assigns offset, count, PROGRESS_OF(work); loop unroll UOV_N + UOV_V; */
    for (size_t offset = 0; count > 0 && work->row < UOV_N + UOV_V;) {
        const size_t rest = evaluation_rest_of_row(work);
        const size_t run = MIN_OF(count, rest);
        const uint8_t scalar = work->s[work->row < UOV_V ? work->row : work->row - UOV_V];
        if (scalar != 0) {
            const size_t at = rows == NULL ? offset : work->taken;
            add_run_var(work->buckets, uov_read(source, at, run * UOV_ENTRY_BYTES, uov_row_place(rows)),
                        work->s + work->column, run, scalar);
        }
        offset += run * UOV_ENTRY_BYTES;
        work->taken += run * UOV_ENTRY_BYTES;
        count -= run;
        work->column += run;
        if (run == rest) {
            const size_t row = ++work->row;
            work->column = row < UOV_V ? row : MAX_OF(UOV_V, row - UOV_V);
        }
    }
#ifdef PQOV_HARDENED
    work->source = (uintptr_t)source.bytes;
#endif
}

void evaluation_finish_var(uint8_t value[UOV_ENTRY_BYTES], const uov_evaluate_work *work) {
    gf_term terms[ELEMENT_NIBBLES * 16];
    for (uint32_t i = 0; i < COUNT_OF(terms); i++) {
        terms[i] = (gf_term){i * (uint32_t)sizeof(padded_entry), (i % 16 << i / 16 * 4) * LOW_BITS};
    }
    memset(value, 0, UOV_ENTRY_BYTES);
    gf_add_terms(value, (const uint8_t *)work->buckets, terms, COUNT_OF(terms), UOV_ENTRY_BYTES);
}

/* The positions in s of each value, as lists that run backwards and end in -1. */
typedef struct {
    int16_t previous[UOV_N];
    int16_t last[16], last_in_vinegar[16];
} positions;

/* Adds a row's entries in the columns of a list, from j back to first. column_0 is the offset in the matrix
 * at which the row's column 0 would be, modulo the size of size_t. */
INLINE void add_listed_var(uint32_t sum[ENTRY_WORDS], const uint8_t *matrix, size_t column_0,
                           const positions *lists, int j, int first) {
    for (; j >= first; j = lists->previous[j]) {
        const uint8_t *entry = matrix + (column_0 + (size_t)j * UOV_ENTRY_BYTES);
        SETTLE(entry);
        EACH_WORD
        for (size_t w = 0; w < ENTRY_WORDS; w++) {
            sum[w] ^= entry_word(entry, w);
        }
    }
}

/* Adds to a bucket every entry (i, j) with s[i] = a and s[j] = b. */
static NO_INLINE void add_pair_var(padded_entry *bucket, const uint8_t *P, const uint8_t *P3,
                                   const positions *lists, size_t a, size_t b) {
    uint32_t sum[ENTRY_WORDS];
    EACH_WORD
    for (size_t w = 0; w < ENTRY_WORDS; w++) {
        sum[w] = bucket->words[w];
    }
    int i = lists->last[a];
    for (; i >= UOV_V; i = lists->previous[i]) {
        /*@ split i; */
        add_listed_var(sum, P3, uov_triangle_at(UOV_M, (size_t)i - UOV_V, 0) - UOV_V_ROW_BYTES, lists,
                       lists->last[b], i);
    }
    for (; i >= 0; i = lists->previous[i]) {
        /*@ split i; */
        add_listed_var(sum, P, uov_triangle_at(UOV_V, (size_t)i, 0), lists, lists->last_in_vinegar[b], i);
        add_listed_var(sum, P, UOV_P1_BYTES + (size_t)i * UOV_M_ROW_BYTES - UOV_V_ROW_BYTES, lists,
                       lists->last[b], UOV_V);
    }
    EACH_WORD
    for (size_t w = 0; w < ENTRY_WORDS; w++) {
        bucket->words[w] = sum[w];
    }
}

/* GF(16) has so few values that a key in memory is better read out of order, with a bucket in registers. */
static void add_by_values_var(uov_evaluate_work *work, const uint8_t *P, const uint8_t *P3) {
    positions lists;
    memset(lists.last, 0xff, sizeof lists.last);
    /*@ loop unroll UOV_N; */
    for (size_t i = 0; i < UOV_N; i++) {
        if (i == UOV_V) {
            memcpy(lists.last_in_vinegar, lists.last, sizeof lists.last);
        }
        lists.previous[i] = lists.last[work->s[i]];
        lists.last[work->s[i]] = (int16_t)i;
    }
    for (uint8_t a = 1; a < 16; a++) {
        uint8_t products[ELEMENT_NIBBLES][16];
        set_products_var(products, a);
        for (size_t b = 1; b < 16; b++) {
            add_pair_var(&work->buckets[0][products[0][b] & 15], P, P3, &lists, a, b);
        }
    }
}

void uov_evaluate_var(uint8_t value[UOV_ENTRY_BYTES], const uint8_t *s, uov_source P, const uint8_t *P3,
                      uov_evaluate_work *work, uov_stream_rows *rows) {
    evaluation_start_var(work, s);
    if (UOV_Q == 16 && P.bytes != NULL) {
        add_by_values_var(work, P.bytes, P3);
    } else {
        evaluation_add_var(work, P, P1_P2_ENTRIES, rows);
        evaluation_add_var(work, (uov_source){.bytes = P3}, UOV_TRIANGLE(UOV_M), NULL);
    }
    evaluation_finish_var(value, work);
}
