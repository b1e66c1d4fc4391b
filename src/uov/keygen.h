/* Key generation, and the expansion of compact keys. docs/how-it-works.md numbers the steps.
 *
 * The secret seed gives the public seed and the secret matrix O. The public seed gives P1 and P2, and a
 * kernel computes P3 and S from those three. The variants differ only in which of these parts are written
 * to the keys. params.h says where each part lies. */
#ifndef UOV_KEYGEN_H
#define UOV_KEYGEN_H

#include "ct.h"
#include "kernels.h"
#include "parts/hashing.h"
#include "wipe.h"
#include "workspace.h"

#include <string.h>

typedef struct {
    aes_ctr stream;
    uint8_t sk_seed[UOV_SK_SEED_BYTES];
    uov_expanded_seed seed;
    /* Last, so that wiping can stop where the member in use ends. */
    union {
        uov_derive_public_work without_S;
        uov_derive_secret_work with_S;
    } kernel;
} keygen_work;

_Static_assert(sizeof(keygen_work) + CACHE_LINE <= UOV_PK_BYTES(UOV_CLASSIC),
               "the heap limit that pqov.h states");

/* Key generation, steps 1 to 4, as far as the variant needs them. */
static NO_INLINE uov_result derive_keys(uov_variant variant, uint8_t *pk, uint8_t *sk, keygen_work *work) {
    if (uov_expand_seed(&work->seed, work->sk_seed) != UOV_OK) {
        return UOV_NO_MEMORY;
    }
    const uint8_t *O = work->seed.O;
    uint8_t *P3 = pk == NULL ? NULL : pk + UOV_PK_P3(variant);

    memcpy(sk, work->sk_seed, UOV_SK_SEED_BYTES);
    if (pk != NULL && variant != UOV_CLASSIC) {
        memcpy(pk, work->seed.pk_seed, UOV_PK_SEED_BYTES);
    }
    aes_ctr_init(&work->stream, work->seed.pk_seed);
    if (variant == UOV_PKC_SKC) {
        uov_derive_public(P3, O, (uov_source){.stream = &work->stream}, &work->kernel.without_S);
    } else {
        uint8_t *P1 = sk + UOV_SK_P1;
        memcpy(sk + UOV_SK_O, O, UOV_O_BYTES);
        aes_ctr_bytes(&work->stream, P1, 0, UOV_P1_BYTES + UOV_P2_BYTES);
        if (pk != NULL && variant == UOV_CLASSIC) {
            memcpy(pk, P1, UOV_P1_BYTES + UOV_P2_BYTES);
        }
        uov_derive_secret(P3, P1 + UOV_P1_BYTES, O, P1, &work->kernel.with_S);
    }
    if (P3 != NULL) {
        /* Public: P3 is the end of the public key. */
        ct_declassify(P3, UOV_P3_BYTES);
    }
    return aes_ctr_finish(&work->stream) == 0 ? UOV_OK : UOV_NO_MEMORY;
}

/* pk may be NULL if the secret key is an expanded one. sk_seed may lie in either output. After a failure the
 * outputs are untouched or zero. */
MUST_CHECK static NO_INLINE uov_result uov_keypair(uov_variant variant, uint8_t *pk, uint8_t *sk,
                                                   const uint8_t *sk_seed) {
    WORKSPACE(keygen_work, work);
    if (work == NULL) {
        return UOV_NO_MEMORY;
    }
    ct_snapshot(work->sk_seed, sk_seed, UOV_SK_SEED_BYTES);
    uov_result result = derive_keys(variant, pk, sk, work);
    if (result != UOV_OK) {
        wipe(sk, UOV_SK_BYTES(variant));
        if (pk != NULL) {
            memset(pk, 0, UOV_PK_BYTES(variant));
        }
    }
    size_t kernel_len = variant == UOV_PKC_SKC ? sizeof work->kernel.without_S : sizeof work->kernel.with_S;
    WORKSPACE_END(work, offsetof(keygen_work, kernel) + kernel_len);
    wipe_stack();
    return result;
}

/* Key generation, step 2, for a compact public key. */
MUST_CHECK static NO_INLINE MAYBE_UNUSED uov_result uov_expand_public(uint8_t *pk,
                                                                      const uint8_t *compact_pk) {
    aes_ctr stream;
    aes_ctr_init(&stream, compact_pk);
    aes_ctr_bytes(&stream, pk, 0, UOV_P1_BYTES + UOV_P2_BYTES);
    memcpy(pk + UOV_PK_P3(UOV_CLASSIC), compact_pk + UOV_PK_P3(UOV_PKC), UOV_P3_BYTES);
    if (aes_ctr_finish(&stream) != 0) {
        memset(pk, 0, UOV_PK_BYTES(UOV_CLASSIC));
        return UOV_NO_MEMORY;
    }
    return UOV_OK;
}

#endif
