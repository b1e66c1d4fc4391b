/* UOV's vector kernels, written once for every instruction set that field/isa_contract.h describes. */
#include "simd_derive.h"
#include "simd_sign.h"
#include "simd_solve.h"
#include "simd_verify.h"
