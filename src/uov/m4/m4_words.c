/* Constant-time products of vectors and scalars in 32-bit registers: gf_words.h for the Cortex-M4.
 *
 * A combination needs every bit of a word times every bit of its scalar. With the scalar repeated over a
 * word, one AND with its rotation by r, which costs nothing, gives bit b of each element times bit b + r
 * (cyclically) of the scalar. So a term takes two instructions for each r, and the sums for the different r
 * become field elements only once, after the last term. */
#include "m4_words.h"

/* Eight registers hold the sums: of one word in GF(256), of two in GF(16). */
#define SUMS 8
#define STEP_WORDS (SUMS / BITS)

_Static_assert(UOV_Q == 256 || (UOV_ENTRY_BYTES % 8 == 0 && UOV_VINEGAR_BYTES % 8 == 0), "whole steps");

#ifdef M4_ASSEMBLY
/* The loop needs all 14 registers, and the compiler spills: r4 to r11 are the sums, r0 the word, r1 the
 * vectors, r2 the next term, r3 its offset and r12 its scalar. The end of the terms is on the stack. */
/* clang-format off */
#define IN_REGISTER __attribute__((unused))
__attribute__((naked)) static void sum_terms(IN_REGISTER uint32_t sums[SUMS], IN_REGISTER const uint8_t *vectors,
                                             IN_REGISTER const gf_term *term, IN_REGISTER const gf_term *end) {
    __asm__(".macro rotations r, sums:vararg\n"
            "    .set .Lrotation, \\r\n"
            "    .irp sum, \\sums\n"
            "        and lr, r0, r12, ror #.Lrotation\n"
            "        eor \\sum, lr\n"
            "        .set .Lrotation, .Lrotation + 1\n"
            "    .endr\n"
            ".endm\n"
            ".macro terms count\n"
            "    .rept \\count\n"
            "        ldrd r3, r12, [r2], #8\n"
#if UOV_Q == 16
            "        add r3, r1\n"
            "        ldr r0, [r3]\n"
            "        rotations 4, r4, r5, r6, r7\n"
            "        ldr r0, [r3, #4]\n"
            "        rotations 4, r8, r9, r10, r11\n"
#else
            "        ldr r0, [r1, r3]\n"
            "        rotations 8, r4, r5, r6, r7, r8, r9, r10, r11\n"
#endif
            "    .endr\n"
            ".endm\n"
            "    push {r0, r3-r11, lr}\n"
            "    .irp sum, r4, r5, r6, r7, r8, r9, r10, r11\n"
            "        mov \\sum, #0\n"
            "    .endr\n"
            "    subs r3, r2\n"
            "    lsls r3, #28\n" /* the count's bit 0 to N and its bit 1 to C, which no term changes */
            "    bpl 1f\n"
            "    terms 1\n"
            "1:  bcc 3f\n"
            "    terms 2\n"
            "    b 3f\n"
            "2:  terms 4\n"
            "3:  ldr r3, [sp, #4]\n"
            "    cmp r2, r3\n"
            "    bne 2b\n"
            "    pop {r0, r3}\n"
            "    stm r0, {r4-r11}\n"
            "    pop {r4-r11, pc}\n"
            ".purgem terms\n"
            ".purgem rotations\n");
}
/* clang-format on */
#else
INLINE void add_term(uint32_t sum[SUMS], const uint8_t *vector, uint32_t scalar) {
    UNROLL
    for (size_t i = 0; i < SUMS; i++) {
        sum[i] ^= load_word(vector + i / BITS * 4) & rotate_right(scalar, i % BITS);
    }
}

static void sum_terms(uint32_t sums[SUMS], const uint8_t *vectors, const gf_term *terms, const gf_term *end) {
    uint32_t sum[SUMS] = {0};
    for (ptrdiff_t k = 0; k < end - terms; k++) {
        /* NOLINTNEXTLINE(clang-analyzer-core.Undefined*): it loses count of the terms that were set */
        add_term(sum, vectors + terms[k].offset, terms[k].scalar);
    }
    memcpy(sums, sum, sizeof sum);
}
#endif

