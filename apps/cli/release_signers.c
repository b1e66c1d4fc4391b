/* Finds which of the trusted keys have signed a list, and whether those are enough. */
#include "release.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* The signature files that -s names, or else NAME.sig, NAME.sig.2 and so on, as far as they exist. */
static result name_signatures(endorsement *self, const options *given) {
    const char *path = given->files[0];
    if (is_dash(path) && given->signatures.count == 0) {
        return COMPLAIN(input_name(path), "has no NAME.sig; name its signature with -s");
    }
    for (size_t i = 0; i < (given->signatures.count > 0 ? given->signatures.count : MAX_SIGNATURES); i++) {
        char *name = given->signatures.count > 0 ? strdup(given->signatures.at[i]) : signature_name(path, i);
        if (name == NULL) {
            return complain_of_error(NULL, ENOMEM);
        }
        if (given->signatures.count == 0 && !is_there(name)) {
            free(name);
            continue;
        }
        self->paths[self->path_count++] = name;
        /* Nobody asked for this name, so nobody will write to a pipe that an archive has left there. */
        const file_status status = sys_status(name);
        if (given->signatures.count == 0 && status.error == 0 && status.type != IS_REGULAR) {
            return complain_of_error(name, NOT_REGULAR);
        }
    }
    return self->path_count > 0 ? SUCCESS
                                : COMPLAIN(path, "has no signature: there is no .sig file beside it");
}

static result try_keys(endorsement *self, size_t index, const keyfile_bytes *signature,
                       const signed_text *text) {
    for (size_t k = 0; k < self->ring->count; k++) {
        const keyfile_key *key = &self->ring->keys[k].key;
        if (keyfile_signature_bytes(key) != signature->len || self->untried[k]) {
            continue;
        }
        keyfile_context context = {0};
        if (key->standard != NULL && keyfile_openssl_lacks(&context, key->standard)) {
            report(input_name(self->ring->keys[k].path),
                   "warning: no signature was checked with this key: %s", context.reason);
            self->untried[k] = 1;
            continue;
        }
        result outcome = verify_message(key, signature, text, input_name(self->paths[index]));
        if (outcome == TROUBLE) {
            return TROUBLE;
        }
        self->valid[k] |= outcome == SUCCESS ? (uint32_t)1 << index : 0;
    }
    return SUCCESS;
}

/* A signature that fits no key may be that of a key which was not given, so it is an error only if all are.
 */
static result try_signatures(endorsement *self, const signed_text *text) {
    keyfile_context objection = {0};
    int any_fits = 0;
    result outcome = SUCCESS;
    for (size_t i = self->path_count; i-- > 0 && outcome == SUCCESS;) {
        keyfile_bytes signature;
        outcome = load_signature(&signature, &objection, self->paths[i], self->ring);
        any_fits |= signature.len > 0;
        outcome = outcome == SUCCESS ? try_keys(self, i, &signature, text) : outcome;
        keyfile_bytes_clear(&signature);
    }
    return outcome == SUCCESS && !any_fits ? COMPLAIN(input_name(self->paths[0]), "%s", objection.reason)
                                           : outcome;
}

/* Keys are one signer if they accept one and the same signature, as a key's compact and expanded variants do,
 * or if they come from one seed. */
static result count_signers(size_t *out, const endorsement *self) {
    const keyfile_key *counted[MAX_SIGNATURES];
    uint32_t claimed = 0;
    *out = 0;
    for (size_t k = 0; k < self->ring->count; k++) {
        int is_new = self->valid[k] != 0 && (self->valid[k] & claimed) == 0;
        for (size_t i = 0; is_new && i < *out; i++) {
            kinship found = UNRELATED;
            if (find_kinship(&found, counted[i], &self->ring->keys[k].key) != SUCCESS) {
                return TROUBLE;
            }
            is_new = found == UNRELATED;
        }
        if (is_new) {
            counted[(*out)++] = &self->ring->keys[k].key;
        }
        claimed |= self->valid[k];
    }
    return SUCCESS;
}

/* Whether the signatures that could not be tried would make up for the missing ones, if they were valid. */
static int is_undecided(const endorsement *self, const options *given, size_t signers) {
    size_t untried = 0, failed = 0;
    for (size_t k = 0; k < self->ring->count; k++) {
        untried += self->untried[k];
        failed += self->valid[k] == 0 && !self->untried[k];
    }
    const size_t required = given->required_keys > 0 ? (size_t)given->required_keys : 1;
    return given->required_keys == EVERY_KEY ? untried > 0 && failed == 0
                                             : signers < required && signers + untried >= required;
}

