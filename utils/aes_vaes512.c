/* AES-CTR with VAES and AVX-512, four blocks to a vector. */
#include "aes_routine.h"

#ifdef AES_WITH_X86
#define VEC_BLOCKS 4
#define WIDE 4
#include "aes_x86.h"

#include "aes_hardware_loop.h"
#include "cpu.h"

const aes_routine aes_vaes512 = {.name = "vaes512",
                                 .cpu_features = CPU_AVX2 | CPU_AVX512 | CPU_AVX512BW | CPU_AESNI | CPU_VAES,
                                 .init = routine_init,
                                 .blocks = routine_blocks,
                                 .has_512_bits = 1};

#endif
