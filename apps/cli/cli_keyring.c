/* The keys that verify and check trust: from files, bundles and folders, and pinned by fingerprints. */
#include "cli.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* Every signature may be tried under each. */
enum { MAX_KEYS = 1000 };

result fingerprint_of(char out[FINGERPRINT_DIGITS + 1], const keyfile_key *key, const char *name) {
    keyfile_context context = {0};
    uint8_t bytes[KEYFILE_FINGERPRINT_BYTES];
    if (keyfile_fingerprint(&context, bytes, key) != KEYFILE_OK) {
        return COMPLAIN(name, "%s", context.reason);
    }
    to_hex(out, bytes, sizeof bytes);
    return SUCCESS;
}

static void forget(trusted_key *entry) {
    keyfile_key_clear(&entry->key);
    free(entry->path);
}

void keyring_clear(keyring *ring) {
    while (ring->count > 0) {
        forget(&ring->keys[--ring->count]);
    }
    free(ring->keys);
    ring->keys = NULL;
}

/* A plain verify with one key neither shows nor compares its fingerprint, which takes longer than verifying.
 */
static int needs_fingerprints(const options *given) {
    return given->public_keys.count > 1 || given->keyrings.count > 0 || given->fingerprints.count > 0 ||
           given->json || given->takes_standard;
}

/* Takes the key over. It is dropped if an earlier one has the same bytes, and they mean the same. */
static result add_key(keyring *ring, keyfile_key *key, const char *path, const options *given) {
    trusted_key entry = {.key = *key, .path = strdup(path)};
    result outcome = entry.path == NULL          ? complain_of_error(NULL, ENOMEM)
                     : needs_fingerprints(given) ? fingerprint_of(entry.fingerprint, key, input_name(path))
                                                 : SUCCESS;
    kinship found = UNRELATED;
    for (size_t i = 0; i < ring->count && outcome == SUCCESS && found != SAME_KEY; i++) {
        if (strcmp(ring->keys[i].fingerprint, entry.fingerprint) == 0) {
            outcome = find_kinship(&found, &ring->keys[i].key, key);
        }
    }
    int known = found == SAME_KEY;
    if (outcome == SUCCESS && !known && ring->count == MAX_KEYS) {
        outcome = COMPLAIN(input_name(path), "too many keys: above %d", MAX_KEYS);
    }
    if (outcome == SUCCESS && !known) {
        ring->keys[ring->count++] = entry;
    } else {
        forget(&entry);
    }
    return outcome;
}

static result add_bundle(keyring *ring, const char *path, const options *given) {
    static keyfile_key keys[MAX_KEYS];
    keyfile_bytes file;
    if (read_small_file(&file, path, KEYFILE_MAX_KEY_BYTES, "a keyring") != SUCCESS) {
        return TROUBLE;
    }
    keyfile_context context = {.alg = given->alg, .takes_standard = 1};
    size_t count = 0;
    keyfile_status status = keyfile_read_bundle(&context, keys, &count, MAX_KEYS, file.data, file.len);
    keyfile_bytes_clear(&file);
    result outcome =
        status == KEYFILE_OK ? SUCCESS : complain_of_key(path, &context, status, KEYFILE_PUBLIC, &file);
    for (size_t i = 0; i < count; i++) {
        if (outcome == SUCCESS) {
            outcome = add_key(ring, &keys[i], path, given);
        } else {
            keyfile_key_clear(&keys[i]);
        }
    }
    return outcome;
}

typedef struct {
    keyring *ring;
    const options *given;
    size_t members;
} folder_of_keys;

static result add_member(void *state, const char *folder, const char *name) {
    folder_of_keys *self = state;
    if (name[0] == '.') {
        return SUCCESS;
    }
    self->members++;
    char *path = inside(folder, name);
    const file_status status = path != NULL ? sys_status(path) : (file_status){.error = ENOMEM};
    result outcome = status.type == IS_REGULAR
                         ? add_bundle(self->ring, path, self->given)
                         : complain_of_error(path, status.error != 0 ? status.error : NOT_REGULAR);
    free(path);
    return outcome;
}

