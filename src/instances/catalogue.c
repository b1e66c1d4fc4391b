/* Every algorithm of this build: each set of sets.h in each variant, with its instance on each backend. */
#include "catalogue.h"

#include "lib/algorithms.h"

_Static_assert(UOV_SK_SEED_BYTES <= INSTANCE_MAX_RANDOM_BYTES && UOV_SALT_BYTES <= INSTANCE_MAX_RANDOM_BYTES,
               "libpqov draws both into buffers of that size");

#define DECLARE_INSTANCE(backend, q, n, m) extern const instance UOV_SYMBOL_OF(q, n, m, backend, instance);
#define POINT_TO_INSTANCE(backend, q, n, m) &UOV_SYMBOL_OF(q, n, m, backend, instance),

#define DEFINE_SET(name, q, n, m, param, first_round, last_round, target, attack, other_names)               \
    PQOV_EACH_BACKEND(DECLARE_INSTANCE, q, n, m)                                                             \
    static os_decision chosen_##q##_##n##_##m;                                                               \
    static const parameter_set uov_##q##_##n##_##m = {                                                       \
        .scheme = "uov",                                                                                     \
        .names = "uov-" name " OV(" #q "," #n "," #m ") " other_names,                                       \
        .level = (target),                                                                                   \
        .meets_level = (attack) == 0,                                                                        \
        .seed_bytes = UOV_SK_SEED_BYTES,                                                                     \
        .salt_bytes = UOV_SALT_BYTES,                                                                        \
        .signature_bytes = UOV_SIGNATURE_BYTES_OF(q, n),                                                     \
        .default_variant = UOV_CLASSIC,                                                                      \
        .instances = (const instance *const[]){PQOV_EACH_BACKEND(POINT_TO_INSTANCE, q, n, m) NULL},          \
        .chosen = &chosen_##q##_##n##_##m};
#define UOV_BUILT_SET DEFINE_SET
UOV_BUILT_SETS
#undef UOV_BUILT_SET

#define ALL_VARIANTS (1U << UOV_CLASSIC | 1U << UOV_PKC | 1U << UOV_PKC_SKC)

/* An expanded public key has lost its seed, and cannot be made compact. */
#define ALGORITHM(suffix, which, set_name, q, n, m, ...)                                                     \
    {.set = &uov_##q##_##n##_##m,                                                                            \
     .name = "uov-" set_name "-" suffix,                                                                     \
     .variant_name = (suffix),                                                                               \
     .variant = (which),                                                                                     \
     .pk_bytes = UOV_PK_BYTES_OF(q, n, m, which),                                                            \
     .sk_bytes = UOV_SK_BYTES_OF(q, n, m, which),                                                            \
     .public_forms = (which) == UOV_CLASSIC ? 1U << UOV_CLASSIC : ALL_VARIANTS,                              \
     .secret_forms = ALL_VARIANTS},
#define UOV_BUILT_SET(...)                                                                                   \
    ALGORITHM("classic", UOV_CLASSIC, __VA_ARGS__)                                                           \
    ALGORITHM("pkc", UOV_PKC, __VA_ARGS__)                                                                   \
    ALGORITHM("pkc-skc", UOV_PKC_SKC, __VA_ARGS__)

const pqov_alg catalogue[] = {UOV_BUILT_SETS};
const size_t catalogue_size = COUNT_OF(catalogue);
