/* Watches AArch64's data-independent timing bit whenever a hash is finished, which all work on secrets and
 * every verification does. Linked with shake256_finish and getauxval wrapped. */
#ifndef PQOV_TIMING_WATCH_H
#define PQOV_TIMING_WATCH_H

#include "check.h"
#include "shake256.h"

#include <sys/auxv.h>

#ifdef __aarch64__
#define READ_REGISTER(value, name) __asm__ volatile("mrs %0, " name : "=r"(value))
#define WRITE_REGISTER(name, value) __asm__ volatile("msr " name ", %0" : : "r"(value))
#else /* for the linter */
#define READ_REGISTER(value, name) __asm__ volatile("" : "=r"(value))
#define WRITE_REGISTER(name, value) ((void)(value))
#endif

unsigned long __real_getauxval(unsigned long type);
int __real_pqov_internal_shake256_finish(shake256 *state, uint8_t *out, size_t len);

static int cpu_has_bit(void) {
    uint64_t features;
    READ_REGISTER(features, "id_aa64pfr0_el1");
    return (features >> 48 & 15) != 0;
}

/* qemu 7.2 has the bit but, unlike Linux, does not say so here. */
unsigned long __wrap_getauxval(unsigned long type) {
    return __real_getauxval(type) | (type == AT_HWCAP && cpu_has_bit() ? 1UL << 24 : 0);
}

static unsigned timing_bit(void) {
    uint64_t value = 0;
    if (cpu_has_bit()) {
        READ_REGISTER(value, "s3_3_c4_c2_5");
    }
    return value >> 24 & 1;
}

static unsigned callers_bit;
static size_t hashes[2]; /* with the bit clear, and set */

int __wrap_pqov_internal_shake256_finish(shake256 *state, uint8_t *out, size_t len) {
    hashes[timing_bit()]++;
    return __real_pqov_internal_shake256_finish(state, out, len);
}

static void watch_begin(void) {
    if (cpu_has_bit()) {
        WRITE_REGISTER("s3_3_c4_c2_5", (uint64_t)callers_bit << 24);
    }
    hashes[0] = hashes[1] = 0;
}

/* Prints the call's name and how the bit stood in it, if it hashed. */
static void watch_end(const char *call) {
    CHECK(timing_bit() == (cpu_has_bit() ? callers_bit : 0));
    if (hashes[0] + hashes[1] != 0) {
        printf("bit %u %s %s\n", callers_bit, call,
               hashes[0] == 0   ? "set"
               : hashes[1] == 0 ? "clear"
                                : "mixed");
    }
}

#endif
