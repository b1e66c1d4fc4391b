/* Prints `average /count (first quartile, median, third quartile)` for each operation of one instance. */
#include "measure.h"

static void print_quartiles(measurement result) {
    printf("%s: %.0f /%u (%llu, %llu, %llu)\n", result.operation, result.average, result.count,
           (unsigned long long)result.first_quartile, (unsigned long long)result.median,
           (unsigned long long)result.third_quartile);
}

int main(void) {
    return measure_all(print_quartiles);
}
