/* Signing on the Cortex-M4: the linear system from an expanded key, and its solution in place.
 *
 * The system is stored column by column, with one entry for each column. Elimination works on those
 * columns where they lie, and searches the whole column for each pivot. */
#include "m4_words.h"

/* The kernels that read O are the portable ones, over this backend's arithmetic. */
#include "uov/ref/ref_seed.h"

void uov_system_from_key(uov_system *system, const uint8_t *vinegar, const uint8_t *P1_S,
                         uov_sign_work *work) {
    gf_term *terms = work->system.terms;
    uint8_t *row_sum = work->system.row_sum;

    memset(system, 0, sizeof *system);
    gf_set_terms(terms, vinegar, 0, UOV_V, UOV_ENTRY_BYTES);
    for (size_t i = 0; i < UOV_V; i++) {
        /* Offsets count from where column 0 would be. */
        const uint8_t *row = P1_S + uov_triangle_at(UOV_V, i, i) - i * UOV_ENTRY_BYTES;
        memset(row_sum, 0, UOV_ENTRY_BYTES);
        gf_add_terms(row_sum, row, terms + i, UOV_V - i, UOV_ENTRY_BYTES);
        gf_add_scaled(system->y, row_sum, uov_element(vinegar, i), UOV_ENTRY_BYTES);
    }
    gf_set_terms(terms, vinegar, 0, UOV_V, UOV_M_ROW_BYTES);
    gf_add_terms(system->L, P1_S + UOV_P1_BYTES, terms, UOV_V, UOV_M_ROW_BYTES);
}

/* Marks row p, and the first row from p on in which this column is not zero. Their sum is the pivot row. */
static void choose_pivot_rows(padded_entry *marks, const uint8_t *column, size_t p) {
    size_t found = ct_mask_nonzero(uov_element(column, p));
    memset(marks, 0, sizeof *marks);
    add_element(marks->bytes, p, UOV_Q - 1);
    for (size_t k = p + 1; k < UOV_M; k++) {
        const size_t nonzero = ct_mask_nonzero(uov_element(column, k));
        add_element(marks->bytes, k, nonzero & ~found & (UOV_Q - 1));
        found |= nonzero;
    }
}

/* The sum of a column's marked elements, which are in the words from first on. */
INLINE uint8_t marked_sum(const uint8_t *column, const padded_entry *marks, size_t first) {
    uint32_t sum = 0;
    for (size_t w = first; w < ENTRY_WORDS; w++) {
        sum ^= load_word(column + 4 * w) & marks->words[w];
    }
    UNROLL
    for (unsigned bits = 16; bits >= BITS; bits /= 2) {
        sum ^= sum >> bits;
    }
    return sum & (UOV_Q - 1);
}

INLINE void clear_element(uint8_t *vector, size_t i) {
    vector[i / UOV_PER_BYTE] &= (uint8_t) ~((UOV_Q - 1) << (i % UOV_PER_BYTE * 4));
}

/* Takes from column p what each row gets of the pivot row: 1 / pivot in row p, and its own element over the
 * pivot below that. Leaves the column zero from row p on. */
static void take_factors(padded_entry *factors, uint8_t *column, size_t p, uint8_t pivot) {
    padded_entry below = {0};
    add_element(below.bytes, p, 1);
    clear_element(column, p);
    for (size_t k = p + 1; k < UOV_M; k++) {
        add_element(below.bytes, k, uov_element(column, k));
        clear_element(column, k);
    }
    memset(factors, 0, sizeof *factors);
    gf_add_scaled(factors->bytes, below.bytes, gf_reciprocal(UOV_Q, pivot), sizeof below);
}

/* Gaussian elimination on the columns as they lie. A column's last word may reach into the next column or the
 * padding, where marks and factors are zero. */
uint32_t uov_solve(uint8_t x[UOV_ENTRY_BYTES], uov_system *system, uov_sign_work *work) {
    padded_entry *marks = &work->solve.marks;
    padded_entry *factors = &work->solve.factors;
    size_t invertible = SIZE_MAX;

    /*@ loop unroll UOV_M; */
    for (size_t p = 0; p < UOV_M; p++) {
        const size_t first = p / PER_WORD;
        uint8_t *column = system->L + p * UOV_ENTRY_BYTES;
        choose_pivot_rows(marks, column, p);
        const uint8_t pivot = marked_sum(column, marks, first);
        invertible &= ct_mask_nonzero(pivot);
        take_factors(factors, column, p, pivot);

        for (size_t j = p + 1; j <= UOV_M; j++) {
            column = j < UOV_M ? system->L + j * UOV_ENTRY_BYTES : system->y;
            const uint8_t in_pivot_row = marked_sum(column, marks, first);
            clear_element(column, p);
            gf_add_scaled(column + 4 * first, factors->bytes + 4 * first, in_pivot_row,
                          4 * (ENTRY_WORDS - first));
        }
    }
    /* L is now what lies above a diagonal of ones. */
    for (size_t p = UOV_M - 1; p > 0; p--) {
        gf_add_scaled(system->y, system->L + p * UOV_ENTRY_BYTES, uov_element(system->y, p),
                      4 * DIV_UP(p, PER_WORD));
    }
    memcpy(x, system->y, UOV_ENTRY_BYTES);
    return (uint32_t)invertible;
}
