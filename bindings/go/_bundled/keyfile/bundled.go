package keyfile

// Key files without OpenSSL. The C of der.h decides what a key means, and that of whole_files.h writes files.

// #cgo CPPFLAGS: -I${SRCDIR}/../internal/libpqov/c/include -I${SRCDIR}/../internal/libpqov/c/apps
// #include <keyfile/der/der.h>
// #include <stdlib.h>
// #include <system/whole_files.h>
//
// static int write_new_file(const char *path, const uint8_t *data, size_t len, int secret) {
//     return write_together(&(whole_file){.path = path, .data = data, .len = len, .secret = secret}, 1, 0);
// }
import "C"

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"runtime"
	"syscall"
	"unsafe"

	"pqov"
)

// As in docs/file-formats.md.
const maxFileBytes = 32 << 20

var reasons = map[C.pqov_der_status]string{
	C.PQOV_DER_MALFORMED:      "it is cut short, damaged or another kind of key",
	C.PQOV_DER_FOREIGN:        "it is neither of UOV nor of SNOVA",
	C.PQOV_DER_PARAMETERS:     "its algorithm has parameters",
	C.PQOV_DER_LAYOUT:         "it lacks the OCTET STRING that its form puts around it",
	C.PQOV_DER_LENGTH:         "it has the wrong length",
	C.PQOV_DER_DAMAGED_SECRET: "it is not what its seed stands for",
	C.PQOV_DER_MISMATCHED:     "the public key that is stored with it is not its own",
	C.PQOV_DER_LEFT_OUT:       "this module was made without its algorithm",
	C.PQOV_DER_NO_MEMORY:      "there is no memory to check it with",
}

// pinned gives NULL for no bytes.
func pinned(pins *runtime.Pinner, data []byte) *C.uint8_t {
	if len(data) == 0 {
		return nil
	}
	pins.Pin(&data[0])
	return (*C.uint8_t)(&data[0])
}

func flag(set bool) C.int {
	if set {
		return 1
	}
	return 0
}

func parse(secret bool, file, passphrase []byte, use func(pqov.Algorithm, []byte) error) error {
	if len(file) > maxFileBytes {
		return errors.New("keyfile: too large for a key: above 32 MiB")
	}
	der, err := derOf(secret, file)
	defer clear(der)
	if sealed := asEncrypted(der); sealed != nil && secret {
		der, err = sealed.decrypt(passphrase)
		defer clear(der)
	}
	if err != nil {
		return err
	}
	var pins runtime.Pinner
	defer pins.Unpin()
	var key C.pqov_der_key
	if status := C.pqov_der_read(&key, flag(secret), pinned(&pins, der), C.size_t(len(der)), nil); status != C.PQOV_DER_OK {
		return fmt.Errorf("keyfile: cannot read the %s key: %s", kindName(secret), reasons[status])
	}
	start, length := key.pk, C.pqov_public_key_bytes(key.alg)
	if secret {
		start, length = key.sk, C.pqov_secret_key_bytes(key.alg)
	}
	return use(pqov.Algorithm(C.GoString(C.pqov_alg_name(key.alg))), unsafe.Slice((*byte)(start), length))
}

func write(path string, public *pqov.PublicKey, sk, passphrase []byte) (err error) {
	var pins runtime.Pinner
	defer pins.Unpin()
	name, cPath := C.CString(string(public.Algorithm())), C.CString(path)
	defer C.free(unsafe.Pointer(name))
	defer C.free(unsafe.Pointer(cPath))
	key := C.pqov_der_key{alg: C.pqov_alg_by_name(name), pk: pinned(&pins, public.Bytes()), sk: pinned(&pins, sk)}
	der := make([]byte, C.pqov_der_write(nil, 0, &key))
	defer clear(der)
	if C.pqov_der_write(pinned(&pins, der), C.size_t(len(der)), &key) == 0 {
		return fmt.Errorf("keyfile: %s has no OID, which PEM needs", public.Algorithm())
	}
	label := publicLabel
	if sk != nil {
		label = secretLabel
	}
	if passphrase != nil {
		label = encryptedLabel
		if der, err = encrypt(der, passphrase); err != nil {
			return err
		}
	}
	text := toPEM(label, der)
	defer clear(text)
	if errno := C.write_new_file(cPath, pinned(&pins, text), C.size_t(len(text)), flag(sk != nil)); errno != 0 {
		return &fs.PathError{Op: "write", Path: path, Err: syscall.Errno(errno)}
	}
	return nil
}

// derOf gives a copy of the key in a file, still encrypted if it was.
func derOf(secret bool, file []byte) ([]byte, error) {
	// PEM counts only in a file of text, or a certificate could pass for another key by having that one's PEM in it.
	if file[0] == 0x30 && hasBinary(file) {
		return bytes.Clone(outOfCertificate(file)), nil
	}
	return fromPEM(secret, file)
}
