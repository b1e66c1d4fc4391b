/* The prepared signer and verifier of a key. */
#include "provider.h"

/* One thread prepares and none waits for it, so a fork meanwhile leaves no lock held. */
static int claim(provider_prepared *kept) {
    return !atomic_exchange(&kept->claimed, 1);
}

/* After a failure, for which object is NULL, the next use tries again. */
static void keep(provider_prepared *kept, void *object) {
    atomic_store(&kept->object, object);
    atomic_store(&kept->claimed, object != NULL);
}

/* Always through a signer, which checks each signature before it is released. A thread that comes while
 * another prepares the key's signer makes one for itself. */
pqov_status provider_key_sign(provider_key *key, uint8_t *sig, size_t room, const pqov_stream *stream,
                              const uint8_t *message, size_t len) {
    const keyfile_key *pair = &key->pair;
    pqov_signer *signer = atomic_load(&key->signer.object), *unkept = NULL;
    pqov_status status = PQOV_OK;
    if (signer == NULL) {
        int is_first = claim(&key->signer);
        status = pqov_signer_new(&signer, pair->alg, pair->sk, pqov_secret_key_bytes(pair->alg), 0);
        if (is_first) {
            keep(&key->signer, signer);
        } else {
            unkept = signer;
        }
    }
    if (status == PQOV_OK) {
        status = stream != NULL ? pqov_signer_sign_final(signer, sig, room, stream)
                                : pqov_signer_sign(signer, sig, room, message, len);
    }
    pqov_signer_free(unkept);
    return status;
}

/* Never compressed: an application that calls OpenSSL has not agreed to what that changes. */
static void *new_verifier(const keyfile_key *pair) {
    pqov_verifier *verifier = NULL;
    pqov_status status =
        pqov_verifier_new(&verifier, pair->alg, pair->pk, pqov_public_key_bytes(pair->alg), 0);
    return status == PQOV_OK ? verifier : NULL;
}

/* Preparing does not pay for a key that is used once, as a peer's usually is. */
const pqov_verifier *provider_key_verifier(provider_key *key) {
    if (atomic_load(&key->verifier.object) == NULL && atomic_exchange(&key->has_verified, 1) &&
        claim(&key->verifier)) {
        keep(&key->verifier, new_verifier(&key->pair));
    }
    return atomic_load(&key->verifier.object);
}

void provider_key_free_prepared(provider_key *key) {
    pqov_signer_free(atomic_load(&key->signer.object));
    pqov_verifier_free(atomic_load(&key->verifier.object));
}
