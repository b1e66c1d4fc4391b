/* An algorithm with keys and signed messages, and the calls on it that the benchmarks time. */
#ifndef PQOV_SUBJECT_H
#define PQOV_SUBJECT_H

#include "pqov.h"

#define MESSAGE_BYTES 32
#define SIGNED_MESSAGES 2048 /* more than the calls of one measurement */
#define BATCH_MESSAGES 64
#define LONGEST_SIGNATURE 4096

typedef enum { KEYGEN, SIGN, VERIFY, OPERATIONS } operation;
typedef enum { CLASSIC, PKC, PKC_SKC, VARIANTS } variant;

typedef struct {
    const pqov_alg *alg;
    size_t pk_len, sk_len, sig_len;
    uint8_t *pk, *sk;
    uint8_t *new_pk, *new_sk; /* where timed key generations write */
    uint8_t *signatures;      /* of messages 0 to SIGNED_MESSAGES - 1 */
    pqov_signer *signer;
    pqov_verifier *verifier, *compressed;
} subject;

typedef struct {
    uint8_t bytes[MESSAGE_BYTES];
} message;

message message_number(size_t number);

/* The second takes an index of pqov_alg_at. compressed is NULL for a scheme that has no such verifiers. */
subject subject_of(const pqov_alg *alg);
subject subject_new(size_t index);
void subject_free(subject *s);

/* Jobs on a subject. Several threads may sign and verify at once. */
extern int (*const one_shot[OPERATIONS])(void *subject, size_t number);
int prepared_sign(void *subject, size_t number);
int prepared_verify(void *subject, size_t number);
int compressed_verify(void *subject, size_t number);
int make_signer(void *subject, size_t number);
int make_verifier(void *subject, size_t number);
int make_compressed(void *subject, size_t number);

/* These take BATCH_MESSAGES each. */
int sign_batch(void *subject, size_t number);
int verify_batch(void *subject, size_t number);
int compressed_verify_batch(void *subject, size_t number);

/* The set's name, such as "Ip-r2", in a buffer that the next call reuses. */
const char *set_name(const pqov_alg *alg);

#endif
