/* Prints the average time of each operation of one instance. */
#include "measure.h"

static void print_average(measurement result) {
    printf("%s: %.0f on average over %u calls\n", result.operation, result.average, result.count);
}

int main(void) {
    return measure_all(print_average);
}
