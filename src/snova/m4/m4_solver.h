/* Constant-time Gaussian elimination on rows of whole words, each with its element of y after those of L.
 * m4_kernels.c includes this. */

#define MOST_ROW_WORDS (SNOVA_MOST_EQUATIONS / 8 + 1)

/* The pivot row times 1, x, x^2 and x^3, a word at a time. */
typedef uint32_t row_multiples[MOST_ROW_WORDS][4];

INLINE uint32_t element_at(const uint8_t *row, size_t i) {
    return gf_element(16, row, i);
}

static void set_row_multiples(row_multiples multiples, const uint8_t *row, size_t first, size_t words) {
    for (size_t w = first; w < words; w++) {
        uint32_t eight = load_aligned(row + 4 * w);
        UNROLL
        for (size_t bit = 0; bit < 4; bit++, eight = eight_times_x(eight)) {
            multiples[w][bit] = eight;
        }
    }
}

static NO_INLINE void add_row_multiple(uint8_t *row, row_multiples multiples, size_t words, uint32_t scalar) {
    uint32_t masks[4];
    UNROLL
    for (size_t bit = 0; bit < 4; bit++) {
        masks[bit] = mask_of_bit(scalar, (unsigned)bit);
    }
    for (size_t w = 0; w < words; w++) {
        uint32_t sum = load_aligned(row + 4 * w);
        UNROLL
        for (size_t bit = 0; bit < 4; bit++) {
            sum ^= multiples[w][bit] & masks[bit];
        }
        store_aligned(row + 4 * w, sum);
    }
}

/* Of the row's first len bytes with those of z, from a word on. */
static uint32_t inner_product(const uint8_t *row, const uint8_t *z, size_t first, size_t len) {
    uint32_t sum = 0;
    for (size_t at = 4 * first; at < len; at += 4) {
        uint32_t multiple = load_aligned(row + at);
        uint32_t unknowns = 0;
        for (size_t i = MIN_OF(len, at + 4); i-- > at;) {
            unknowns = unknowns << 8 | z[i];
        }
        for (unsigned bit = 0; bit < 4; bit++, multiple = eight_times_x(multiple)) {
            const uint32_t ones = unknowns >> bit & 0x11111111U;
            sum ^= multiple & ((uint32_t)ct_barrier(ones << 4) - ones);
        }
    }
    sum ^= sum >> 16;
    sum ^= sum >> 8;
    return (sum ^ sum >> 4) & 15;
}

static uint32_t m4_solve(uint8_t *z, snova_view L, const uint8_t *y, size_t side, uint8_t *work) {
    const size_t words = side / 8 + 1;
    const size_t width = 4 * words;
    row_multiples multiples;
    size_t invertible = SIZE_MAX;
    memset(work, 0, side * width);
    for (size_t i = 0; i < side; i++) {
        memcpy(work + i * width, L.at + i * L.stride, side / 2);
        work[i * width + side / 2] = y[i];
    }
    for (size_t p = 0; p < side; p++) {
        /* The words before the first are finished, and zero in the pivot row. */
        const size_t first = p / 8;
        uint8_t *pivot_row = work + p * width;
        for (size_t k = p + 1; k < side; k++) {
            const uint32_t is_zero = (uint32_t)~ct_mask_nonzero((uint8_t)element_at(pivot_row, p));
            for (size_t at = 4 * first; at < width; at += 4) {
                store_aligned(pivot_row + at,
                              load_aligned(pivot_row + at) ^ (load_aligned(work + k * width + at) & is_zero));
            }
        }
        const uint8_t pivot = (uint8_t)element_at(pivot_row, p);
        invertible &= ct_mask_nonzero(pivot);

        /* row + (1 / pivot + 1) row = row / pivot. */
        set_row_multiples(multiples, pivot_row, first, words);
        add_row_multiple(pivot_row + 4 * first, multiples + first, words - first,
                         gf_reciprocal(16, pivot) ^ 1);
        set_row_multiples(multiples, pivot_row, first, words);
        for (size_t k = p + 1; k < side; k++) {
            uint8_t *row = work + k * width;
            add_row_multiple(row + 4 * first, multiples + first, words - first, element_at(row, p));
        }
    }
    /* L is now a triangle with ones on its diagonal. z has the unknowns after p, and zeros up to it. */
    memset(z, 0, side / 2);
    for (size_t p = side; p-- > 0;) {
        const uint8_t *row = work + p * width;
        z[p / 2] |= (uint8_t)((row[side / 2] ^ inner_product(row, z, p / 8, side / 2)) << 4 * (p % 2));
    }
    return (uint32_t)invertible;
}
