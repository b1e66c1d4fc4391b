/* By itself, so that api.h can see the name and nothing else of the backend. */
#ifdef PQOV_EXTENDED_ISA
#define PQOV_BACKEND_ID avx512_gfni
#else
#define PQOV_BACKEND_ID avx512
#endif
