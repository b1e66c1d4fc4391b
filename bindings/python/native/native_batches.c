/* Signing and verifying in batches. */
#include "native.h"

#include <string.h>

/* The bytes as they are now, in an object that cannot change. */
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

/* A tuple of the items. An iterator may write each over the one before, so that is copied first. */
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
    PyObject *items = list != NULL && !PyErr_Occurred() ? PyList_AsTuple(list) : NULL;
    Py_XDECREF(list);
    Py_XDECREF(iterator);
    return items;
}

/* Messages or signatures, held in place so that they can be read without the GIL. */
typedef struct {
    size_t count;
    Py_buffer *buffers;
    const uint8_t **starts;
    size_t *lens;
} batch;

static void release(batch *held) {
    while (held->count > 0) {
        PyBuffer_Release(&held->buffers[--held->count]);
    }
    PyMem_Free(held->buffers);
    PyMem_Free(held->starts);
    PyMem_Free(held->lens);
}

/* Fills a batch that is all zero, or sets an exception and returns 0. The caller releases it in any case. */
static int hold(batch *out, PyObject *iterable, const char *noun) {
    /* A single message is iterable too: an empty one would pass for no messages, and an mmap for many. */
    if (PyObject_CheckBuffer(iterable) || PyUnicode_Check(iterable)) {
        PyErr_Format(PyExc_TypeError, "an iterable of %ss is required, not a single %s", noun, noun);
        return 0;
    }
    PyObject *items = collect(iterable);
    if (items == NULL) {
        return 0;
    }
    size_t count = (size_t)PyTuple_Size(items);
    out->buffers = PyMem_Calloc(count, sizeof *out->buffers);
    out->starts = PyMem_Calloc(count, sizeof *out->starts);
    out->lens = PyMem_Calloc(count, sizeof *out->lens);
    int sound = out->buffers != NULL && out->starts != NULL && out->lens != NULL;
    if (!sound) {
        PyErr_NoMemory();
    }
    for (size_t i = 0; sound && i < count; i++) {
        Py_buffer *buffer = &out->buffers[i];
        sound = PyObject_GetBuffer(PyTuple_GetItem(items, (Py_ssize_t)i), buffer, PyBUF_SIMPLE) == 0;
        if (sound) {
            out->starts[i] = buffer->buf;
            out->lens[i] = (size_t)buffer->len;
            out->count++;
        }
    }
    Py_DECREF(items);
    return sound;
}

static PyObject *sign_batch(native_key *key, const batch *msgs) {
    size_t count = msgs->count, sig_len = pqov_signature_bytes(key->raw.alg);
    if (count == 0) {
        return PyList_New(0);
    }
    uint8_t *sigs = PyMem_Calloc(count, sig_len);
    pqov_status status = sigs == NULL ? PQOV_ERR_MEMORY : native_prepare_signer(key);
    if (status == PQOV_OK) {
        pqov_signer *signer = key->signer;
        WITHOUT_GIL(
            status = pqov_signer_sign_many(signer, sigs, count * sig_len, msgs->starts, msgs->lens, count));
    }
    PyObject *list = status == PQOV_OK ? PyList_New((Py_ssize_t)count) : native_raise(status);
    for (size_t i = 0; list != NULL && i < count; i++) {
        PyObject *sig = PyBytes_FromStringAndSize((const char *)sigs + i * sig_len, (Py_ssize_t)sig_len);
        if (sig == NULL || PyList_SetItem(list, (Py_ssize_t)i, sig) != 0) {
            Py_CLEAR(list);
        }
    }
    PyMem_Free(sigs);
    return list;
}

static PyObject *sign_many(PyObject *Py_UNUSED(module), PyObject *args) {
    native_key *key = NULL;
    PyObject *messages = NULL;
    if (!PyArg_ParseTuple(args, "O&O", native_to_key, &key, &messages)) {
        return NULL;
    }
    batch msgs = {0};
    PyObject *signatures = hold(&msgs, messages, "message") ? sign_batch(key, &msgs) : NULL;
    release(&msgs);
    return signatures;
}

/* A signature of the wrong length keeps its place as zeros, and is invalid whatever becomes of those. */
static pqov_status judge(const pqov_verifier *verifier, uint8_t *valid, uint8_t *joined, size_t sig_len,
                         const batch *sigs, const batch *msgs) {
    size_t count = sigs->count;
    for (size_t i = 0; i < count; i++) {
        if (sigs->lens[i] == sig_len) {
            memcpy(joined + i * sig_len, sigs->starts[i], sig_len);
        }
    }
    pqov_status status =
        pqov_verifier_verify_many(verifier, valid, joined, count * sig_len, msgs->starts, msgs->lens, count);
    for (size_t i = 0; i < count; i++) {
        valid[i] &= sigs->lens[i] == sig_len;
    }
    return status == PQOV_ERR_SIGNATURE ? PQOV_OK : status;
}

static PyObject *verify_batch(native_key *key, const batch *sigs, const batch *msgs) {
    size_t count = sigs->count, sig_len = pqov_signature_bytes(key->raw.alg);
    if (count != msgs->count) {
        return PyErr_Format(PyExc_ValueError, "the counts of signatures and messages differ: %zu and %zu",
                            count, msgs->count);
    }
    uint8_t *joined = PyMem_Calloc(count, sig_len), *valid = PyMem_Calloc(count, 1);
    pqov_status status = joined == NULL || valid == NULL ? PQOV_ERR_MEMORY : native_prepare_verifier(key, 0);
    if (status == PQOV_OK) {
        const pqov_verifier *verifier = key->verifier;
        WITHOUT_GIL(status = judge(verifier, valid, joined, sig_len, sigs, msgs));
    }
    PyObject *result = status == PQOV_OK ? PyBytes_FromStringAndSize((const char *)valid, (Py_ssize_t)count)
                                         : native_raise(status);
    PyMem_Free(joined);
    PyMem_Free(valid);
    return result;
}

/* Gives a byte for each signature: 1 if it is valid, and 0 if not. */
static PyObject *verdicts(PyObject *Py_UNUSED(module), PyObject *args) {
    native_key *key = NULL;
    PyObject *signatures = NULL, *messages = NULL;
    if (!PyArg_ParseTuple(args, "O&OO", native_to_key, &key, &signatures, &messages)) {
        return NULL;
    }
    batch sigs = {0}, msgs = {0};
    PyObject *result = hold(&sigs, signatures, "signature") && hold(&msgs, messages, "message")
                           ? verify_batch(key, &sigs, &msgs)
                           : NULL;
    release(&sigs);
    release(&msgs);
    return result;
}

PyMethodDef native_batch_functions[] = {
    {"sign_many", sign_many, METH_VARARGS, NULL},
    {"verdicts", verdicts, METH_VARARGS, NULL},
    {0},
};
