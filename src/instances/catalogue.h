/* The sets and backends of this build. PQOV_WITHOUT_avx2 leaves out a backend, PQOV_WITHOUT_snova a scheme,
 * and PQOV_WITHOUT_OV256_244_96 or PQOV_WITHOUT_SNOVA_V_K a set; their files need not be compiled then. */
#ifndef PQOV_CATALOGUE_H
#define PQOV_CATALOGUE_H

#include "options.h"
#include "snova/scheme.h"
#include "uov/scheme.h"
#include "uov/sets.h"

/* Each compilation of each backend, fastest first. One that the target cannot have compiles to empty tables.
 */
#define PQOV_EACH_VECTOR_BACKEND(each, ...)                                                                  \
    UOV_WITHOUT(PQOV_WITHOUT_avx512, each(avx512_gfni, __VA_ARGS__) each(avx512, __VA_ARGS__))               \
    UOV_WITHOUT(PQOV_WITHOUT_gfni, each(gfni, __VA_ARGS__))                                                  \
    UOV_WITHOUT(PQOV_WITHOUT_avx2, each(avx2, __VA_ARGS__))                                                  \
    UOV_WITHOUT(PQOV_WITHOUT_ssse3, each(ssse3, __VA_ARGS__))                                                \
    UOV_WITHOUT(PQOV_WITHOUT_neon, each(neon_sha3, __VA_ARGS__) each(neon, __VA_ARGS__))
#define PQOV_EACH_BACKEND(each, ...) PQOV_EACH_VECTOR_BACKEND(each, __VA_ARGS__) each(ref, __VA_ARGS__)

/* Expands UOV_BUILT_SET, which the user defines, on the row of each set. */
#define UOV_BUILT_SETS UOV_WITHOUT(PQOV_WITHOUT_uov, UOV_SETS(UOV_IF_BUILT))
#define UOV_IF_BUILT(name, q, n, m, ...)                                                                     \
    UOV_WITHOUT(PQOV_WITHOUT_OV##q##_##n##_##m, UOV_BUILT_SET(name, q, n, m, __VA_ARGS__))

/* Likewise SNOVA_BUILT_SET. */
#define SNOVA_BUILT_SETS UOV_WITHOUT(PQOV_WITHOUT_snova, SNOVA_SETS(SNOVA_IF_BUILT))
#define SNOVA_IF_BUILT(name, id, ...)                                                                        \
    UOV_WITHOUT(PQOV_WITHOUT_SNOVA_##id, SNOVA_BUILT_SET(name, id, __VA_ARGS__))

#endif
