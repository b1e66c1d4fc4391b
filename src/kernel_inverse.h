/* Two more kernels, for offline signing, that only the backends of libpqov have. The rules of kernel.h hold.
 */
#ifndef UOV_KERNEL_INVERSE_H
#define UOV_KERNEL_INVERSE_H

#include "kernel.h"

#define uov_invert UOV_INSTANCE(invert)
#define uov_apply_inverse UOV_INSTANCE(apply_inverse)

/* The inverse of L, in a form of the backend's own. Returns all ones if there is one, and zero if not. */
KERNEL uint32_t uov_invert(uov_inverse *inverse, const uov_system *system, uov_invert_work *work);

/* The x with L x = y. */
KERNEL void uov_apply_inverse(uint8_t x[UOV_ENTRY_BYTES], const uov_inverse *inverse,
                              const uint8_t y[UOV_ENTRY_BYTES], uov_apply_inverse_work *work);

#endif
