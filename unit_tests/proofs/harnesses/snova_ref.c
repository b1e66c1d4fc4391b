/* SNOVA over the portable kernels, as libpqov compiles it. */
#include "snova/operations.h"

#include "snova_core.h"

#define CODE SNOVA_OPERATIONS
#define VARIANTS 2
#define PK_BYTES(variant) SNOVA_PK_BYTES
#define SK_BYTES(variant) SNOVA_SK_BYTES
#define SEED_BYTES SNOVA_SEED_BYTES
#define SALT_BYTES SNOVA_SALT_BYTES
#define SIGNATURE_BYTES SNOVA_SIGNATURE_BYTES
#define SECRET_CONVERTS(to, from) ((to) == (from))
#define PUBLIC_CONVERTS SECRET_CONVERTS
#include "instance.h"

const backend_choice snova_backends;
const snova_kernels *const snova_kernels_of_backend[] = {PORTABLE};

unsigned backend_place(const backend_choice *choice) {
    (void)choice;
    return 0;
}

#define F_STRIDE SNOVA_STRIDE(NL + OL + SNOVA_SLACK)
#define P_STRIDE SNOVA_STRIDE(NL + SNOVA_SLACK)
#define EVALUATED_BYTES(blocks, columns) (POINTS * (blocks)*SNOVA_STRIDE(columns))

/*@ requires (blocks == SNOVA_V && columns == NL + OL && in.stride == F_STRIDE) ||
             (blocks == SNOVA_V + SNOVA_O && columns == NL && in.stride == P_STRIDE);
    requires kernels == PORTABLE && OUTPUT(out, EVALUATED_BYTES(blocks, columns));
    requires INPUT(in.at, blocks * SNOVA_L * in.stride) && STARTED(work);
    assigns *SPAN(out, EVALUATED_BYTES(blocks, columns)), *BYTES_OF(work) \from \nothing;
    ensures WRITTEN(out, EVALUATED_BYTES(blocks, columns));
    ensures STARTED(work); */
static void evaluate_matrix(const snova_kernels *kernels, uint8_t *out, snova_view in, size_t blocks,
                            size_t columns, evaluate_work *work);

#define WORK_OF(job) ((signer_work *)(job)->context)

/*@ requires job->kernels == PORTABLE && GIVEN(&job->constants->ring) && GIVEN(&WORK_OF(job)->signer->F);
    requires job->attempt == &WORK_OF(job)->attempt && STARTED(job->attempt) && STARTED(&WORK_OF(job)->as);
    assigns *BYTES_OF(job->attempt), *BYTES_OF(&WORK_OF(job)->as), \result \from \nothing;
    ensures \result == SNOVA_OK;
    ensures STARTED(job->attempt) && STARTED(&WORK_OF(job)->as); */
static snova_result multiply_prepared(const signing_job *job);

static void evaluate_any(size_t blocks, size_t columns, size_t stride) {
    evaluate_matrix(PORTABLE, allocated(EVALUATED_BYTES(blocks, columns)),
                    (snova_view){filled(blocks * SNOVA_L * stride), stride}, blocks, columns,
                    ANY(evaluate_work));
}

extern const snova_signer any_signer;

void prove_prepared_steps(void) {
    evaluate_any(SNOVA_V, NL + OL, F_STRIDE);
    evaluate_any(SNOVA_V + SNOVA_O, NL, P_STRIDE);
    signer_work *work = ANY(signer_work);
    work->signer = &any_signer;
    (void)multiply_prepared(&(signing_job){.kernels = PORTABLE,
                                           .constants = &any_signer.constants.own,
                                           .attempt = &work->attempt,
                                           .context = work});
    expect(work->signer == &any_signer);
    Frama_C_show_each_end();
}
