/* A prepared signer: a secret key in the form that its instance likes best, its tokens, and what it needs to
 * notice damage to either. It lies in secret pages. */
#ifndef PQOV_SIGNER_H
#define PQOV_SIGNER_H

#include "checksum.h"
#include "salts.h"
#include "token_store.h"

#define signer_begin PQOV_SYMBOL(signer_begin)
#define signer_end PQOV_SYMBOL(signer_end)
#define signer_use_token PQOV_SYMBOL(signer_use_token)

struct pqov_signer {
    const parameter_set *set;
    const scheme_operations *code;
    void *verifier; /* only for PQOV_SIGNER_VERIFY, and only if the instance's own check is not exact */
    token_stores tokens;
    atomic_int has_faulted;
    uint64_t key_checksum; /* as the key was made */
    salt_mask salt_mask;
    checksum_key checksum_key;
    _Alignas(CACHE_LINE) uint8_t key[];
};

/* Every use of the key lies between these two, and signer_end returns the status that it is given.
 *
 * A damaged key still gives a right signature when the damage meets a zero, and those signatures tell where
 * the vinegar has zeros. So after a fault, signer_begin gives PQOV_ERR_FAULT unless the key is as it was
 * made. */
PQOV_MUST_CHECK pqov_status signer_begin(pqov_signer *signer);
PQOV_MUST_CHECK pqov_status signer_end(pqov_signer *signer, pqov_status status);

/* Signs with a token if there is one. *used tells whether there was. After an error sig is untouched. */
PQOV_MUST_CHECK pqov_status signer_use_token(pqov_signer *signer, uint8_t *sig, const shake256 *message,
                                             int *used);

/* The further check of PQOV_SIGNER_VERIFY. */
static inline pqov_status signer_verify(const pqov_signer *signer, const uint8_t *sig,
                                        const shake256 *message) {
    const pqov_status status =
        signer->verifier == NULL ? PQOV_OK : signer->code->verify_prepared(sig, message, signer->verifier);
    return status == PQOV_ERR_SIGNATURE ? PQOV_ERR_FAULT : status;
}

#endif
