/* Making, reading and writing keys, through the key-file module. */
#include "native.h"

#include <openssl/crypto.h>
#include <string.h>

static const char capsule_name[] = "pqov.key";

int native_to_key(PyObject *capsule, void *out) {
    native_key *key = PyCapsule_GetPointer(capsule, capsule_name);
    *(native_key **)out = key;
    return key != NULL;
}

static void free_key(PyObject *capsule) {
    native_key *key = PyCapsule_GetPointer(capsule, capsule_name);
    pqov_signer_free(key->signer);
    pqov_verifier_free(key->verifier);
    keyfile_key_clear(&key->raw);
    PyMem_Free(key);
}

/* A missing password is a TypeError in the cryptography package too. */
static PyObject *raise_reason(keyfile_status status, const keyfile_context *context) {
    PyObject *type = status == KEYFILE_FAILED             ? PyExc_OSError
                     : status == KEYFILE_NEEDS_PASSPHRASE ? PyExc_TypeError
                                                          : PyExc_ValueError;
    PyErr_SetString(type, context->reason);
    return NULL;
}

/* Takes over the outcome of a key-file function. */
static PyObject *to_capsule(keyfile_status status, const keyfile_context *context, keyfile_key *raw) {
    if (status != KEYFILE_OK) {
        return raise_reason(status, context);
    }
    native_key *key = PyMem_Malloc(sizeof *key);
    PyObject *capsule = key == NULL ? PyErr_NoMemory() : PyCapsule_New(key, capsule_name, free_key);
    if (key != NULL && capsule != NULL) {
        *key = (native_key){.raw = *raw};
    } else {
        keyfile_key_clear(raw);
        PyMem_Free(key);
    }
    return capsule;
}

/* Likewise. make gives a bytes or a bytearray. */
static PyObject *to_bytes(keyfile_status status, const keyfile_context *context, keyfile_bytes *made,
                          PyObject *(*make)(const char *, Py_ssize_t)) {
    if (status != KEYFILE_OK) {
        return raise_reason(status, context);
    }
    PyObject *bytes = make((const char *)made->data, (Py_ssize_t)made->len);
    keyfile_bytes_clear(made);
    return bytes;
}

static int has_length(const Py_buffer *given, size_t len, const pqov_alg *alg, const char *what) {
    if ((size_t)given->len != len) {
        PyErr_Format(PyExc_ValueError, "a %s %s has %zu bytes, not %zd", pqov_alg_name(alg), what, len,
                     given->len);
    }
    return (size_t)given->len == len;
}

static PyObject *generate(PyObject *Py_UNUSED(module), PyObject *args) {
    const pqov_alg *alg = NULL;
    Py_buffer seed = {0};
    if (!PyArg_ParseTuple(args, "O&|y*", native_to_alg, &alg, &seed)) {
        return NULL;
    }
    PyObject *capsule = NULL;
    if (PyTuple_Size(args) == 1 || has_length(&seed, pqov_seed_bytes(alg), alg, "seed")) {
        keyfile_context context = {0};
        keyfile_key raw;
        keyfile_status status;
        WITHOUT_GIL(status = keyfile_generate(&context, &raw, alg, seed.buf));
        capsule = to_capsule(status, &context, &raw);
    }
    PyBuffer_Release(&seed);
    return capsule;
}

static PyObject *copy_raw(const pqov_alg *alg, const uint8_t *bytes, size_t len, keyfile_form form) {
    keyfile_context context = {0};
    keyfile_key raw;
    keyfile_status status;
    WITHOUT_GIL(status = keyfile_from_raw(&context, &raw, alg, bytes, len));
    raw.form = form;
    return to_capsule(status, &context, &raw);
}

static PyObject *from_raw(PyObject *Py_UNUSED(module), PyObject *args) {
    const pqov_alg *alg = NULL;
    Py_buffer data;
    int secret = 0;
    if (!PyArg_ParseTuple(args, "O&y*p", native_to_alg, &alg, &data, &secret)) {
        return NULL;
    }
    int fits = secret ? has_length(&data, pqov_secret_key_bytes(alg), alg, "secret key")
                      : has_length(&data, pqov_public_key_bytes(alg), alg, "public key");
    PyObject *capsule = fits ? copy_raw(alg, data.buf, (size_t)data.len, KEYFILE_DEFAULT_FORM) : NULL;
    PyBuffer_Release(&data);
    return capsule;
}

