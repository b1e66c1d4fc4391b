/* Signing. docs/how-it-works.md numbers the steps.
 *
 * Each attempt draws a vinegar V, builds the linear system for the oil Z, and tries to solve it. The
 * signature is V + T Z, then Z, then the salt. A secret key in wire format stores no matrices, so each
 * attempt makes one pass over the public stream. That pass also gives the public key, against which the
 * binding is checked. */
#ifndef SNOVA_SIGN_H
#define SNOVA_SIGN_H

#include "keygen.h"
#include "parts/linear_system.h"

enum { FIRST_COUNTER = 1, LAST_COUNTER = 254 };

typedef struct {
    uint8_t Z_transposed[R_OL + SNOVA_ALIGNMENT];
    SNOVA_FACTORS(factors, SNOVA_R, OL);
    SNOVA_MATRIX(T_Z_transposed, SNOVA_R, VL);
    SNOVA_MATRIX(T_Z, VL, SNOVA_R);
    uint8_t X[NL * SNOVA_R + SNOVA_TILE];
} finish_work;

/* Step 4, from the packed V and z. */
static NO_INLINE void write_signature(const snova_kernels *kernels, uint8_t *signature, const uint8_t *V,
                                      const uint8_t *z, const uint8_t *salt, const snova_secret *secret,
                                      finish_work *work) {
    unpack(work->Z_transposed, z, EQUATIONS / 2);
    const snova_factors Z =
        factors_of(kernels, work->factors, (snova_view){work->Z_transposed, OL}, SNOVA_R, OL);
    kernels->multiply(WHOLE(work->T_Z_transposed), &Z, WHOLE(secret->T_transposed), VL, 0);
    kernels->transpose(WHOLE(work->T_Z), WHOLE(work->T_Z_transposed), SNOVA_R, VL);
    copy_matrix((snova_view){work->X, SNOVA_R}, WHOLE(work->T_Z), VL, SNOVA_R);
    for (size_t c = 0; c < OL; c++) {
        for (size_t d = 0; d < SNOVA_R; d++) {
            work->X[(VL + c) * SNOVA_R + d] = work->Z_transposed[d * OL + c];
        }
    }
    pack(signature, work->X, SNOVA_X_BYTES);
    add_elements(signature, V, SNOVA_V_BYTES);
    memcpy(signature + SNOVA_X_BYTES, salt, SNOVA_SALT_BYTES);
}

/* For a pass with W beside T. */
typedef struct {
    SNOVA_FACTORS(factors, LR + OL, VL);
    union {
        oil_work oil;
        struct {
            SNOVA_MATRIX(M_transposed, LR + OL, VL);
            spread_work work;
        } spread;
        struct {
            pass_work pass;
            SNOVA_MATRIX(W_P11_T, LR, OL);
        } product;
    } as;
} seed_work;

/* What lasts through an attempt. */
typedef struct {
    snova_target target;
    uint8_t V[SNOVA_V_BYTES];
    uint8_t z[EQUATIONS / 2];
    uint8_t signature[SNOVA_SIGNATURE_BYTES];
    vinegar_products products;
} snova_attempt;

/* The room of the steps after the products. It may be that of the products too. */
typedef struct {
    linear_system system;
    union {
        system_work make;
        SNOVA_BYTES(solve, SNOVA_SOLVER_BYTES(EQUATIONS));
        finish_work finish;
    } as;
} linear_work;

/* A secret key in either form, with its workspace. multiply makes the products of the attempt's vinegar. */
typedef struct signing_job {
    const snova_kernels *kernels;
    const snova_constants *constants;
    const snova_secret *secret;
    snova_attempt *attempt;
    linear_work *linear;
    snova_result (*multiply)(const struct signing_job *job);
    void *context;
} signing_job;

/* Steps 3.2 to 3.4. */
static snova_result system_of_vinegar(const signing_job *job) {
    const snova_result result = job->multiply(job);
    if (result == SNOVA_OK) {
        make_system(job->kernels, &job->linear->system, &job->attempt->products, job->constants,
                    &job->linear->as.make);
    }
    return result;
}

/* Steps 3 and 4 from this counter on, once the attempt has its target, and perhaps the vinegar of
 * FIRST_COUNTER. Leaves the signature in it.
 */
INLINE snova_result make_attempts(const signing_job *job, unsigned ctr, int has_first_vinegar) {
    linear_system *system = &job->linear->system;
    snova_attempt *attempt = job->attempt;
    for (; ctr <= LAST_COUNTER; ctr++) {
        const int drawn = (has_first_vinegar && ctr == FIRST_COUNTER) ||
                          draw_vinegar(attempt->V, job->secret->sk, &attempt->target, (uint8_t)ctr);
        const snova_result result = drawn ? system_of_vinegar(job) : SNOVA_NO_MEMORY;
        if (result != SNOVA_OK) {
            return result;
        }
        add_elements(system->y, attempt->target.t, EQUATIONS);
        uint32_t invertible =
            job->kernels->solve(attempt->z, WHOLE(system->L), system->y, EQUATIONS, job->linear->as.solve);
        /* Public: a singular attempt is thrown away, and the retry count says nothing about the key. */
        ct_declassify(&invertible, sizeof invertible);
        if (invertible) {
            write_signature(job->kernels, attempt->signature, attempt->V, attempt->z, attempt->target.salt,
                            job->secret, &job->linear->as.finish);
            return SNOVA_OK;
        }
    }
    return SNOVA_BAD_KEY;
}

