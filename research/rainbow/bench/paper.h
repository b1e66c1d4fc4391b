/* How the parts of the benchmark hand their calls to paper.c. */
#ifndef RAINBOW_PAPER_H
#define RAINBOW_PAPER_H

#include "rounds.h"

/* The rows of the paper's tables. A solver alone has only the three from ELIMINATION on. */
enum { KEY_GENERATION, VERIFICATION, ELIMINATION, DEPTH_1, DEPTH_2, OFFLINE, ONLINE, MEASURES };

/* Each call but a key generation does its work this many times, so that retries count as they do in a mean.
 */
#define REPEATS 16

/* A column of a table. run takes a measure as its number, and returns 0 if all went well. */
typedef struct {
    void (*set_up)(void);
    int (*run)(int measure, size_t side);
} contestant;

#endif
