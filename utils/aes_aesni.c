/* AES-CTR with AES-NI, one block to a vector. */
#include "aes_routine.h"

#ifdef AES_WITH_X86
#define VEC_BLOCKS 1
#define WIDE 6
#include "aes_x86.h"

#include "aes_hardware_loop.h"
#include "cpu.h"

const aes_routine aes_aesni = {"aesni", CPU_AESNI, routine_init, routine_blocks, NULL, 0};

#endif
