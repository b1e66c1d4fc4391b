/* The verify command. */
#include "cli.h"

#include <errno.h>
#include <stdlib.h>

/* Goes on after the first key that accepts the signature, since a second leaves the signer unknown. */
static result find_signer(const trusted_key **signer, const keyring *ring, const keyfile_bytes *signature,
                          const signed_text *text, const char *name) {
    const trusted_key *found = NULL;
    for (const trusted_key *tried = ring->keys; tried < ring->keys + ring->count; tried++) {
        result outcome = keyfile_signature_bytes(&tried->key) == signature->len
                             ? verify_message(&tried->key, signature, text, name)
                             : NOT_VALID;
        if (outcome == SUCCESS && found == NULL) {
            *signer = found = tried;
        } else if (outcome == TROUBLE) {
            return TROUBLE;
        } else if (outcome == SUCCESS && (outcome = check_one_signer(found, tried, name)) != SUCCESS) {
            return outcome;
        }
    }
    if (found == NULL) {
        report(name, "%s%s", pqov_strerror(PQOV_ERR_SIGNATURE),
               ring->count > 1 ? " under any of the keys" : "");
    }
    return found != NULL ? SUCCESS : NOT_VALID;
}

/* *signer means something only after a success. *wrong_key is set if another key might have done. */
static result verify_one(const trusted_key **signer, int *wrong_key, const options *given,
                         const keyring *ring, int index) {
    const char *path = given->files[index];
    if (is_dash(path) && given->signatures.count == 0) {
        return COMPLAIN(input_name(path), "has no FILE.sig; name its signature with -s");
    }
    char *usual = signature_name(path, 0);
    const char *signature_path = given->signatures.count > 0 ? given->signatures.at[0] : usual;
    keyfile_bytes signature = {0};
    keyfile_context objection = {0};
    signed_text text = {0};
    result outcome = usual == NULL ? complain_of_error(path, ENOMEM) : check_input(path);
    if (outcome == SUCCESS) {
        outcome = load_signature(&signature, &objection, signature_path, ring);
    }
    if (outcome == SUCCESS) {
        outcome = signature.len == 0 ? COMPLAIN(input_name(signature_path), "%s", objection.reason)
                                     : read_message(&text.stream, given, index);
    }
    if (outcome == SUCCESS) {
        outcome = find_signer(signer, ring, &signature, &text, input_name(path));
    }
    *wrong_key |= outcome == NOT_VALID || (signature.len == 0 && objection.reason[0] != '\0');
    pqov_stream_free(text.stream);
    keyfile_bytes_clear(&signature);
    free(usual);
    return outcome;
}

static void print_valid(const options *given, const char *path, const trusted_key *signer) {
    int had_choice = given->public_keys.count > 1 || given->keyrings.count > 0;
    print_escaped(stdout, input_name(path));
    fputs(had_choice ? ": OK, signed by " : ": OK\n", stdout);
    if (had_choice) {
        print_signer(signer);
    }
}

static result verify_all(const options *given, const keyring *ring) {
    result worst = SUCCESS;
    int wrong_key = 0;
    json_open("files", '[');
    for (int i = 0; i < given->file_count; i++) {
        const trusted_key *signer = ring->keys;
        result outcome = verify_one(&signer, &wrong_key, given, ring, i);
        json_open(NULL, '{');
        json_text("file", given->files[i]);
        if (outcome == SUCCESS) {
            json_signer("signer", signer);
        }
        json_outcome(outcome);
        json_close('}');
        if (outcome == SUCCESS && !given->json && !given->quiet) {
            print_valid(given, given->files[i], signer);
        }
        worst = worse(worst, outcome);
    }
    json_close(']');
    if (wrong_key) {
        tell_of_later_keys(ring);
    }
    return worst;
}

result run_verify(const options *given) {
    keyring ring;
    options rest = {0};
    result outcome = load_keyring(&ring, given) == SUCCESS && pass_over_signatures(&rest, given, 1) == SUCCESS
                         ? verify_all(&rest, &ring)
                         : TROUBLE;
    free(rest.files);
    keyring_clear(&ring);
    return outcome;
}
