/* The simulator's checks. Each returns only if it holds. Its argument says how many cases to try. */
#ifndef UOV_CHECKS_H
#define UOV_CHECKS_H

#include <stddef.h>

/* results.c */
void write_kat(size_t records);
void print_cycles(size_t unused);
void check_seeds(size_t seeds);
void check_lengths(size_t lengths);
void check_retries(size_t most);
void check_pivots(size_t zeros);
void check_systems(size_t each);
void check_exhaustion(size_t unused);
void check_forgeries(size_t each);

/* faults.c */
void check_stalls(size_t rounds);
void check_interruptions(size_t moments);
void check_framing(size_t unused);
void check_untaken(size_t unused);
void check_registers(size_t unused);
void check_driver(size_t unused);

/* secrets.c */
void check_traces(size_t secrets);
void check_wipes(size_t moments);

#endif
