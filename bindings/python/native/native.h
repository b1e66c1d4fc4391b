/* What the files of the extension module pqov._native share. pqov/_native.pyi lists its functions.
 *
 * Keys and streams are capsules, so no secret is ever in a Python object unless it is exported. The GIL is
 * released around all work, and guards the fields of a native_key that change. */
#ifndef NATIVE_H
#define NATIVE_H

/* 3.11 is the first stable ABI with the buffer protocol. */
#define Py_LIMITED_API 0x030b0000
#define PY_SSIZE_T_CLEAN
#include <Python.h>

/* After Python.h, which must come before any system header. */
#include "keyfile.h"

/* Runs a statement that touches no Python object. */
#define WITHOUT_GIL(statement)                                                                               \
    do {                                                                                                     \
        PyThreadState *thread = PyEval_SaveThread();                                                         \
        statement;                                                                                           \
        PyEval_RestoreThread(thread);                                                                        \
    } while (0)

typedef struct {
    keyfile_key raw; /* never changes */
    /* Each is set once. Every signature comes from the signer, which checks it. A verifier pays only if the
     * key is used again, and so is made at the second verification, or on request. */
    int used;
    pqov_signer *signer;
    pqov_verifier *verifier;
} native_key;

/* Converters for PyArg_ParseTuple's "O&", to a const pqov_alg * and to a native_key *. */
int native_to_alg(PyObject *name, void *out);
int native_to_key(PyObject *capsule, void *out);

/* Sets the exception for a failure, and returns NULL. */
PyObject *native_raise(pqov_status status);

/* Give the key its signer or its verifier, unless it has one. They release the GIL meanwhile. */
pqov_status native_prepare_signer(native_key *key);
pqov_status native_prepare_verifier(native_key *key, unsigned flags);

/* Adds the class Verifying. Gives 0, or -1 with an exception. */
int native_add_verifying(PyObject *module);

extern PyMethodDef native_key_functions[], native_signature_functions[], native_batch_functions[];

#endif
