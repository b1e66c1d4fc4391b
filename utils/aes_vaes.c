/* AES-CTR with VAES, two blocks to a vector. */
#include "aes_routine.h"

#ifdef AES_WITH_X86
#define VEC_BLOCKS 2
#define WIDE 6
#include "aes_x86.h"

#include "aes_hardware_loop.h"
#include "cpu.h"

const aes_routine aes_vaes = {"vaes", CPU_AVX2 | CPU_AESNI | CPU_VAES, routine_init, routine_blocks, NULL, 0};

#endif
