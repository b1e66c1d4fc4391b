/* Short loops that show the most that one vector backend can do in one field. */
#ifndef PQOV_RATE_LOOPS_H
#define PQOV_RATE_LOOPS_H

#include <stddef.h>
#include <stdint.h>

#define RATE_BUFFER_BYTES 16384 /* in the first-level cache */

/* The products take a buffer of RATE_BUFFER_BYTES and return how many field products they made. */
typedef struct {
    void (*read)(uint8_t *bytes, size_t len);
    double (*vector_products)(uint8_t *buffer);
    double (*matrix_products)(uint8_t *buffer);
} rate_loops;

#endif
