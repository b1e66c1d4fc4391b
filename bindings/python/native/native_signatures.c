/* Streams, signing, verifying and precomputing. */
#include "native.h"

static const char capsule_name[] = "pqov.stream";

static int to_stream(PyObject *capsule, void *out) {
    pqov_stream *stream = PyCapsule_GetPointer(capsule, capsule_name);
    *(pqov_stream **)out = stream;
    return stream != NULL;
}

static void free_stream(PyObject *capsule) {
    pqov_stream_free(PyCapsule_GetPointer(capsule, capsule_name));
}

static PyObject *none_or_raise(pqov_status status) {
    return status == PQOV_OK ? Py_NewRef(Py_None) : native_raise(status);
}

static PyObject *stream_new(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(none)) {
    pqov_stream *stream = NULL;
    pqov_status status = pqov_stream_init(&stream);
    PyObject *capsule =
        status == PQOV_OK ? PyCapsule_New(stream, capsule_name, free_stream) : native_raise(status);
    if (capsule == NULL) {
        pqov_stream_free(stream);
    }
    return capsule;
}

static PyObject *stream_update(PyObject *Py_UNUSED(module), PyObject *args) {
    pqov_stream *stream = NULL;
    Py_buffer piece;
    if (!PyArg_ParseTuple(args, "O&y*", to_stream, &stream, &piece)) {
        return NULL;
    }
    pqov_status status;
    WITHOUT_GIL(status = pqov_stream_update(stream, piece.buf, (size_t)piece.len));
    Py_ssize_t len = piece.len;
    PyBuffer_Release(&piece);
    return status == PQOV_OK ? PyLong_FromSsize_t(len) : native_raise(status);
}

/* A message is a stream, or else bytes that the caller releases. */
typedef struct {
    pqov_stream *stream;
    Py_buffer bytes;
} message;

static int to_message(PyObject *object, message *m) {
    return PyCapsule_IsValid(object, capsule_name) ? to_stream(object, &m->stream)
                                                   : PyObject_GetBuffer(object, &m->bytes, PyBUF_SIMPLE) == 0;
}

/* Threads that race to expand a key each do so, and the first one back keeps its result. */

pqov_status native_prepare_signer(native_key *key) {
    if (key->signer != NULL) {
        return PQOV_OK;
    }
    const pqov_alg *alg = key->raw.alg;
    pqov_signer *signer = NULL;
    pqov_status status;
    WITHOUT_GIL(status = pqov_signer_new(&signer, alg, key->raw.sk, pqov_secret_key_bytes(alg), 0));
    if (key->signer == NULL) {
        key->signer = signer;
    } else {
        pqov_signer_free(signer);
    }
    return status;
}

pqov_status native_prepare_verifier(native_key *key, unsigned flags) {
    if (key->verifier != NULL) {
        return PQOV_OK;
    }
    const pqov_alg *alg = key->raw.alg;
    pqov_verifier *verifier = NULL;
    pqov_status status;
    WITHOUT_GIL(status = pqov_verifier_new(&verifier, alg, key->raw.pk, pqov_public_key_bytes(alg), flags));
    if (key->verifier == NULL) {
        key->verifier = verifier;
    } else {
        pqov_verifier_free(verifier);
    }
    return status;
}

static pqov_status sign_with(pqov_signer *signer, uint8_t *sig, size_t sig_len, const message *m) {
    return m->stream != NULL ? pqov_signer_sign_final(signer, sig, sig_len, m->stream)
                             : pqov_signer_sign(signer, sig, sig_len, m->bytes.buf, (size_t)m->bytes.len);
}

static pqov_status verify_with(const keyfile_key *raw, const pqov_verifier *verifier, const uint8_t *sig,
                               size_t sig_len, const message *m) {
    size_t pk_len = pqov_public_key_bytes(raw->alg), len = (size_t)m->bytes.len;
    if (verifier != NULL) {
        return m->stream != NULL ? pqov_verifier_verify_final(verifier, sig, sig_len, m->stream)
                                 : pqov_verifier_verify(verifier, sig, sig_len, m->bytes.buf, len);
    }
    return m->stream != NULL ? pqov_verify_final(raw->alg, sig, sig_len, m->stream, raw->pk, pk_len)
                             : pqov_verify(raw->alg, sig, sig_len, m->bytes.buf, len, raw->pk, pk_len);
}

/* sign and objection take their arguments as an array, since building and parsing a tuple would be much of
 * what Python adds to a call. */
static int has_count(Py_ssize_t given, Py_ssize_t wanted) {
    if (given != wanted) {
        PyErr_Format(PyExc_TypeError, "%zd arguments are required, not %zd", wanted, given);
    }
    return given == wanted;
}