static result add_keyring(keyring *ring, const char *path, const options *given) {
    if (is_dash(path) || sys_status(path).type != IS_FOLDER) {
        return add_bundle(ring, path, given);
    }
    folder_of_keys folder = {ring, given, 0};
    result outcome = visit_children(path, add_member, &folder);
    return outcome == SUCCESS && folder.members == 0 ? COMPLAIN(path, "holds no key") : outcome;
}

/* Takes either case, and the spaces and colons with which people group digits. */
static result read_pin(char out[FINGERPRINT_DIGITS + 1], const char *text) {
    size_t count = 0;
    const char *at = text;
    for (; *at == ':' || isspace((unsigned char)*at) ||
           (count < FINGERPRINT_DIGITS && isxdigit((unsigned char)*at));
         at++) {
        if (isxdigit((unsigned char)*at)) {
            out[count++] = (char)tolower((unsigned char)*at);
        }
    }
    out[count] = '\0';
    return *at == '\0' && count == FINGERPRINT_DIGITS
               ? SUCCESS
               : COMPLAIN(text, "a fingerprint has %d hex digits, as 'pqov info' shows them",
                          FINGERPRINT_DIGITS);
}

/* Forgets the keys whose entry of chosen is 0. */
static void keep_chosen(keyring *ring, const uint8_t chosen[MAX_KEYS]) {
    size_t kept = 0;
    for (size_t k = 0; k < ring->count; k++) {
        if (chosen[k]) {
            ring->keys[kept++] = ring->keys[k];
        } else {
            forget(&ring->keys[k]);
        }
    }
    ring->count = kept;
}

/* So that one ring serves both check and verify. */
static result drop_standard(keyring *ring) {
    uint8_t ours[MAX_KEYS] = {0};
    for (size_t k = 0; k < ring->count; k++) {
        ours[k] = ring->keys[k].key.standard == NULL;
    }
    if (memchr(ours, 1, ring->count) == NULL) {
        return COMPLAIN(input_name(ring->keys[0].path),
                        "an %s key is for check only, and no other kind of key is trusted",
                        keyfile_algorithm_name(&ring->keys[0].key));
    }
    keep_chosen(ring, ours);
    return SUCCESS;
}

/* A pin without its key is an error, or --require all would demand less than it was told to. So is one of
 * the first demanded keys without its pin. */
static result keep_pinned(keyring *ring, const option_values *pins, size_t demanded) {
    uint8_t pinned[MAX_KEYS] = {0};
    for (size_t i = 0; i < pins->count; i++) {
        char pin[FINGERPRINT_DIGITS + 1];
        if (read_pin(pin, pins->at[i]) != SUCCESS) {
            return TROUBLE;
        }
        int found = 0;
        for (size_t k = 0; k < ring->count; k++) {
            if (strcmp(ring->keys[k].fingerprint, pin) == 0) {
                found = pinned[k] = 1;
            }
        }
        if (!found) {
            tell_of_later_keys(ring);
            return ring->count == 1
                       ? COMPLAIN(input_name(ring->keys[0].path), "its fingerprint is %s, not %s",
                                  ring->keys[0].fingerprint, pin)
                       : COMPLAIN(NULL, "none of the %zu keys has the fingerprint %s", ring->count, pin);
        }
    }
    for (size_t k = 0; k < demanded; k++) {
        if (!pinned[k]) {
            return COMPLAIN(input_name(ring->keys[k].path),
                            "no --fingerprint pins this key, so --require all would leave it out; it has %s",
                            ring->keys[k].fingerprint);
        }
    }
    keep_chosen(ring, pinned);
    return SUCCESS;
}

