/* UOV's vector kernels, written once for every instruction set that field/isa_contract.h describes.
 *
 * kernels.h says what each computes. They are compiled as one file for each set and backend, so that every
 * dimension is a constant. */
#include "simd_derive.h"
#include "simd_sign.h"
#include "simd_solve.h"
#include "simd_verify.h"