static PyObject *public_part(PyObject *Py_UNUSED(module), PyObject *capsule) {
    native_key *key = NULL;
    if (!native_to_key(capsule, &key)) {
        return NULL;
    }
    return copy_raw(key->raw.alg, key->raw.pk, pqov_public_key_bytes(key->raw.alg), key->raw.form);
}

static PyObject *algorithm(PyObject *Py_UNUSED(module), PyObject *capsule) {
    native_key *key = NULL;
    return native_to_key(capsule, &key) ? PyUnicode_FromString(pqov_alg_name(key->raw.alg)) : NULL;
}

static PyObject *same_public_key(PyObject *Py_UNUSED(module), PyObject *args) {
    native_key *a = NULL, *b = NULL;
    if (!PyArg_ParseTuple(args, "O&O&", native_to_key, &a, native_to_key, &b)) {
        return NULL;
    }
    return PyBool_FromLong(a->raw.alg == b->raw.alg &&
                           memcmp(a->raw.pk, b->raw.pk, pqov_public_key_bytes(a->raw.alg)) == 0);
}

static PyObject *fingerprint(PyObject *Py_UNUSED(module), PyObject *capsule) {
    native_key *key = NULL;
    if (!native_to_key(capsule, &key)) {
        return NULL;
    }
    uint8_t out[PQOV_FINGERPRINT_BYTES];
    pqov_status status;
    WITHOUT_GIL(status = pqov_fingerprint(key->raw.alg, out, sizeof out, key->raw.pk,
                                          pqov_public_key_bytes(key->raw.alg)));
    return status == PQOV_OK ? PyBytes_FromStringAndSize((const char *)out, sizeof out)
                             : native_raise(status);
}

static PyObject *convert_raw(const keyfile_key *from, const pqov_alg *to) {
    size_t len = from->sk != NULL ? pqov_secret_key_bytes(to) : pqov_public_key_bytes(to);
    keyfile_bytes out = {OPENSSL_malloc(len), len};
    if (out.data == NULL) {
        return PyErr_NoMemory();
    }
    pqov_status status;
    WITHOUT_GIL(status = from->sk != NULL ? pqov_convert_secret_key(to, out.data, len, from->alg, from->sk,
                                                                    pqov_secret_key_bytes(from->alg))
                                          : pqov_convert_public_key(to, out.data, len, from->alg, from->pk,
                                                                    pqov_public_key_bytes(from->alg)));
    PyObject *capsule = status == PQOV_OK ? copy_raw(to, out.data, len, from->form) : native_raise(status);
    keyfile_bytes_clear(&out);
    return capsule;
}

static PyObject *convert(PyObject *Py_UNUSED(module), PyObject *args) {
    native_key *key = NULL;
    const char *variant = NULL;
    if (!PyArg_ParseTuple(args, "O&s", native_to_key, &key, &variant)) {
        return NULL;
    }
    const pqov_alg *from = key->raw.alg;
    char name[64];
    int len =
        snprintf(name, sizeof name, "%.*s-%s", keyfile_set_name_length(from), pqov_alg_name(from), variant);
    const pqov_alg *to = len < (int)sizeof name ? pqov_alg_by_name(name) : NULL;
    return to != NULL ? convert_raw(&key->raw, to)
                      : PyErr_Format(PyExc_ValueError, "unknown variant %.60R: %s's are %s",
                                     PyTuple_GetItem(args, 1), keyfile_identity_of(from)->scheme,
                                     keyfile_identity_of(from)->variants);
}

/* None unless the key was read in another form than dump writes. */
static PyObject *form_change(PyObject *Py_UNUSED(module), PyObject *capsule) {
    native_key *key = NULL;
    if (!native_to_key(capsule, &key)) {
        return NULL;
    }
    keyfile_form form = key->raw.form;
    if (form == KEYFILE_DEFAULT_FORM || form == keyfile_default_form(key->raw.alg)) {
        /* Not Py_RETURN_NONE, which from 3.12's headers on takes no reference, even for 3.11's ABI. */
        return Py_NewRef(Py_None);
    }
    return PyUnicode_FromFormat("%s to %s", keyfile_form_name(form),
                                keyfile_form_name(keyfile_default_form(key->raw.alg)));
}