/* Steps 1 to 4. */
static NO_INLINE snova_result find_signature(const signing_job *job, const shake256 *message,
                                             const uint8_t *salt) {
    snova_target *target = &job->attempt->target;
    ct_snapshot(target->salt, salt, SNOVA_SALT_BYTES);
    return complete_target(target, message, job->secret->sk + SK_BINDING)
               ? make_attempts(job, FIRST_COUNTER, 0)
               : SNOVA_NO_MEMORY;
}

static inline void release_signature(uint8_t *signature, const snova_attempt *attempt) {
    /* Public: the finished signature. */
    ct_declassify(attempt->signature, SNOVA_SIGNATURE_BYTES);
    memcpy(signature, attempt->signature, SNOVA_SIGNATURE_BYTES);
}

typedef struct {
    snova_attempt attempt;
    union {
        seed_work seed;
        linear_work linear;
    } as;
    snova_secret secret;
    growing_key pk;
    /* Public from here on, and not wiped. */
    public_stream stream;
} one_shot_work;

/* One pass over the stream with W beside T, which never forms F12. It gives the public key too, so the
 * binding is checked. */
static NO_INLINE snova_result multiply_from_seed(const signing_job *job) {
    const snova_kernels *kernels = job->kernels;
    one_shot_work *one_shot = job->context;
    snova_attempt *attempt = job->attempt;
    seed_work *work = &one_shot->as.seed;
    pass_work *pass = &work->as.product.pass;
    const snova_view M_transposed = WHOLE(work->as.spread.M_transposed);
    const snova_view W_P11_T = WHOLE(work->as.product.W_P11_T);

    spread(kernels, M_transposed, attempt->V, SNOVA_V, &job->constants->ring, &work->as.spread.work);
    copy_matrix(VIEW(work->as.spread.M_transposed, LR, 0), WHOLE(job->secret->T_transposed), OL, VL);
    const snova_factors M = factors_of(kernels, work->factors, M_transposed, LR + OL, VL);
    for (size_t k = 0; k < SNOVA_M; k++) {
        grow_key(&one_shot->pk, &one_shot->stream, &M, k, pass);
        keep_blocks(&attempt->products.blocks, k, WHOLE(pass->M_P_M));
        keep_rows(&attempt->products.F21, k, VIEW(pass->M_P_M, 0, LR));
        kernels->transpose(W_P11_T, VIEW(pass->M_P_M, LR, 0), OL, LR);
        add_matrix(W_P11_T, VIEW(pass->M_P, 0, VL), LR, OL);
        keep_rows(&attempt->products.F12, k, W_P11_T);
    }
    return check_binding(job->secret, &one_shot->pk);
}

static NO_INLINE snova_result sign_from_seed(const snova_kernels *kernels, snova_variant variant,
                                             const shake256 *message, const uint8_t *salt,
                                             const snova_constants *constants, one_shot_work *work) {
    const signing_job job = {kernels,          constants,          &work->secret, &work->attempt,
                             &work->as.linear, multiply_from_seed, work};
    if (!draw_oil(kernels, &work->secret, &constants->ring, &work->as.seed.as.oil)) {
        return SNOVA_NO_MEMORY;
    }
    open_stream(&work->stream, kernels, variant, work->secret.sk);
    const snova_result result = find_signature(&job, message, salt);
    return close_stream(&work->stream) ? result : SNOVA_NO_MEMORY;
}

/* Writes the signature last. */
static NO_INLINE snova_result snova_sign(const snova_kernels *kernels, snova_variant variant,
                                         uint8_t *signature, const shake256 *message, const uint8_t *salt,
                                         const uint8_t *sk) {
    WORKSPACE(one_shot_work, work);
    if (work == NULL) {
        return SNOVA_NO_MEMORY;
    }
    constants_holder holder;
    start_workspace(kernels, work, sizeof *work);
    ct_snapshot(work->secret.sk, sk, SNOVA_SK_BYTES);
    const snova_constants *constants = hold_constants(&holder, kernels, variant, work->secret.sk);
    const snova_result result = constants == NULL
                                    ? SNOVA_NO_MEMORY
                                    : sign_from_seed(kernels, variant, message, salt, constants, work);
    if (result == SNOVA_OK) {
        release_signature(signature, &work->attempt);
    }
    release_constants(&holder);
    WORKSPACE_END(work, offsetof(one_shot_work, stream));
    wipe_stack();
    return result;
}

#endif
