/* The prepared signer and verifier of a key that is used again. */
#include "provider.h"

/* Preparing does not pay for a key that is used once, as a peer's usually is. One thread prepares and none
 * waits for it, so a fork meanwhile leaves no lock held. After a failure the next use tries again. */
static void *use(provider_prepared *kept, void *(*prepare)(const keyfile_key *), const keyfile_key *pair) {
    void *object = atomic_load(&kept->object);
    if (object != NULL || !atomic_exchange(&kept->used, 1) || atomic_exchange(&kept->claimed, 1)) {
        return object;
    }
    object = prepare(pair);
    atomic_store(&kept->object, object);
    atomic_store(&kept->claimed, object != NULL);
    return object;
}

static void *new_signer(const keyfile_key *pair) {
    pqov_signer *signer = NULL;
    pqov_status status = pqov_signer_new(&signer, pair->alg, pair->sk, pqov_secret_key_bytes(pair->alg), 0);
    return status == PQOV_OK ? signer : NULL;
}

/* Never compressed: an application that calls OpenSSL has not agreed to what that changes. */
static void *new_verifier(const keyfile_key *pair) {
    pqov_verifier *verifier = NULL;
    pqov_status status =
        pqov_verifier_new(&verifier, pair->alg, pair->pk, pqov_public_key_bytes(pair->alg), 0);
    return status == PQOV_OK ? verifier : NULL;
}

pqov_signer *provider_key_signer(provider_key *key) {
    return use(&key->signer, new_signer, &key->pair);
}

const pqov_verifier *provider_key_verifier(provider_key *key) {
    return use(&key->verifier, new_verifier, &key->pair);
}

void provider_key_free_prepared(provider_key *key) {
    pqov_signer_free(atomic_load(&key->signer.object));
    pqov_verifier_free(atomic_load(&key->verifier.object));
}
