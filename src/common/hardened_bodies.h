/* Signing and verification in the NIST API, for hardened firmware. One file includes this, after
 * nist_bodies.h and incremental_bodies.h.
 *
 * A signature is made twice from separate copies of the arguments, and released only if both are the same.
 * Verifying it instead would not do: if the absorption of the seed is skipped, the signature is valid and its
 * vinegar is public. Verification goes through the incremental verifier. */
#include "hardening.h"
#include "m4/m4_bits.h"
#include "stacked_arguments.h"

typedef struct {
    const uint8_t *volatile sig, *volatile m, *volatile pk;
    volatile nist_length siglen, mlen;
} verify_request;

/* Member by member: a compiler may build an initialiser once and copy it. */
#define SET_BOTH(requests, member, value) ((requests)[0].member = (value), (requests)[1].member = (value))

static STEP void hand_to_witness(pqov_incremental *verifier, const verify_request *request, size_t w) {
    const int is_sound = request->siglen == CRYPTO_BYTES && is_valid_message(request->m, request->mlen);
    open_witness(&verifier->witnesses[w], request->sig, is_sound ? CRYPTO_BYTES : 0, NULL);
    if (w == 0) {
        start_core(verifier);
    }
    take_message(verifier, request->m, (size_t)request->mlen, w);
    take_key(verifier, request->pk, CRYPTO_PUBLICKEYBYTES, w);
}

/* Leaves the hash of the message in verified, unless that is NULL. */
static STEP int verify_twice(const verify_request requests[2], shake256 *verified) {
    pqov_incremental verifier;
    hand_to_witness(&verifier, &requests[0], 0);
    hand_to_witness(&verifier, &requests[1], 1);
    if (verified != NULL) {
        shake256_copy(verified, &verifier.witnesses[0].message);
    }
    const volatile uint32_t verdict = conclude(&verifier);
    /* A signature that is refused may be a signer's own faulty one, which can reveal the key. */
    if (verdict != CRYPTO_ACCEPTED) {
        wipe(&verifier, sizeof verifier);
        wipe_stack();
    }
    return final_status(&verdict);
}

NIST_CALL(crypto_sign_verify, const unsigned char *sig, nist_length siglen, const unsigned char *STACKED m,
          STACKED_LENGTH(mlen), const unsigned char *STACKED pk) {
    verify_request requests[2];
    SET_BOTH(requests, sig, sig);
    SET_BOTH(requests, siglen, siglen);
    SET_BOTH(requests, m, m);
    SET_BOTH(requests, mlen, LOAD_LENGTH(mlen));
    SET_BOTH(requests, pk, pk);
    return verify_twice(requests, NULL);
}

NIST_CALL(crypto_sign_open, unsigned char *m, nist_length *mlen, const unsigned char *sm,
          STACKED_LENGTH(smlen), const unsigned char *STACKED pk) {
    verify_request requests[2];
    shake256 verified;
    SET_BOTH(requests, sig, sm);
    SET_BOTH(requests, mlen, LOAD_LENGTH(smlen) - CRYPTO_BYTES);
    SET_BOTH(requests, pk, pk);
    if (mlen == NULL) {
        return -1;
    }
    *mlen = 0;
    if (sm == NULL || LOAD_LENGTH(smlen) < CRYPTO_BYTES || !is_valid_message(m, requests[0].mlen)) {
        return -1;
    }
    for (size_t i = 0; i < 2; i++) {
        requests[i].m = requests[i].sig + MESSAGE_AT;
        requests[i].sig += SIGNATURE_AT(requests[i].mlen);
        requests[i].siglen = CRYPTO_BYTES;
    }
    const volatile int status = verify_twice(requests, &verified);
    const size_t len = (size_t)requests[1].mlen;
    if (status != 0 || (len > 0 && m != requests[0].m && !deliver(m, requests[0].m, len, &verified))) {
        return -1;
    }
    *mlen = len;
    return status;
}

/* Whether the output has the message too. No register holds one of these by chance. */
enum { DETACHED = 0x2d4b61e7, ATTACHED = 0x53a69c18 };

