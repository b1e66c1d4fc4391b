/* The benchmark's reports. Each prints the Markdown rows of one parameter set, numbered as pqov_alg_at lists
 * them. */
#ifndef PQOV_REPORTS_H
#define PQOV_REPORTS_H

#include "pqov.h"

/* Prints a row with these columns. The peer's ticks and the floor are 0 where there are none. */
#define OPERATION_COLUMNS "Operation | Ticks | µs | Peer | Peer / ours | Floor | Ours / floor"
void print_operation(const pqov_alg *alg, const char *name, double ours, double peer, double least);

void report_operations(size_t set);
void report_rates(size_t set);
void report_odd_dimensions(size_t set);
void report_prepared(size_t set);
void report_preparing(size_t set);
void report_threads(size_t set);
void report_many_keys(size_t set);
void report_online(size_t set);

#endif
