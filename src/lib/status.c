/* The library's version, and what its status codes mean. */
#include "../include/pqov.h"

const char *pqov_version(void) {
    return PQOV_VERSION;
}

const char *pqov_strerror(pqov_status status) {
    switch (status) {
    case PQOV_OK:
        return "success";
    case PQOV_ERR_SIGNATURE:
        return "the signature is not valid";
    case PQOV_ERR_NULL:
        return "a required pointer is NULL";
    case PQOV_ERR_LENGTH:
        return "a buffer has the wrong length for this algorithm";
    case PQOV_ERR_MEMORY:
        return "out of memory";
    case PQOV_ERR_RANDOM:
        return "the system gave no randomness";
    case PQOV_ERR_OVERLAP:
        return "an output overlaps a key or another output";
    case PQOV_ERR_FLAGS:
        return "unknown flag, or one that this scheme does not have: only UOV's verifiers can be compressed";
    case PQOV_ERR_CONVERSION:
        return "keys convert only within one parameter set of UOV, and a public key cannot be made compact";
    case PQOV_ERR_SECRET_KEY:
        return "the secret key is damaged";
    case PQOV_ERR_KEY_PAIR:
        return "the public key does not belong to the secret key";
    case PQOV_ERR_FAULT:
        return "the signature failed its own check: the signer's memory or the computation is faulty";
    case PQOV_ERR_TOKEN_LIMIT:
        return "a signer holds at most 1048576 tokens";
    case PQOV_ERR_UNSUPPORTED:
        return "this system cannot keep tokens from being used twice after a fork";
    }
    return "unknown status";
}
