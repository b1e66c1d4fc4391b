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

/* Must convert the last argument, since nothing would release the bytes if a later one failed. */
static int to_message(PyObject *object, void *out) {
    message *m = out;
    return PyCapsule_IsValid(object, capsule_name) ? to_stream(object, &m->stream)
                                                   : PyObject_GetBuffer(object, &m->bytes, PyBUF_SIMPLE) == 0;
}

/* Threads that race to expand a key each do so, and the first one back keeps its result. */

static pqov_status prepare_signer(native_key *key) {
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

static pqov_status prepare_verifier(native_key *key, unsigned flags) {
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

static PyObject *sign(PyObject *Py_UNUSED(module), PyObject *args) {
    native_key *key = NULL;
    message m = {0};
    if (!PyArg_ParseTuple(args, "O&O&", native_to_key, &key, to_message, &m)) {
        return NULL;
    }
    size_t sig_len = pqov_signature_bytes(key->raw.alg);
    PyObject *signature = PyBytes_FromStringAndSize(NULL, (Py_ssize_t)sig_len);
    pqov_status status = signature == NULL ? PQOV_ERR_MEMORY : prepare_signer(key);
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

/* The signatures of count buffers, as a list. */
static PyObject *sign_buffers(native_key *key, const Py_buffer *buffers, size_t count) {
    size_t sig_len = pqov_signature_bytes(key->raw.alg);
    const uint8_t **msgs = PyMem_Calloc(count, sizeof *msgs);
    size_t *lens = PyMem_Calloc(count, sizeof *lens);
    uint8_t *sigs = PyMem_Calloc(count, sig_len);
    pqov_status status = msgs == NULL || lens == NULL || sigs == NULL ? PQOV_ERR_MEMORY : prepare_signer(key);
    if (status == PQOV_OK) {
        for (size_t i = 0; i < count; i++) {
            msgs[i] = buffers[i].buf;
            lens[i] = (size_t)buffers[i].len;
        }
        pqov_signer *signer = key->signer;
        WITHOUT_GIL(status = pqov_signer_sign_many(signer, sigs, count * sig_len, msgs, lens, count));
    }
    PyObject *list = status == PQOV_OK ? PyList_New((Py_ssize_t)count) : native_raise(status);
    for (size_t i = 0; list != NULL && i < count; i++) {
        PyObject *sig = PyBytes_FromStringAndSize((const char *)sigs + i * sig_len, (Py_ssize_t)sig_len);
        if (sig == NULL || PyList_SetItem(list, (Py_ssize_t)i, sig) != 0) {
            Py_CLEAR(list);
        }
    }
    PyMem_Free(msgs);
    PyMem_Free(lens);
    PyMem_Free(sigs);
    return list;
}

static PyObject *sign_tuple(native_key *key, PyObject *messages) {
    Py_ssize_t count = PyTuple_Size(messages), held = 0;
    if (count == 0) {
        return PyList_New(0);
    }
    Py_buffer *buffers = PyMem_Calloc((size_t)count, sizeof *buffers);
    if (buffers == NULL) {
        return PyErr_NoMemory();
    }
    while (held < count &&
           PyObject_GetBuffer(PyTuple_GetItem(messages, held), &buffers[held], PyBUF_SIMPLE) == 0) {
        held++;
    }
    PyObject *signatures = held == count ? sign_buffers(key, buffers, (size_t)count) : NULL;
    while (held > 0) {
        PyBuffer_Release(&buffers[--held]);
    }
    PyMem_Free(buffers);
    return signatures;
}

/* The message as it is now, in an object that cannot change. */
static PyObject *frozen(PyObject *object) {
    if (PyBytes_CheckExact(object)) {
        return Py_NewRef(object);
    }
    Py_buffer view;
    if (PyObject_GetBuffer(object, &view, PyBUF_SIMPLE) != 0) {
        return NULL;
    }
    PyObject *copy = PyBytes_FromStringAndSize(view.buf, view.len);
    PyBuffer_Release(&view);
    return copy;
}

/* A tuple of the messages. An iterator may write each over the one before, so that is copied first. */
static PyObject *collect(PyObject *iterable) {
    if (PyList_CheckExact(iterable) || PyTuple_CheckExact(iterable)) {
        return PySequence_Tuple(iterable);
    }
    PyObject *iterator = PyObject_GetIter(iterable), *item = NULL;
    PyObject *list = iterator != NULL ? PyList_New(0) : NULL;
    while (list != NULL && (item = PyIter_Next(iterator)) != NULL) {
        PyObject *copy = frozen(item);
        if (copy == NULL || PyList_Append(list, copy) != 0) {
            Py_CLEAR(list);
        }
        Py_XDECREF(copy);
        Py_DECREF(item);
    }
    PyObject *messages = list != NULL && !PyErr_Occurred() ? PyList_AsTuple(list) : NULL;
    Py_XDECREF(list);
    Py_XDECREF(iterator);
    return messages;
}

static PyObject *sign_many(PyObject *Py_UNUSED(module), PyObject *args) {
    native_key *key = NULL;
    PyObject *iterable = NULL;
    if (!PyArg_ParseTuple(args, "O&O", native_to_key, &key, &iterable)) {
        return NULL;
    }
    /* A single message is iterable too: an empty one would pass for no messages, and an mmap for many. */
    if (PyObject_CheckBuffer(iterable) || PyUnicode_Check(iterable)) {
        return PyErr_Format(PyExc_TypeError, "an iterable of messages is required, not a single message");
    }
    PyObject *messages = collect(iterable);
    PyObject *signatures = messages != NULL ? sign_tuple(key, messages) : NULL;
    Py_XDECREF(messages);
    return signatures;
}

/* For a key that has not been used yet. */
static PyObject *compress(PyObject *Py_UNUSED(module), PyObject *capsule) {
    native_key *key = NULL;
    if (!native_to_key(capsule, &key)) {
        return NULL;
    }
    pqov_status status = prepare_verifier(key, PQOV_VERIFIER_COMPRESS);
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
static PyObject *objection(PyObject *Py_UNUSED(module), PyObject *args) {
    native_key *key = NULL;
    Py_buffer sig;
    message m = {0};
    if (!PyArg_ParseTuple(args, "O&y*O&", native_to_key, &key, &sig, to_message, &m)) {
        return NULL;
    }
    Py_ssize_t sig_len = sig.len;
    int fits = (size_t)sig_len == pqov_signature_bytes(key->raw.alg);
    pqov_status status = !fits ? PQOV_ERR_LENGTH : key->used ? prepare_verifier(key, 0) : PQOV_OK;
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
    pqov_status status = prepare_signer(key);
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
    {"sign", sign, METH_VARARGS, NULL},
    {"sign_many", sign_many, METH_VARARGS, NULL},
    {"compress", compress, METH_O, NULL},
    {"objection", objection, METH_VARARGS, NULL},
    {"precompute", precompute, METH_VARARGS, NULL},
    {"tokens_left", tokens_left, METH_O, NULL},
    {0},
};