static result judge(const endorsement *self, const options *given) {
    const char *name = input_name(given->files[0]);
    size_t signers = 0, absent = 0;
    if (count_signers(&signers, self) != SUCCESS) {
        return TROUBLE;
    }
    if (is_undecided(self, given, signers)) {
        return COMPLAIN(name, "too few of its signatures are valid, and ML-DSA's need OpenSSL 3.5 or later");
    }
    if (signers == 0) {
        report(name, "%s%s", pqov_strerror(PQOV_ERR_SIGNATURE),
               self->ring->count > 1 ? " under any of the keys" : "");
        return NOT_VALID;
    }
    int every = given->required_keys == EVERY_KEY;
    if (!every && (int)signers >= given->required_keys) {
        return SUCCESS;
    }
    for (size_t k = 0; k < self->ring->count; k++) {
        if (self->valid[k] == 0) {
            report(input_name(self->ring->keys[k].path), "no valid signature by this key, %s",
                   self->ring->keys[k].fingerprint);
            absent++;
        }
    }
    if (every && absent == 0) {
        return SUCCESS;
    }
    report(name, "signed by only %zu of the %zu distinct keys required%s", signers,
           every ? signers + absent : (size_t)given->required_keys,
           absent == 0 ? "; keys that come from one seed count once" : "");
    return NOT_VALID;
}

result verify_list(endorsement *out, const keyring *ring, const options *given, const keyfile_bytes *file) {
    *out = (endorsement){
        .ring = ring, .valid = calloc(ring->count, sizeof *out->valid), .untried = calloc(ring->count, 1)};
    if (out->valid == NULL || out->untried == NULL) {
        return complain_of_error(NULL, ENOMEM);
    }
    if (given->required_keys > (int)ring->count) {
        return COMPLAIN(NULL, "--require %d needs as many distinct keys, and %zu %s given",
                        given->required_keys, ring->count, ring->count == 1 ? "is" : "are");
    }
    signed_text text = {0};
    int tried = name_signatures(out, given) == SUCCESS && message_of_bytes(&text, file) == SUCCESS &&
                try_signatures(out, &text) == SUCCESS;
    pqov_stream_free(text.stream);
    return tried ? judge(out, given) : TROUBLE;
}

static int is_named(const checksum_list *list, const trusted_key *key) {
    int named = list->signer_count == 0;
    for (size_t i = 0; i < list->signer_count; i++) {
        named |= strcmp(list->signers[i], key->fingerprint) == 0;
    }
    return named;
}

/* Leaves a key its signatures only if the list names it, or another variant of it that is trusted too. */
static result drop_unless_named(endorsement *self, size_t k, const checksum_list *list) {
    const trusted_key *keys = self->ring->keys;
    kinship found = is_named(list, &keys[k]) ? SAME_KEY : UNRELATED;
    for (size_t other = 0; found != SAME_KEY && other < self->ring->count; other++) {
        if ((self->valid[other] & self->valid[k]) != 0 && is_named(list, &keys[other]) &&
            find_kinship(&found, &keys[other].key, &keys[k].key) != SUCCESS) {
            return TROUBLE;
        }
    }
    if (found != SAME_KEY) {
        self->valid[k] = 0;
        report(input_name(keys[k].path),
               "its signature does not count: the list names other signers, or another variant of this key");
    }
    return SUCCESS;
}

/* A signature that two different keys accept counts for neither. */
static result drop_if_disputed(endorsement *self, size_t index) {
    const uint32_t bit = (uint32_t)1 << index;
    const trusted_key *first = NULL;
    result outcome = SUCCESS;
    for (size_t k = 0; k < self->ring->count && outcome == SUCCESS; k++) {
        if (self->valid[k] & bit && first != NULL) {
            outcome = check_one_signer(first, &self->ring->keys[k], input_name(self->paths[index]));
        } else if (self->valid[k] & bit) {
            first = &self->ring->keys[k];
        }
    }
    for (size_t k = 0; k < self->ring->count && outcome == NOT_VALID; k++) {
        self->valid[k] &= ~bit;
    }
    return outcome == TROUBLE ? TROUBLE : SUCCESS;
}

result keep_named_signers(endorsement *self, const checksum_list *list, const options *given) {
    result outcome = SUCCESS;
    for (size_t k = 0; k < self->ring->count && outcome == SUCCESS; k++) {
        outcome = self->valid[k] != 0 ? drop_unless_named(self, k, list) : SUCCESS;
    }
    for (size_t i = 0; i < self->path_count && outcome == SUCCESS; i++) {
        outcome = drop_if_disputed(self, i);
    }
    return outcome == SUCCESS ? judge(self, given) : TROUBLE;
}

void endorsement_clear(endorsement *self) {
    while (self->path_count > 0) {
        free(self->paths[--self->path_count]);
    }
    free(self->valid);
    free(self->untried);
    self->valid = NULL;
    self->untried = NULL;
}
