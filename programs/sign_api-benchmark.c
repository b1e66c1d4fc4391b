/* Prints the average time of each operation of one instance. */
#include "measure.h"

static void print_average(measurement result) {
    printf("%s: %.0f on average over %u calls\n", result.operation, result.average, result.count);
    /* The line that scripts for the UOV team's benchmark look for. */
    printf("benchmark:  %s(): %.0f\n", result.function, result.average);
}

int main(void) {
    return measure_all(print_average);
}
