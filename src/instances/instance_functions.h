/* The functions of an instance's table, for a scheme that names them as the table does. */
#ifndef PQOV_INSTANCE_FUNCTIONS_H
#define PQOV_INSTANCE_FUNCTIONS_H

/* With verification alone, nothing else names these static functions, and the compiler drops them. */
#ifdef PQOV_VERIFY_ONLY
#define FOR_SIGNING(function) (0 ? (function) : NULL)
#else
#define FOR_SIGNING(function) (function)
#endif

#define INSTANCE_FUNCTIONS                                                                                   \
    .convert_public = convert_public, .verify = verify, .verifier_bytes = verifier_bytes,                    \
    .prepare_verifier = prepare_verifier, .verify_prepared = verify_prepared,                                \
    .keypair = FOR_SIGNING(keypair), .check_secret = FOR_SIGNING(check_secret),                              \
    .convert_secret = FOR_SIGNING(convert_secret), .sign = FOR_SIGNING(sign),                                \
    .signer_bytes = FOR_SIGNING(signer_bytes), .prepare_signer = FOR_SIGNING(prepare_signer),                \
    .sign_prepared = FOR_SIGNING(sign_prepared), .batch_work_bytes = FOR_SIGNING(batch_work_bytes),          \
    .sign_batch = FOR_SIGNING(sign_batch), .make_tokens = FOR_SIGNING(make_tokens),                          \
    .check_token = FOR_SIGNING(check_token), .sign_with_token = FOR_SIGNING(sign_with_token)

#endif
