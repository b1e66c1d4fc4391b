/* Prints whether an x86-64 CPU that has every feature may run the code for AVX-512, and has its registers
 * wiped. */
#include "cpu.c" /* NOLINT(bugprone-suspicious-include): for its static functions */

#include <stdio.h>

int main(void) {
    const unsigned features = features_of(~0U, ~0U, ~0U, ~0U);
    printf("runs=%d wipes=%d\n", has_bits(features, CPU_AVX512 | CPU_AVX512BW),
           has_bits(features, CPU_AVX512));
    return 0;
}
