#include "contracts/aes.h"
#ifdef PQOV_AES_TABLES
#include "m4/m4_aes.c"
#else
#include "aes_bitsliced.c"
#endif
