/* UOV as firmware: all that `make firmware` puts into its C file. */
#define DEEPEST_FRAMES_BYTES 3072
#include "common/firmware_base.h"

/* NOLINTBEGIN(bugprone-suspicious-include): firmware is one file */
#include "m4/incremental.c"
#include "m4/m4_verify.c"
#include "m4/m4_words.c"

#ifndef PQOV_VERIFY_ONLY
#include "m4/m4_derive.c"
#include "m4/m4_sign.c"
#include "nist.c"
/* NOLINTEND(bugprone-suspicious-include) */

#ifdef PQOV_HARDENED
#include "common/hardened_bodies.h"
#endif

typedef struct {
    uov_expanded_seed seed;
    uov_derive_secret_work product;
    aes_ctr stream;
    uov_stream_rows rows;
} check_work;

/* All ones if the key is not what key generation makes of its seed. It is made again a row at a time, since a
 * second key would not fit. S is made from the key's own P1, once that has been compared. */
static NO_INLINE size_t differs_from_seed(const uint8_t *sk, check_work *work) {
    const uov_source P = {.stream = &work->stream};
    const uint8_t *P1 = sk + UOV_SK_P1;
    if (uov_expand_seed(&work->seed, sk) != UOV_OK) {
        return SIZE_MAX;
    }
    size_t differs = ct_mask_differ(sk + UOV_SK_O, work->seed.O, UOV_O_BYTES);
    aes_ctr_init(&work->stream, work->seed.pk_seed);
    for (size_t i = 0; i < UOV_V; i++) {
        differs |= ct_mask_differ(P1 + uov_triangle_at(UOV_V, i, i), uov_read_p1_row(P, i, &work->rows),
                                  (UOV_V - i) * UOV_ENTRY_BYTES);
    }
    start_product(&work->product, NULL, work->seed.O);
    for (size_t i = 0; i < UOV_V; i++) {
        uint8_t *row = (uint8_t *)uov_read_p2_row(P, i, &work->rows);
        make_row_of_S(NULL, row, P1, i, &work->product);
        differs |= ct_mask_differ(P1 + UOV_P1_BYTES + i * UOV_M_ROW_BYTES, row, UOV_M_ROW_BYTES);
    }
    return aes_ctr_finish(&work->stream) == 0 ? differs : SIZE_MAX;
}

int crypto_sign_check_key(const unsigned char *sk) {
    if (sk == NULL || !UOV_EXPANDED_SK) {
        return sk == NULL ? -1 : 0; /* any seed is sound */
    }
    check_work work;
    size_t differs = differs_from_seed(sk, &work);
    wipe(&work, sizeof work);
    wipe_stack();
    /* Public: the result. */
    ct_declassify(&differs, sizeof differs);
    return differs ? -1 : 0;
}
#endif