static result add_first_key(keyring *ring, const char *path, const options *given) {
    keyfile_key key;
    if (load_key(&key, path, KEYFILE_PUBLIC, given, NULL) != SUCCESS) {
        return TROUBLE;
    }
    if (key.later_keys > 0 && given->required_keys == EVERY_KEY && given->fingerprints.count == 0) {
        keyfile_key_clear(&key);
        return COMPLAIN(input_name(path),
                        "it has several keys, and --require all would demand only the first; "
                        "give it to --keyring, or --require a number");
    }
    return add_key(ring, &key, path, given);
}

result load_keyring(keyring *out, const options *given) {
    *out = (keyring){calloc(MAX_KEYS, sizeof *out->keys), 0};
    if (out->keys == NULL) {
        return complain_of_error(NULL, ENOMEM);
    }
    result outcome = SUCCESS;
    for (size_t i = 0; i < given->public_keys.count && outcome == SUCCESS; i++) {
        outcome = add_first_key(out, given->public_keys.at[i], given);
    }
    size_t demanded = given->required_keys == EVERY_KEY ? out->count : 0;
    for (size_t i = 0; i < given->keyrings.count && outcome == SUCCESS; i++) {
        outcome = add_keyring(out, given->keyrings.at[i], given);
    }
    if (outcome == SUCCESS && given->fingerprints.count > 0) {
        outcome = keep_pinned(out, &given->fingerprints, demanded);
    }
    return outcome == SUCCESS && !given->takes_standard ? drop_standard(out) : outcome;
}

result load_signature(keyfile_bytes *out, keyfile_context *objection, const char *path, const keyring *ring) {
    *out = (keyfile_bytes){0};
    keyfile_bytes file;
    if (read_small_file(&file, path, KEYFILE_MAX_SIGNATURE_BYTES, "a signature") != SUCCESS) {
        return TROUBLE;
    }
    /* Backwards, so that the objection that remains is the first key's. */
    keyfile_context context = {0};
    keyfile_status status = KEYFILE_DAMAGED;
    for (size_t i = ring->count; i-- > 0 && status != KEYFILE_OK && status != KEYFILE_FAILED;) {
        status = keyfile_read_signature(&context, out, &ring->keys[i].key, file.data, file.len);
    }
    keyfile_bytes_clear(&file);
    snprintf(objection->reason, sizeof objection->reason, "%.170s%s", context.reason,
             status == KEYFILE_NEEDS_ALGORITHM              ? "; -a names the round"
             : ring->count > 1 && status != KEYFILE_FOREIGN ? "; it fits no other key either"
                                                            : "");
    return status == KEYFILE_FAILED ? COMPLAIN(input_name(path), "%s", context.reason) : SUCCESS;
}

void tell_of_later_keys(const keyring *ring) {
    for (size_t i = 0; i < ring->count; i++) {
        size_t later = ring->keys[i].key.later_keys;
        if (later > 0) {
            char text[128];
            snprintf(text, sizeof text,
                     "it has %zu more key%s, but -p trusts only the first; --keyring trusts them all", later,
                     later == 1 ? "" : "s");
            note(input_name(ring->keys[i].path), text);
        }
    }
}

result check_one_signer(const trusted_key *a, const trusted_key *b, const char *name) {
    kinship found = UNRELATED;
    if (find_kinship(&found, &a->key, &b->key) != SUCCESS) {
        return TROUBLE;
    }
    if (found == SAME_KEY) {
        return SUCCESS;
    }
    report(name,
           "two different keys accept one signature, so its signer is unknown; one of them is damaged or "
           "forged: %s and %s",
           a->fingerprint, b->fingerprint);
    return NOT_VALID;
}

void print_signer(const trusted_key *signer) {
    print_escaped(stdout, input_name(signer->path));
    printf(" (%s, %s)\n", keyfile_algorithm_name(&signer->key), signer->fingerprint);
}

void json_signer(const char *name, const trusted_key *signer) {
    json_open(name, '{');
    json_text("file", signer->path);
    json_text("algorithm", keyfile_algorithm_name(&signer->key));
    json_text("fingerprint", signer->fingerprint);
    json_close('}');
}
