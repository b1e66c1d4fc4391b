/* SNOVA's part of incremental verification. A key is small, so it is kept until the end.
 *
 * The public map is evaluated once, even when hardened. A skip can therefore spoil it, and what matters is
 * that it spoils little: with one public matrix, or without the powers of S, anyone can sign. So each matrix
 * and each output has a STEP to itself, and what they all share is checked afterwards. */
#include "snova/incremental.h"

#include "common/hardening.h"

/* Those headers serve signing too. */
#ifdef GNU_C
#pragma GCC diagnostic ignored "-Wunused-function"
#endif
#include "snova/parts/key_products.h"

extern const snova_kernels SNOVA_KERNELS_OF(PQOV_BACKEND_ID);
#define KERNELS (&SNOVA_KERNELS_OF(PQOV_BACKEND_ID))

typedef struct {
    uint8_t value[EQUATIONS], t[EQUATIONS], fingerprint[PQOV_FINGERPRINT_BYTES];
} core_findings;

static void core_start(const pqov_incremental *verifier) {
    (void)verifier;
}

/* The second witness checks the first one's copy. */
static int core_take_key(pqov_incremental *verifier, const uint8_t *piece, size_t len, size_t w) {
    uint8_t *place = verifier->core.pk + verifier->witnesses[w].key_bytes;
    if (HARDENED && w == 1) {
        return memcmp(place, piece, len) == 0;
    }
    ct_snapshot(place, piece, len);
    return 1;
}

typedef struct {
    pqov_incremental *verifier;
    snova_constants constants;
    map_blocks blocks;
    union {
        products_work products;
        compare_work compare;
    } as;
} evaluation_work;

static STEP void add_matrix_step(evaluation_work *work, size_t k) {
    multiply_matrix(KERNELS, &work->blocks, k, work->verifier->core.pk, &work->as.products);
}

static STEP void add_output_step(evaluation_work *work, size_t i) {
    finish_outputs(KERNELS, work->verifier->core.value, i, &work->blocks, &work->constants,
                   &work->as.compare);
}

/* The constants start as zeros, and eight bytes of a hash are all zero only once in 2^64. */
static int is_written(const uint8_t bytes[8]) {
    static const uint8_t zeros[8];
    return memcmp(bytes, zeros, sizeof zeros) != 0;
}

/* Whether the products had the whole stream and the right W, and whether the constants are there. */
static STEP int were_sound(evaluation_work *work) {
    products_work *products = &work->as.products;
    const uint8_t *constants = work->constants.packed.bytes;
    if (products->as.pass.stream.generated < CONSTANTS_AT / 2 || !is_written(constants) ||
        !is_written(constants + CONSTANT_BYTES - 8)) {
        return 0;
    }
    uint8_t *again = products->as.pass.chunk.rows[0];
    _Static_assert(sizeof products->as.pass.chunk >= sizeof products->factors, "room for a second W");
    make_ring(KERNELS, &work->constants.ring);
    spread_signature(KERNELS, again, work->verifier->witnesses[PQOV_WITNESSES - 1].signature,
                     &work->constants.ring, products);
    return memcmp(again, products->factors, LR / 2 * NL) == 0;
}

static NO_INLINE int core_evaluate(pqov_incremental *verifier) {
    evaluation_work work;
    products_work *products = &work.as.products;
    memset(&work, 0, sizeof work);
    work.verifier = verifier;
    if (HARDENED) {
        /* Again, in case the first was skipped: is_written relies on it. */
        wipe(&work.constants, sizeof work.constants);
    }
    if (!make_constants(KERNELS, SNOVA_VARIANT, &work.constants, verifier->core.pk)) {
        return 0;
    }
    spread_signature(KERNELS, products->factors, verifier->witnesses[0].signature, &work.constants.ring,
                     products);
    open_stream(&products->as.pass.stream, KERNELS, SNOVA_VARIANT, verifier->core.pk);
    for (size_t k = 0; k < SNOVA_M; k++) {
        add_matrix_step(&work, k);
    }
    if (!close_stream(&products->as.pass.stream)) {
        return 0;
    }
    verifier->core.is_complete = !HARDENED || were_sound(&work);
    /* An output that is left out stays zero, which no target is. */
    for (size_t i = 0; i < SNOVA_O; i += GROUP_OUTPUTS) {
        add_output_step(&work, i);
    }
#if defined(PQOV_HARDENED) && !defined(PQOV_VERIFY_ONLY)
    /* The NIST API comes this way too, and keeps nothing of a signature that it refuses. */
    wipe(&work, sizeof work);
    wipe_stack();
#endif
    return 1;
}

/* The fingerprint and the binding are the start of one hash. */
static core_outcome core_examine(core_findings *found, const pqov_incremental *verifier, size_t w) {
    const pqov_witness *witness = &verifier->witnesses[w];
    const uint8_t *pk = verifier->core.pk;
    uint8_t hash[SNOVA_KEY_HASH_BYTES] = {0};
    snova_target target;
    if (!verifier->core.is_complete) {
        return CORE_GLITCHED;
    }
    memcpy(target.salt, witness->signature + SNOVA_X_BYTES, SNOVA_SALT_BYTES);
    if (((SNOVA_HASHES_KEY || witness->checks_fingerprint) &&
         !hash_of(hash, sizeof hash, pk, SNOVA_PK_BYTES)) ||
        !complete_target(&target, &witness->message, SNOVA_HASHES_KEY ? hash : pk)) {
        return CORE_FAILED;
    }
    memcpy(found->value, verifier->core.value, EQUATIONS);
    memcpy(found->t, target.t, EQUATIONS);
    memcpy(found->fingerprint, hash, PQOV_FINGERPRINT_BYTES);
    return CORE_DONE;
}

#include "common/incremental_bodies.h"
