/* The extension module itself, with the library's algorithms and errors. */
#include "native.h"

#include <string.h>

PyObject *native_raise(pqov_status status) {
    PyObject *type = status == PQOV_ERR_MEMORY                                     ? PyExc_MemoryError
                     : status == PQOV_ERR_TOKEN_LIMIT                              ? PyExc_ValueError
                     : status == PQOV_ERR_RANDOM || status == PQOV_ERR_UNSUPPORTED ? PyExc_OSError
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
    const pqov_alg *alg = has_nul ? NULL : pqov_alg_by_name(text);
    keyfile_context context = {0};
    if (alg == NULL && !has_nul && keyfile_explain_name(&context, text)) {
        PyErr_Format(PyExc_ValueError, "unknown algorithm %.60R: it %s", name, context.reason);
        return 0;
    }
    if (alg == NULL) {
        PyErr_Format(PyExc_ValueError, "unknown algorithm %.60R: pqov.algorithms() lists the names", name);
        return 0;
    }
    *(const pqov_alg **)out = alg;
    return 1;
}

static PyObject *algorithms(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(none)) {
    size_t count = 0;
    while (pqov_alg_at(count) != NULL) {
        count++;
    }
    PyObject *names = PyTuple_New((Py_ssize_t)count);
    for (size_t i = 0; names != NULL && i < count; i++) {
        PyObject *name = PyUnicode_FromString(pqov_alg_name(pqov_alg_at(i)));
        if (name == NULL || PyTuple_SetItem(names, (Py_ssize_t)i, name) != 0) {
            Py_CLEAR(names);
        }
    }
    return names;
}

static PyObject *meets_level(PyObject *Py_UNUSED(module), PyObject *name) {
    const pqov_alg *alg = NULL;
    return native_to_alg(name, &alg) ? PyBool_FromLong(pqov_alg_meets_level(alg)) : NULL;
}

static PyObject *backend(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(none)) {
    return PyUnicode_FromString(pqov_backend());
}

static PyMethodDef functions[] = {
    {"algorithms", algorithms, METH_NOARGS, NULL},
    {"meets_level", meets_level, METH_O, NULL},
    {"backend", backend, METH_NOARGS, NULL},
    {0},
};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "pqov._native", .m_methods = functions};

PyMODINIT_FUNC PyInit__native(void) { /* NOLINT(bugprone-reserved-identifier): Python picks the name */
    /* This reads PQOV_BACKEND now, while the GIL keeps other threads from changing the environment. */
    (void)pqov_backend();
    PyObject *module = PyModule_Create(&definition);
    if (module != NULL && (PyModule_AddFunctions(module, native_key_functions) != 0 ||
                           PyModule_AddFunctions(module, native_signature_functions) != 0 ||
                           PyModule_AddStringConstant(module, "VERSION", pqov_version()) != 0 ||
                           PyModule_AddIntConstant(module, "PEM", KEYFILE_PEM) != 0 ||
                           PyModule_AddIntConstant(module, "DER", KEYFILE_DER) != 0 ||
                           PyModule_AddIntConstant(module, "RAW", KEYFILE_RAW) != 0)) {
        Py_CLEAR(module);
    }
    return module;
}
