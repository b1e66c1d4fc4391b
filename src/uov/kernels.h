/* What a backend implements: one kernel for each step of the scheme.
 *
 * Matrices and vectors are in wire format, at any alignment, and no kernel reaches outside them. Unless its
 * name ends in _var, a kernel's branches and addresses depend on nothing that it reads, except that key
 * derivation may index by P1, which is public. Kernels cannot fail and do not allocate: work.h declares
 * the uov_*_work type that each needs, and the core provides it uninitialised and wipes it afterwards, along
 * with the stack. */
#ifndef UOV_KERNELS_H
#define UOV_KERNELS_H

#include "parts/matrix.h"

#include "field/chosen_isa.h"

#if defined(VEC_BYTES)
#include "simd/work.h"
#elif defined(ISA_MICROCONTROLLER)
#include "m4/work.h"
#else
#include "ref/work.h"
#endif

/* libpqov compiles nothing for such a pair. */
#ifndef PQOV_LIBRARY
_Static_assert(UOV_BACKEND_SERVES, "this backend leaves this parameter set to another");
#endif

/* libpqov has an instance in one file. Where it only verifies, the compiler may then drop the rest. */
#if defined(PQOV_LIBRARY) && defined(PQOV_VERIFY_ONLY)
#define UOV_LINKAGE static MAYBE_UNUSED
#else
#define UOV_LINKAGE
#endif

/* In one file with the core too, a kernel keeps its own frame and is compiled once. */
#if defined(__GNUC__) && !defined(__clang__)
#define KERNEL UOV_LINKAGE __attribute__((noinline, noclone))
#else
#define KERNEL UOV_LINKAGE NO_INLINE
#endif

#define uov_derive_public UOV_INSTANCE(derive_public)
#define uov_derive_secret UOV_INSTANCE(derive_secret)
#define uov_system_from_key UOV_INSTANCE(system_from_key)
#define uov_system_from_seed UOV_INSTANCE(system_from_seed)
#define uov_solve UOV_INSTANCE(solve)
#define uov_apply_oil UOV_INSTANCE(apply_oil)
#define uov_evaluate_var UOV_INSTANCE(evaluate_var)
#define uov_self_test UOV_INSTANCE(self_test)

/* Column j of L starts at byte j * UOV_ENTRY_BYTES. Kernels may use the padding after each member. */
typedef struct {
    _Alignas(CACHE_LINE) uint8_t L[UOV_M_ROW_BYTES + CACHE_LINE];
    uint8_t y[UOV_ENTRY_BYTES + CACHE_LINE];
} uov_system;

/* Key generation, step 3: P3 from O, P1 and P2. */
KERNEL void uov_derive_public(uint8_t *P3, const uint8_t *O, uov_source P, uov_derive_public_work *work);

/* Step 4: turns the P2 in S into S, and also writes P3 unless that is NULL. */
KERNEL void uov_derive_secret(uint8_t *P3, uint8_t *S, const uint8_t *O, const uint8_t *P1,
                              uov_derive_secret_work *work);

/* Signing, step 3: L and y for this vinegar, from P1 followed by S. */
KERNEL void uov_system_from_key(uov_system *system, const uint8_t *vinegar, const uint8_t *P1_S,
                                uov_sign_work *work);

/* The same from O and the key stream, without forming S. Only public data goes into rows. */
KERNEL void uov_system_from_seed(uov_system *system, const uint8_t *vinegar, const uint8_t *O,
                                 aes_ctr *stream, uov_seed_work *work, uov_stream_rows *rows);

/* Step 4: solves L x = y, overwriting both. Returns all ones if L is invertible, and zero, with any x, if
 * not. */
KERNEL uint32_t uov_solve(uint8_t x[UOV_ENTRY_BYTES], uov_system *system, uov_sign_work *work);

/* Step 5: adds O x to the vinegar. Only what follows from x goes into work. */
KERNEL void uov_apply_oil(uint8_t *vinegar, const uint8_t *O, const uint8_t *x, uov_oil_work *work);

/* Verification, step 2: the public map at the n elements s. rows may be NULL if P is in memory. */
KERNEL void uov_evaluate_var(uint8_t value[UOV_ENTRY_BYTES], const uint8_t *s, uov_source P,
                             const uint8_t *P3, uov_evaluate_work *work, uov_stream_rows *rows);

/* Whether the backend's field arithmetic gives known answers on this CPU. Takes microseconds. */
KERNEL int uov_self_test(void);

#endif
