/* Every algorithm of this build: each set of each scheme in each variant, with its instances. */
#include "catalogue.h"

#include "lib/algorithms.h"
#include "snova_backends.h"

_Static_assert(MAX_OF(UOV_SK_SEED_BYTES, SNOVA_SEED_BYTES) <= INSTANCE_MAX_SEED_BYTES,
               "libpqov draws seeds into a buffer of that size");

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
        .backends = &(const backend_choice){                                                                 \
            (const instance *const[]){PQOV_EACH_BACKEND(POINT_TO_INSTANCE, q, n, m) NULL},                   \
            &chosen_##q##_##n##_##m}};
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

#define SNOVA_BUILT_SET(name, id, v, o, l, r, m, N, round, target)                                           \
    extern const instance PQOV_SYMBOL(snova_##id##_instance);                                                \
    static const parameter_set snova_##id = {.scheme = "snova",                                              \
                                             .names = "snova-" name,                                         \
                                             .level = (target),                                              \
                                             .meets_level = 1,                                               \
                                             .seed_bytes = SNOVA_SEED_BYTES,                                 \
                                             .salt_bytes = SNOVA_SALT_BYTES,                                 \
                                             .signature_bytes = SNOVA_SIGNATURE_BYTES_OF(v, o, l, r),        \
                                             .default_variant = SNOVA_DEFAULT_VARIANT_OF(round),             \
                                             .backends = &snova_backends,                                    \
                                             .code = &PQOV_SYMBOL(snova_##id##_instance)};
SNOVA_BUILT_SETS
#undef SNOVA_BUILT_SET

/* The variant that the set's bare name stands for goes by that name, and comes first. */
#define SNOVA_ALGORITHM(suffix, which, set_name, id, v, o, l, r, m, N, round, ...)                           \
    {.set = &snova_##id,                                                                                     \
     .name = "snova-" set_name suffix,                                                                       \
     .variant_name = (which) == SNOVA_AES ? "aes" : "shake",                                                 \
     .variant = (which),                                                                                     \
     .pk_bytes = SNOVA_PK_BYTES_OF(o, l, m),                                                                 \
     .sk_bytes = SNOVA_SK_BYTES_OF(l, round),                                                                \
     .public_forms = 1U << (which),                                                                          \
     .secret_forms = 1U << (which)},
#define SNOVA_OF_ROUND_2(...)                                                                                \
    SNOVA_ALGORITHM("", SNOVA_AES, __VA_ARGS__) SNOVA_ALGORITHM("-shake", SNOVA_SHAKE, __VA_ARGS__)
#define SNOVA_OF_ROUND_3(...)                                                                                \
    SNOVA_ALGORITHM("", SNOVA_SHAKE, __VA_ARGS__) SNOVA_ALGORITHM("-aes", SNOVA_AES, __VA_ARGS__)
#define SNOVA_BUILT_SET(name, id, v, o, l, r, m, N, round, level)                                            \
    SNOVA_OF_ROUND_##round(name, id, v, o, l, r, m, N, round, level)

const pqov_alg catalogue[] = {UOV_BUILT_SETS SNOVA_BUILT_SETS};
const size_t catalogue_size = COUNT_OF(catalogue);
