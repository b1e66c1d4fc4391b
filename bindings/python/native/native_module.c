/* The extension module itself, with the library's algorithms and errors. */
#include "native.h"
#include "whole_files.h"

#include <string.h>

PyObject *native_raise(pqov_status status) {
    PyObject *type = status == PQOV_ERR_MEMORY                                         ? PyExc_MemoryError
                     : status == PQOV_ERR_TOKEN_LIMIT || status == PQOV_ERR_CONVERSION ? PyExc_ValueError
                     : status == PQOV_ERR_RANDOM || status == PQOV_ERR_UNSUPPORTED     ? PyExc_OSError
                                                                                       : PyExc_RuntimeError;
    PyErr_SetString(type, pqov_strerror(status));
    return NULL;
}

int native_to_alg(PyObject *name, void *out) {
    if (!PyUnicode_Check(name)) {
        /* Without its value: with the arguments swapped, that is a secret. */
        PyErr_SetString(PyExc_TypeError, "the algorithm must be a str, such as 'uov-Is-pkc-skc'");
        return 0;
    }
    Py_ssize_t len = 0;
    const char *text = PyUnicode_AsUTF8AndSize(name, &len);
    if (text == NULL) {
        return 0;
    }
    int has_nul = strlen(text) != (size_t)len;
    const pqov_alg *alg = has_nul ? NULL : keyfile_alg_by_name(text);
    keyfile_context context = {0};
    if (alg == NULL && !has_nul && keyfile_explain_name(&context, text)) {
        PyErr_Format(PyExc_ValueError, "unknown algorithm %.60R: it %s", name, context.reason);
        return 0;
    }
    if (alg == NULL) {
        PyErr_Format(PyExc_ValueError,
                     "unknown algorithm %.60R: pqov.algorithms() lists the names of UOV, and "
                     "pqov.algorithms(None) all",
                     name);
        return 0;
    }
    *(const pqov_alg **)out = alg;
    return 1;
}

static PyObject *algorithms(PyObject *Py_UNUSED(module), PyObject *args) {
    const char *scheme = NULL;
    if (!PyArg_ParseTuple(args, "z", &scheme)) {
        return NULL;
    }
    size_t count = 0;
    while (pqov_alg_of_scheme(scheme, count) != NULL) {
        count++;
    }
    PyObject *names = PyTuple_New((Py_ssize_t)count);
    for (size_t i = 0; names != NULL && i < count; i++) {
        PyObject *name = PyUnicode_FromString(pqov_alg_name(pqov_alg_of_scheme(scheme, i)));
        if (name == NULL || PyTuple_SetItem(names, (Py_ssize_t)i, name) != 0) {
            Py_CLEAR(names);
        }
    }
    return names;
}

/* An algorithm's standing, and its caveat or None. */
static PyObject *standing(PyObject *Py_UNUSED(module), PyObject *name) {
    const pqov_alg *alg = NULL;
    return native_to_alg(name, &alg) ? Py_BuildValue("sz", pqov_alg_standing(alg), keyfile_caveat(alg))
                                     : NULL;
}

static PyObject *seed_bytes(PyObject *Py_UNUSED(module), PyObject *name) {
    const pqov_alg *alg = NULL;
    return native_to_alg(name, &alg) ? PyLong_FromSize_t(pqov_seed_bytes(alg)) : NULL;
}

static PyObject *backend(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(none)) {
    return PyUnicode_FromString(pqov_backend());
}

/* The pqov command's main, which the build renames. */
int pqov_command(int argc, char **argv);

/* Takes bytes. Once in a process, since the command keeps state, and changes limits and signals. */
static PyObject *command(PyObject *Py_UNUSED(module), PyObject *args) {
    Py_ssize_t argc = PyTuple_Size(args), taken = 0;
    char **argv = PyMem_Calloc((size_t)argc + 1, sizeof *argv);
    if (argv == NULL) {
        return PyErr_NoMemory();
    }
    while (taken < argc && PyBytes_AsStringAndSize(PyTuple_GetItem(args, taken), &argv[taken], NULL) == 0) {
        taken++;
    }
    PyObject *status = taken == argc ? PyLong_FromLong(pqov_command((int)argc, argv)) : NULL;
    PyMem_Free(argv);
    return status;
}

/* Gives an errno, or 0. */
static PyObject *write_file(PyObject *Py_UNUSED(module), PyObject *args) {
    whole_file file = {0};
    Py_buffer data;
    int replace = 0;
    if (!PyArg_ParseTuple(args, "yy*pp", &file.path, &data, &file.secret, &replace)) {
        return NULL;
    }
    file.data = data.buf;
    file.len = (size_t)data.len;
    PyThreadState *thread = PyEval_SaveThread();
    const int error = write_together(&file, 1, replace);
    PyEval_RestoreThread(thread);
    PyBuffer_Release(&data);
    return PyLong_FromLong(error);
}

static PyMethodDef functions[] = {
    {"write_file", write_file, METH_VARARGS, NULL},
    {"algorithms", algorithms, METH_VARARGS, NULL},
    {"standing", standing, METH_O, NULL},
    {"command", command, METH_VARARGS, NULL},
    {"backend", backend, METH_NOARGS, NULL},
    {"seed_bytes", seed_bytes, METH_O, NULL},
    {0},
};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "pqov._native", .m_methods = functions};

PyMODINIT_FUNC PyInit__native(void) { /* NOLINT(bugprone-reserved-identifier): Python picks the name */
    /* This reads PQOV_BACKEND now, while the GIL keeps other threads from changing the environment. */
    (void)pqov_backend();
    PyObject *module = PyModule_Create(&definition);
    if (module != NULL &&
        (PyModule_AddFunctions(module, native_key_functions) != 0 ||
         PyModule_AddFunctions(module, native_signature_functions) != 0 ||
         PyModule_AddFunctions(module, native_batch_functions) != 0 || native_add_verifying(module) != 0 ||
         PyModule_AddStringConstant(module, "VERSION", pqov_version()) != 0 ||
         PyModule_AddStringConstant(module, "SCHEMES", KEYFILE_SCHEME_NAMES) != 0 ||
         PyModule_AddIntConstant(module, "MAX_KEY_BYTES", KEYFILE_MAX_KEY_BYTES) != 0 ||
         PyModule_AddIntConstant(module, "PEM", KEYFILE_PEM) != 0 ||
         PyModule_AddIntConstant(module, "DER", KEYFILE_DER) != 0 ||
         PyModule_AddIntConstant(module, "RAW", KEYFILE_RAW) != 0)) {
        Py_CLEAR(module);
    }
    return module;
}
