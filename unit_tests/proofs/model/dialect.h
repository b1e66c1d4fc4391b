/* What Frama-C 25 lacks of C11 and GNU C. The proofs are of one thread, in which an atomic access is an
 * ordinary one. */
#include <stdatomic.h>

#undef _Atomic
#undef atomic_init
#undef atomic_load_explicit
#undef atomic_store_explicit
#undef atomic_compare_exchange_strong
#undef atomic_signal_fence

#define _Alignas(bytes) __attribute__((aligned(bytes)))
#define _Atomic(type) type
#define atomic_init(object, value) (*(object) = (value))
#define atomic_load_explicit(object, order) (*(object))
#define atomic_store_explicit(object, value, order) (*(object) = (value))
#define atomic_compare_exchange_strong(object, expected, value)                                              \
    (*(object) == *(expected) ? (*(object) = (value), 1) : 0)
#define atomic_signal_fence(order) ((void)0)
#define __builtin_prefetch(address) ((void)(address))
#define __builtin_mul_overflow(a, b, product) (*(product) = (a) * (b), (b) != 0 && (a) > SIZE_MAX / (b))
#define __builtin_assume_aligned(address, bytes) (address)
