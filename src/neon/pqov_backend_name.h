/* By itself, so that api.h can see the name and nothing else of the backend. */
#ifdef UOV_EXTENDED_ISA
#define UOV_BACKEND neon_sha3
#else
#define UOV_BACKEND neon
#endif
