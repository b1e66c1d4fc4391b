/* CPU feature detection for x86-64 and AArch64; every other target reports no features. */
#define _DARWIN_C_SOURCE /* NOLINT(bugprone-reserved-identifier): sys/sysctl.h needs the BSD types */
#include "cpu.h"

#include "os.h"

#include <stddef.h>

/* A test build hides features to reach the fallbacks. */
#ifndef PQOV_CPU_HIDE
#define PQOV_CPU_HIDE 0
#endif

#if defined(__x86_64__) && defined(GNU_C)
#include <cpuid.h>

static int has_bits(unsigned word, unsigned bits) {
    return (word & bits) == bits;
}

enum { SAVES_YMM = 0x06, SAVES_ZMM = 0xe6 };

/* The registers that the operating system saves. */
static unsigned saved_state(unsigned leaf1_ecx) {
    if (!has_bits(leaf1_ecx, bit_OSXSAVE | bit_AVX)) {
        return 0;
    }
    unsigned low = 0;
    unsigned high = 0;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
}

/* From what cpuid's leaves 1 and 7 say, and the registers that are saved. */
static unsigned features_of(unsigned leaf1_ecx, unsigned leaf7_ebx, unsigned leaf7_ecx, unsigned state) {
    const int ymm = has_bits(state, SAVES_YMM);
    unsigned features = (has_bits(leaf1_ecx, bit_AES) ? CPU_AESNI : 0) | (ymm ? CPU_AVX : 0);
    features |= has_bits(leaf1_ecx, bit_SSSE3) ? CPU_SSSE3 : 0;
    features |= has_bits(leaf7_ebx, bit_BMI | bit_BMI2) ? CPU_BMI2 : 0;
    features |= ymm && has_bits(leaf7_ebx, bit_AVX2) ? CPU_AVX2 : 0;
    features |= ymm && has_bits(leaf7_ecx, bit_VAES) ? CPU_VAES : 0;
    features |= has_bits(leaf7_ecx, bit_GFNI) ? CPU_GFNI : 0;
    features |=
        has_bits(state, SAVES_ZMM) && has_bits(leaf7_ebx, bit_AVX512F | bit_AVX512VL) ? CPU_AVX512 : 0;
    /* Darwin 19.6 to 21.2 corrupts the mask registers on return from a signal. All our code for AVX-512 needs
     * this feature, so none runs on macOS. The registers are still wiped. */
#ifndef __APPLE__
    features |= has_bits(leaf7_ebx, bit_AVX512BW) ? CPU_AVX512BW : 0;
#endif
    return features;
}

static unsigned detect(void) {
    unsigned leaf1[4] = {0};
    unsigned leaf7[4] = {0};
    unsigned extended[4] = {0};
    /* A hypervisor traps every cpuid, so the highest leaf is asked for only once. */
    const unsigned highest_leaf = (unsigned)__get_cpuid_max(0, NULL);
    __cpuid(1, leaf1[0], leaf1[1], leaf1[2], leaf1[3]);
    if (highest_leaf >= 7) {
        __cpuid_count(7, 0, leaf7[0], leaf7[1], leaf7[2], leaf7[3]);
    }
    /* Every x86-64 CPU has this leaf, where it reports its 64-bit mode. */
    __cpuid(0x80000001, extended[0], extended[1], extended[2], extended[3]);
    return features_of(leaf1[2], leaf7[1], leaf7[2], saved_state(leaf1[2])) |
           (has_bits(extended[2], bit_PRFCHW) ? CPU_PREFETCHW : 0);
}

#elif defined(__aarch64__) && defined(__linux__)
#include <sys/auxv.h>

/* Bits of AT_HWCAP in the kernel's ABI, which older C libraries do not all name. */
enum { LINUX_ASIMD = 1 << 1, LINUX_AES = 1 << 3, LINUX_SHA3 = 1 << 17, LINUX_DIT = 1 << 24 };

static unsigned detect(void) {
    const unsigned long hwcap = getauxval(AT_HWCAP);
    return (hwcap & LINUX_ASIMD ? CPU_NEON : 0) | (hwcap & LINUX_AES ? CPU_ARM_AES : 0) |
           (hwcap & LINUX_SHA3 ? CPU_ARM_SHA3 : 0) | (hwcap & LINUX_DIT ? CPU_ARM_DIT : 0);
}

#elif defined(__aarch64__) && defined(__APPLE__)
#include <sys/sysctl.h>

static int system_flag(const char *name) {
    int value = 0;
    size_t size = sizeof value;
    return sysctlbyname(name, &value, &size, NULL, 0) == 0 && value != 0;
}

/* Every 64-bit Apple core has AES, but macOS 11 has no name for it. */
static unsigned detect(void) {
    const int sha3 = system_flag("hw.optional.arm.FEAT_SHA3") || system_flag("hw.optional.armv8_2_sha3");
    return CPU_NEON | CPU_ARM_AES | (sha3 ? CPU_ARM_SHA3 : 0) |
           (system_flag("hw.optional.arm.FEAT_DIT") ? CPU_ARM_DIT : 0);
}

#elif defined(__aarch64__) && defined(__ARM_NEON)

static unsigned detect(void) {
    return CPU_NEON;
}

#else

static unsigned detect(void) {
    return 0;
}

#endif

static unsigned usable_features(void *unused) {
    (void)unused;
    return detect() & ~(unsigned)(PQOV_CPU_HIDE);
}

int cpu_has(unsigned features) {
    static os_decision present;
    return (os_once(&present, usable_features, NULL) & features) == features;
}

const char *cpu_missing(unsigned features) {
    static const struct {
        unsigned feature;
        const char *name;
    } names[] = {{CPU_AVX2, "AVX2"},         {CPU_BMI2, "BMI2"},           {CPU_AESNI, "AES-NI"},
                 {CPU_VAES, "VAES"},         {CPU_GFNI, "GFNI"},           {CPU_NEON, "NEON"},
                 {CPU_ARM_AES, "ARMv8 AES"}, {CPU_ARM_SHA3, "ARMv8 SHA3"}, {CPU_AVX, "AVX"},
                 {CPU_AVX512, "AVX-512"},    {CPU_AVX512BW, "AVX-512BW"},  {CPU_SSSE3, "SSSE3"},
                 {CPU_ARM_DIT, "ARMv8 DIT"}, {CPU_PREFETCHW, "PREFETCHW"}};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (!cpu_has(features & names[i].feature)) {
            return names[i].name;
        }
    }
    return NULL;
}