/* The converter for a password, to a Py_buffer that None leaves empty. */
static int to_password(PyObject *password, void *out) {
    Py_buffer *view = out;
    if (password == Py_None) {
        return 1;
    }
    if (PyObject_GetBuffer(password, view, PyBUF_SIMPLE) != 0) {
        return 0;
    }
    if (view->len == 0) {
        PyBuffer_Release(view);
        PyErr_SetString(PyExc_ValueError, "the password is empty: give None for no encryption");
        return 0;
    }
    return 1;
}

static int to_optional_alg(PyObject *name, void *out) {
    return name == Py_None || native_to_alg(name, out);
}

static PyObject *load(PyObject *Py_UNUSED(module), PyObject *args) {
    const pqov_alg *alg = NULL;
    Py_buffer data, password = {0};
    int secret = 0;
    /* The password is last, since nothing would release it if a later argument failed. */
    if (!PyArg_ParseTuple(args, "O&y*pO&", to_optional_alg, &alg, &data, &secret, to_password, &password)) {
        return NULL;
    }
    keyfile_context context = {
        .alg = alg, .passphrase = password.buf, .passphrase_len = (size_t)password.len};
    keyfile_kind kind = secret ? KEYFILE_SECRET : KEYFILE_PUBLIC;
    keyfile_key raw;
    keyfile_status status;
    WITHOUT_GIL(status = keyfile_read(&context, &raw, kind, data.buf, (size_t)data.len));
    PyBuffer_Release(&data);
    PyBuffer_Release(&password);
    if (status == KEYFILE_OK && context.passphrase != NULL && !raw.encrypted) {
        keyfile_key_clear(&raw);
        PyErr_SetString(PyExc_TypeError, "a password was given, but the key is not encrypted");
        return NULL;
    }
    /* Level 2 is the caller of load_secret_key. The warning may be set to raise. */
    if (keyfile_warn_of_text_seed(&context, &raw) &&
        PyErr_WarnEx(PyExc_UserWarning, context.reason, 2) != 0) {
        keyfile_key_clear(&raw);
        return NULL;
    }
    return to_capsule(status, &context, &raw);
}

/* Gives a bytearray, which the caller can wipe. */
static PyObject *dump(PyObject *Py_UNUSED(module), PyObject *args) {
    native_key *key = NULL;
    int encoding = 0, seed_only = 0;
    Py_buffer password = {0};
    if (!PyArg_ParseTuple(args, "O&ipO&", native_to_key, &key, &encoding, &seed_only, to_password,
                          &password)) {
        return NULL;
    }
    keyfile_context context = {
        .passphrase = password.buf, .passphrase_len = (size_t)password.len, .seed_only = seed_only};
    keyfile_bytes file;
    keyfile_status status;
    WITHOUT_GIL(status = keyfile_write(&context, &file, &key->raw, KEYFILE_EITHER, (keyfile_encoding)encoding,
                                       KEYFILE_DEFAULT_FORM));
    PyBuffer_Release(&password);
    return to_bytes(status, &context, &file, PyByteArray_FromStringAndSize);
}

static PyObject *load_signature(PyObject *Py_UNUSED(module), PyObject *args) {
    native_key *key = NULL;
    Py_buffer data;
    if (!PyArg_ParseTuple(args, "O&y*", native_to_key, &key, &data)) {
        return NULL;
    }
    keyfile_context context = {0};
    keyfile_bytes signature;
    keyfile_status status =
        keyfile_read_signature(&context, &signature, &key->raw, data.buf, (size_t)data.len);
    PyBuffer_Release(&data);
    return to_bytes(status, &context, &signature, PyBytes_FromStringAndSize);
}

PyMethodDef native_key_functions[] = {
    {"generate", generate, METH_VARARGS, NULL},
    {"from_raw", from_raw, METH_VARARGS, NULL},
    {"public_part", public_part, METH_O, NULL},
    {"algorithm", algorithm, METH_O, NULL},
    {"same_public_key", same_public_key, METH_VARARGS, NULL},
    {"fingerprint", fingerprint, METH_O, NULL},
    {"convert", convert, METH_VARARGS, NULL},
    {"load_signature", load_signature, METH_VARARGS, NULL},
    {"form_change", form_change, METH_O, NULL},
    {"load", load, METH_VARARGS, NULL},
    {"dump", dump, METH_VARARGS, NULL},
    {0},
};
