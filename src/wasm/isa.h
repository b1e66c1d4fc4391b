/* WebAssembly's SIMD128: vectors of 16 bytes, multiplied by table look-ups. */
#ifndef PQOV_ISA_H
#define PQOV_ISA_H

#include "pqov_backend_name.h"

/* An engine without vectors refuses a whole module that has any. So there is nothing to detect at run time,
 * and the compiler's -msimd128 decides. */
#ifdef __wasm_simd128__
#define ISA_COMPILES
#endif
#define ISA_NEEDS 0

#define VEC_HEADER "wasm/vec.h"
#define VEC_BYTES 16

/* There is no instruction that fetches ahead. */
#define SIGN_FETCHES_AHEAD 0
#define VERIFY_FETCHES_AHEAD 0
#define SLAB_FETCH_AHEAD 0

#include "field/isa_contract.h"

#endif