typedef struct {
    uint8_t *volatile out;
    nist_length *volatile out_len;
    const uint8_t *volatile m, *volatile sk;
    volatile nist_length mlen;
    volatile uint32_t form;
    uint32_t input_sum, message_sum;
    int is_signed;
    uint8_t salt[CORE_SALT_BYTES], signature[CRYPTO_BYTES];
} sign_request;

#ifdef GNU_C
typedef uint64_t __attribute__((may_alias)) any_pair;
#else
typedef uint64_t any_pair;
#endif

/* Checksums against accidents. A UOV key is large, so this one takes eight bytes with each load. It depends
 * on the alignment of the bytes. */
static uint32_t sum_of_key(const uint8_t *bytes, size_t len) {
    enum { STRIDE = 128 };
    uint32_t sum = 0;
    while (len > 0) {
        if (len < STRIDE || (uintptr_t)bytes % 8 != 0) {
            sum = *bytes++ + rotate_right(sum, 31);
            len--;
            continue;
        }
        const uint8_t *const end = bytes + (len - len % STRIDE);
        for (len %= STRIDE; bytes < end; bytes += STRIDE) {
            sum = rotate_right(sum, 31);
            UNROLL
            for (size_t at = 0; at < STRIDE; at += 8) {
                const uint64_t pair = *(const volatile any_pair *)(const void *)(bytes + at);
                sum += (uint32_t)pair + (uint32_t)(pair >> 32);
                IN_ORDER(sum);
            }
        }
    }
    return sum;
}

static uint32_t sum_of_message(const uint8_t *bytes, size_t len) {
    uint32_t sum = 0;
    for (size_t i = 0; i < len; i++) {
        sum = bytes[i] + 1U + rotate_right(sum, 25);
    }
    return sum;
}

/* A skip can send a store astray. If it lands in the message or in a key in RAM, both signatures are wrong in
 * the same way, so the inputs are summed before the first and after the second. */
static STEP void sum_inputs(sign_request *request) {
    request->message_sum = sum_of_message(request->m, (size_t)request->mlen);
    request->input_sum = sum_of_key(request->sk, CRYPTO_SECRETKEYBYTES) ^ request->message_sum;
}

static STEP void sign_once(sign_request *request) {
    shake256 message;
    hash_message(&message, request->m, (size_t)request->mlen);
    request->is_signed = core_sign(NIST_VARIANT, request->signature, &message, request->salt, request->sk);
    shake256_release(&message);
}

static STEP int can_sign(const sign_request *request) {
    return (request->form == DETACHED || request->form == ATTACHED) && request->out != NULL &&
           request->out_len != NULL && request->sk != NULL && is_valid_message(request->m, request->mlen);
}

static uint8_t *signature_place(const sign_request *request) {
    return request->out + (request->form == ATTACHED ? SIGNATURE_AT((size_t)request->mlen) : 0);
}

static nist_length output_len(const sign_request *request) {
    return CRYPTO_BYTES + (request->form == ATTACHED ? request->mlen : 0);
}

/* Keeps the call before it from becoming a jump. That would come after the function has left its frame, so a
 * skip could run on into a second exit, and return past all that the caller still has to check. */
#ifdef GNU_C
#define NO_TAIL_CALL() __asm__ volatile("")
#else
#define NO_TAIL_CALL() (void)0
#endif

static STEP void write_output(const sign_request *request) {
    if (request->form == ATTACHED && request->mlen > 0) {
        memmove(request->out + MESSAGE_AT, request->m, (size_t)request->mlen);
    }
    *request->out_len = output_len(request);
    memcpy(signature_place(request), request->signature, CRYPTO_BYTES);
    NO_TAIL_CALL();
}

