/* The base class of PublicKey, which gives it the method verify.
 *
 * A verification pushes the interpreter out of the cache, so a method in Python would add a quarter of a
 * microsecond. This one does the usual case itself, and hands any other to the subclass's _verify. */
#include "native.h"

typedef struct {
    PyObject ob_base;
    PyObject *capsule; /* the attribute _key, which is set once */
    native_key *key;
} verifying;

static PyObject *get_key(PyObject *self, void *Py_UNUSED(closure)) {
    PyObject *capsule = ((verifying *)self)->capsule;
    return capsule != NULL ? Py_NewRef(capsule) : PyErr_Format(PyExc_AttributeError, "_key");
}

static int set_key(PyObject *object, PyObject *capsule, void *Py_UNUSED(closure)) {
    verifying *self = (verifying *)object;
    /* Another thread may be using the old one without the GIL. */
    if (self->capsule != NULL || capsule == NULL) {
        PyErr_SetString(PyExc_AttributeError, "a key cannot be changed");
        return -1;
    }
    if (!native_to_key(capsule, &self->key)) {
        return -1;
    }
    self->capsule = Py_NewRef(capsule);
    return 0;
}

static void destroy(PyObject *self) {
    PyTypeObject *type = Py_TYPE(self);
    Py_XDECREF(((verifying *)self)->capsule);
    /* The subclass decides whether the collector tracks its objects. */
    (PyType_IS_GC(type) ? PyObject_GC_Del : PyObject_Free)(self);
    Py_DECREF(type);
}

/* Calls self._verify with the same arguments. The values of names follow the first count. */
static PyObject *hand_over(PyObject *self, PyObject *const *args, Py_ssize_t count, PyObject *names) {
    PyObject *unnamed = PyTuple_New(count), *named = PyDict_New();
    int done = unnamed != NULL && named != NULL;
    for (Py_ssize_t i = 0; done && i < count + (names != NULL ? PyTuple_Size(names) : 0); i++) {
        done = (i < count ? PyTuple_SetItem(unnamed, i, Py_NewRef(args[i]))
                          : PyDict_SetItem(named, PyTuple_GetItem(names, i - count), args[i])) == 0;
    }
    PyObject *method = done ? PyObject_GetAttrString(self, "_verify") : NULL;
    PyObject *outcome = method != NULL ? PyObject_Call(method, unnamed, named) : NULL;
    Py_XDECREF(method);
    Py_XDECREF(named);
    Py_XDECREF(unnamed);
    return outcome;
}

static PyObject *verify(PyObject *self, PyObject *const *args, Py_ssize_t count, PyObject *names) {
    const native_key *key = ((verifying *)self)->key;
    const pqov_verifier *verifier = key != NULL ? key->verifier : NULL;
    if (verifier == NULL || count != 2 || names != NULL || !PyBytes_CheckExact(args[0]) ||
        !PyBytes_CheckExact(args[1])) {
        return hand_over(self, args, count, names);
    }
    const uint8_t *sig = (uint8_t *)PyBytes_AsString(args[0]), *msg = (uint8_t *)PyBytes_AsString(args[1]);
    const size_t sig_len = (size_t)Py_SIZE(args[0]), msg_len = (size_t)Py_SIZE(args[1]);
    pqov_status status;
    WITHOUT_GIL(status = pqov_verifier_verify(verifier, sig, sig_len, msg, msg_len));
    return status == PQOV_OK              ? Py_NewRef(Py_None)
           : status == PQOV_ERR_SIGNATURE ? PyObject_CallMethod(self, "_refuse", "s", pqov_strerror(status))
                                          : hand_over(self, args, count, names);
}

static PyMethodDef methods[] = {
    {"verify", (PyCFunction)(void (*)(void))verify, METH_FASTCALL | METH_KEYWORDS,
     "verify($self, signature, data)\n--\n\n"
     "Raises InvalidSignature unless this is the key's raw signature of data."},
    {0},
};

static PyGetSetDef attributes[] = {{"_key", get_key, set_key, NULL, NULL}, {0}};

int native_add_verifying(PyObject *module) {
    /* ISO C has no cast from a function to a void *. */
    const union {
        destructor function;
        void *pointer;
    } dealloc = {destroy};
    PyType_Slot slots[] = {
        {Py_tp_methods, methods}, {Py_tp_getset, attributes}, {Py_tp_dealloc, dealloc.pointer}, {0}};
    PyType_Spec spec = {"pqov._native.Verifying", sizeof(verifying), 0,
                        Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE, slots};
    PyObject *type = PyType_FromSpec(&spec);
    const int failed = type == NULL || PyModule_AddObjectRef(module, "Verifying", type) != 0;
    Py_XDECREF(type);
    return failed ? -1 : 0;
}