static PyObject *sign(PyObject *Py_UNUSED(module), PyObject *const *args, Py_ssize_t count) {
    native_key *key = NULL;
    message m = {0};
    if (!has_count(count, 2) || !native_to_key(args[0], &key) || !to_message(args[1], &m)) {
        return NULL;
    }
    size_t sig_len = pqov_signature_bytes(key->raw.alg);
    PyObject *signature = PyBytes_FromStringAndSize(NULL, (Py_ssize_t)sig_len);
    pqov_status status = signature == NULL ? PQOV_ERR_MEMORY : native_prepare_signer(key);
    if (status == PQOV_OK) {
        pqov_signer *signer = key->signer;
        uint8_t *sig = (uint8_t *)PyBytes_AsString(signature);
        WITHOUT_GIL(status = sign_with(signer, sig, sig_len, &m));
    }
    PyBuffer_Release(&m.bytes);
    if (status != PQOV_OK) {
        Py_XDECREF(signature);
        return native_raise(status);
    }
    return signature;
}

/* For a key that has not been used yet. */
static PyObject *compress(PyObject *Py_UNUSED(module), PyObject *capsule) {
    native_key *key = NULL;
    if (!native_to_key(capsule, &key)) {
        return NULL;
    }
    pqov_status status = native_prepare_verifier(key, PQOV_VERIFIER_COMPRESS);
    return status == PQOV_ERR_FLAGS
               ? PyErr_Format(PyExc_ValueError, "a %s key cannot be compressed", pqov_alg_name(key->raw.alg))
               : none_or_raise(status);
}

static PyObject *describe_length(const pqov_alg *alg, Py_ssize_t len) {
    const pqov_alg *other = keyfile_other_round(alg);
    int fits_other = other != NULL && (size_t)len == pqov_signature_bytes(other);
    return PyUnicode_FromFormat(
        "a %s signature has %zu bytes, not %zd%s%s", pqov_alg_name(alg), pqov_signature_bytes(alg), len,
        fits_other ? ", which is the length for " : "", fits_other ? pqov_alg_name(other) : "");
}

/* Returns None for a valid signature, and otherwise what is wrong with it. */
static PyObject *objection(PyObject *Py_UNUSED(module), PyObject *const *args, Py_ssize_t count) {
    native_key *key = NULL;
    Py_buffer sig;
    message m = {0};
    if (!has_count(count, 3) || !native_to_key(args[0], &key) ||
        PyObject_GetBuffer(args[1], &sig, PyBUF_SIMPLE) != 0) {
        return NULL;
    }
    if (!to_message(args[2], &m)) {
        PyBuffer_Release(&sig);
        return NULL;
    }
    Py_ssize_t sig_len = sig.len;
    int fits = (size_t)sig_len == pqov_signature_bytes(key->raw.alg);
    pqov_status status = !fits ? PQOV_ERR_LENGTH : key->used ? native_prepare_verifier(key, 0) : PQOV_OK;
    if (status == PQOV_OK) {
        key->used = 1;
        const pqov_verifier *verifier = key->verifier;
        WITHOUT_GIL(status = verify_with(&key->raw, verifier, sig.buf, (size_t)sig_len, &m));
    }
    PyBuffer_Release(&sig);
    PyBuffer_Release(&m.bytes);
    if (!fits) {
        return describe_length(key->raw.alg, sig_len);
    }
    return status == PQOV_ERR_SIGNATURE ? PyUnicode_FromString(pqov_strerror(status)) : none_or_raise(status);
}

static PyObject *precompute(PyObject *Py_UNUSED(module), PyObject *args) {
    native_key *key = NULL;
    PyObject *number = NULL;
    if (!PyArg_ParseTuple(args, "O&O", native_to_key, &key, &number)) {
        return NULL;
    }
    /* This saturates, so that any count beyond the limit gets the same error. */
    Py_ssize_t count = PyNumber_AsSsize_t(number, NULL);
    if (count < 0) {
        return PyErr_Occurred() ? NULL : PyErr_Format(PyExc_ValueError, "the count is negative");
    }
    pqov_status status = native_prepare_signer(key);
    if (status == PQOV_OK) {
        pqov_signer *signer = key->signer;
        WITHOUT_GIL(status = pqov_signer_precompute(signer, (size_t)count));
    }
    return none_or_raise(status);
}

static PyObject *tokens_left(PyObject *Py_UNUSED(module), PyObject *capsule) {
    native_key *key = NULL;
    return native_to_key(capsule, &key) ? PyLong_FromSize_t(pqov_signer_tokens_left(key->signer)) : NULL;
}

PyMethodDef native_signature_functions[] = {
    {"stream_new", stream_new, METH_NOARGS, NULL},
    {"stream_update", stream_update, METH_VARARGS, NULL},
    {"sign", (PyCFunction)(void (*)(void))sign, METH_FASTCALL, NULL},
    {"compress", compress, METH_O, NULL},
    {"objection", (PyCFunction)(void (*)(void))objection, METH_FASTCALL, NULL},
    {"precompute", precompute, METH_VARARGS, NULL},
    {"tokens_left", tokens_left, METH_O, NULL},
    {0},
};
