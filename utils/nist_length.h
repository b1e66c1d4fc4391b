/* The type of a length in the NIST API, which pqm4 has changed. */
#ifndef PQOV_NIST_LENGTH_H
#define PQOV_NIST_LENGTH_H

#include <stddef.h>

#ifdef PQM4
typedef size_t nist_length;
#else
typedef unsigned long long nist_length;
#endif

#endif