/* Takes the output back if a glitch has spoilt the copy. */
static STEP int confirm_output(const sign_request *request) {
    if (memcmp(signature_place(request), request->signature, CRYPTO_BYTES) == 0 &&
        *request->out_len == output_len(request) &&
        (request->form == DETACHED ||
         sum_of_message(request->out + MESSAGE_AT, (size_t)request->mlen) == request->message_sum)) {
        return 0;
    }
    wipe(request->out, (size_t)output_len(request));
    *request->out_len = 0;
    return -1;
}

/* A store that went astray can have left secrets in the output. One that holds the message stays, since the
 * failure may be a hook's, and the caller's message must then not be lost. */
static STEP void clear_output(const sign_request *request) {
    const size_t len = (size_t)output_len(request);
    if (are_apart(request->out, len, request->m, (size_t)request->mlen)) {
        wipe(request->out, len);
    }
}

/* If this call is skipped, a plain truth value would be whatever the register held. */
enum { BOTH_AGREE = 0x4e1b72d5 };

static STEP uint32_t sign_and_compare(sign_request requests[2]) {
    sum_inputs(&requests[0]);
    /* If the request is skipped, the salt must not be whatever the stack held. */
    memset(requests[0].salt, 0, CORE_SALT_BYTES);
    if (!draw(requests[0].salt, CORE_SALT_BYTES)) {
        return 0;
    }
    memcpy(requests[1].salt, requests[0].salt, CORE_SALT_BYTES);
    sign_once(&requests[0]);
    sign_once(&requests[1]);
    sum_inputs(&requests[1]);
    const int agree = requests[0].is_signed && requests[1].is_signed &&
                      ct_equal_declassified((const uint8_t *)&requests[0].input_sum,
                                            (const uint8_t *)&requests[1].input_sum, sizeof(uint32_t)) &&
                      ct_equal_declassified(requests[0].signature, requests[1].signature, CRYPTO_BYTES);
    const int are_alike = requests[0].out == requests[1].out && requests[0].out_len == requests[1].out_len &&
                          requests[0].m == requests[1].m && requests[0].mlen == requests[1].mlen &&
                          requests[0].form == requests[1].form;
    if (are_alike && !agree) {
        clear_output(&requests[1]);
    }
    return agree && are_alike ? BOTH_AGREE : 0;
}

static STEP int sign_twice(sign_request requests[2]) {
    /* First, since a glitch can make any function return 0 at once. */
    if (requests[1].out_len != NULL) {
        *requests[1].out_len = 0;
    }
    const int is_signed =
        can_sign(&requests[0]) && can_sign(&requests[1]) && sign_and_compare(requests) == BOTH_AGREE;
    wipe(&requests[0].input_sum, sizeof(uint32_t));
    wipe(&requests[1].input_sum, sizeof(uint32_t));
    wipe_stack();
    if (is_signed) {
        write_output(&requests[0]);
        const int status = confirm_output(&requests[1]);
        NO_TAIL_CALL();
        return status;
    }
    /* A faulty signature can reveal the key. */
    wipe(requests[0].signature, CRYPTO_BYTES);
    wipe(requests[1].signature, CRYPTO_BYTES);
    return -1;
}

#define SIGN_TWICE(out_, out_len_, form_)                                                                    \
    sign_request requests[2];                                                                                \
    SET_BOTH(requests, out, out_);                                                                           \
    SET_BOTH(requests, out_len, out_len_);                                                                   \
    SET_BOTH(requests, m, m);                                                                                \
    SET_BOTH(requests, mlen, LOAD_LENGTH(mlen));                                                             \
    SET_BOTH(requests, sk, sk);                                                                              \
    SET_BOTH(requests, form, form_);                                                                         \
    return sign_twice(requests)

NIST_CALL(crypto_sign_signature, unsigned char *sig, nist_length *siglen, const unsigned char *m,
          STACKED_LENGTH(mlen), const unsigned char *STACKED sk) {
    SIGN_TWICE(sig, siglen, DETACHED);
}

NIST_CALL(crypto_sign, unsigned char *sm, nist_length *smlen, const unsigned char *m, STACKED_LENGTH(mlen),
          const unsigned char *STACKED sk) {
    SIGN_TWICE(sm, smlen, ATTACHED);
}
