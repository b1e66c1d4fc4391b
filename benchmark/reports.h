/* The benchmark's reports. Each prints the Markdown rows of one parameter set, numbered as pqov_alg_at lists
 * them. */
#ifndef PQOV_REPORTS_H
#define PQOV_REPORTS_H

#include <stddef.h>

void report_operations(size_t set);
void report_rates(size_t set);
void report_odd_dimensions(size_t set);
void report_prepared(size_t set);
void report_preparing(size_t set);
void report_threads(size_t set);
void report_many_keys(size_t set);
void report_online(size_t set);

#endif