/* These bits of every element. */
#define EACH(bits) (LOW_BITS * (uint32_t)(bits))

/* Bit b of sums[r] is a coefficient of x^(2 b + r), or of x^(2 b + r - BITS) where b + r wrapped round. */
INLINE uint32_t elements_of(const uint32_t sums[BITS]) {
    uint32_t half[2] = {0, 0}; /* the coefficients of even and of odd powers */
    UNROLL
    for (unsigned r = 0; r < BITS; r++) {
        const uint32_t straight = EACH((UOV_Q - 1) >> r);
        half[r % 2] ^= (sums[r] & straight) << r / 2 ^ (sums[r] & ~straight) >> (BITS / 2 - r / 2);
    }
    /* Interleaved, they are the low and the high half of the product. */
    if (UOV_Q == 256) {
        swap_bits(&half[0], &half[1], 1, 0x55555555);
        swap_bits(&half[0], &half[1], 2, 0x33333333);
        swap_bits(&half[0], &half[1], 4, 0x0f0f0f0f);
        uint32_t quotient = half[1] ^ (half[1] & 0x70707070) >> 4 ^ (half[1] & 0x60606060) >> 5;
        quotient ^= quotient << 1; /* x^4 + x^3 + x + 1 = (x + 1) (x^3 + 1) */
        return half[0] ^ quotient ^ (quotient & 0x1f1f1f1f) << 3;
    }
    swap_bits(&half[0], &half[1], 1, 0x55555555);
    swap_bits(&half[0], &half[1], 2, 0x33333333);
    return half[0] ^ half[1] ^ half[1] << 1;
}

void gf_set_terms(gf_term *terms, const uint8_t *scalars, size_t first, size_t end, size_t stride) {
    for (size_t i = first, offset = 0; i < end; i++, offset += stride) {
        *terms++ = (gf_term){(uint32_t)offset, times_constant(uov_element(scalars, i), LOW_BITS)};
    }
}

void gf_add_terms(uint8_t *sum, const uint8_t *vectors, const gf_term *terms, size_t count, size_t len) {
    static const uint8_t last_bytes[8] = {0, 0, 0, 0, 255, 255, 255, 255};
    uint32_t sums[SUMS];
    size_t at = 0;
    for (; at + 4 * STEP_WORDS <= len; at += 4 * STEP_WORDS) {
        sum_terms(sums, vectors + at, terms, terms + count);
        UNROLL
        for (size_t w = 0; w < STEP_WORDS; w++) {
            add_word(sum + at + 4 * w, elements_of(sums + w * BITS));
        }
    }
    if (UOV_Q == 256 && at < len) {
        sum_terms(sums, vectors + len - 4, terms, terms + count);
        add_word(sum + len - 4, elements_of(sums) & load_word(last_bytes + (len - at)));
    }
}

void gf_add_combination(uint8_t *sum, const uint8_t *vectors, const uint8_t *scalars, size_t first,
                        size_t end, size_t len) {
    gf_term terms[UOV_V];
    if (first < end) {
        gf_set_terms(terms, scalars, first, end, len);
        gf_add_terms(sum, vectors, terms, end - first, len);
    }
}

void gf_add_scaled(uint8_t *sum, const uint8_t *vector, uint8_t scalar, size_t len) {
    uint32_t multiples[BITS];
    set_factors(multiples, scalar);
    /*@ loop invariant WRITTEN(sum, len); loop assigns w, sum[0 .. len - 1]; */
    for (size_t w = 0; w < len / 4; w++) {
        add_word(sum + 4 * w, scale_word(load_word(vector + 4 * w), multiples));
    }
    /*@ loop invariant WRITTEN(sum, len); loop assigns at, sum[0 .. len - 1]; */
    for (size_t at = len - len % 4; at < len; at++) {
        sum[at] ^= (uint8_t)scale_word(vector[at], multiples);
    }
}

/* There is nothing to detect on this core, and nothing to fall back to. */
int uov_self_test(void) {
    return 1;
}
