/* The NIST API's source of randomness, which the program supplies. */
#ifndef PQOV_RANDOMBYTES_H
#define PQOV_RANDOMBYTES_H

#include "nist_length.h"

/* Returns 0 on success. */
int randombytes(unsigned char *out, nist_length len);

#endif
