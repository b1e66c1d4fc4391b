/* The NIST API's source of randomness, which the program supplies. */
#ifndef UOV_RANDOMBYTES_H
#define UOV_RANDOMBYTES_H

/* Returns 0 on success. */
int randombytes(unsigned char *out, unsigned long long len);

#endif
