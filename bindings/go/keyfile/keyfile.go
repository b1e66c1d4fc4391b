// Package keyfile reads and writes the key files of the pqov command, with an installed libpqov-keyfile.
// Unlike package pqov, it needs OpenSSL's libcrypto.
package keyfile

// // A static link needs libcrypto by name.
// #cgo pkg-config: pqov-keyfile libcrypto
// #include <pqov_keyfile.h>
import "C"

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"runtime"
	"unsafe"

	"pqov"
)

// ErrPassphrase is wrapped by the error for a passphrase that is missing, wrong or empty.
var ErrPassphrase = errors.New("keyfile: bad passphrase")

type reason [C.PQOV_KEYFILE_REASON_BYTES]C.char

func (r *reason) err(status C.pqov_keyfile_status) error {
	switch status {
	case C.PQOV_KEYFILE_OK:
		return nil
	case C.PQOV_KEYFILE_ERR_PASSPHRASE:
		return fmt.Errorf("%w: %s", ErrPassphrase, C.GoString(&r[0]))
	}
	return errors.New("keyfile: " + C.GoString(&r[0]))
}

// withStrings runs use with each text as a C string, or as NULL if it is nil, and then wipes the copies.
func withStrings(first, second []byte, use func(first, second *C.char) error) error {
	var strings [2]*C.char
	for i, text := range [][]byte{first, second} {
		if text != nil {
			terminated := make([]byte, len(text)+1)
			copy(terminated, text)
			defer clear(terminated)
			if bytes.IndexByte(terminated, 0) < len(text) {
				return errors.New("keyfile: a path or passphrase has a zero byte")
			}
			strings[i] = (*C.char)(unsafe.Pointer(&terminated[0]))
		}
	}
	return use(strings[0], strings[1])
}

func parse(key *C.pqov_keyfile_key, kind C.pqov_keyfile_kind, file, passphrase []byte) error {
	if len(file) == 0 {
		return errors.New("keyfile: the file is empty")
	}
	return withStrings(passphrase, nil, func(passphrase, _ *C.char) error {
		var why reason
		return why.err(C.pqov_keyfile_parse(key, kind, (*C.uint8_t)(&file[0]), C.size_t(len(file)), nil, passphrase, &why[0]))
	})
}

func algorithmOf(key *C.pqov_keyfile_key) pqov.Algorithm {
	return pqov.Algorithm(C.GoString(C.pqov_alg_name(key.alg)))
}

// ParsePublicKey reads a SubjectPublicKeyInfo, or the key in a certificate, as PEM or DER. It checks no certificate.
func ParsePublicKey(file []byte) (*pqov.PublicKey, error) {
	var key C.pqov_keyfile_key
	defer C.pqov_keyfile_free(&key)
	if err := parse(&key, C.PQOV_KEYFILE_PUBLIC, file, nil); err != nil {
		return nil, err
	}
	return pqov.NewPublicKey(algorithmOf(&key), unsafe.Slice((*byte)(key.pk), key.pk_len))
}

// ParsePrivateKey reads PKCS#8 as PEM or DER. Only an encrypted key needs a passphrase.
func ParsePrivateKey(file, passphrase []byte) (*pqov.PrivateKey, error) {
	var key C.pqov_keyfile_key
	defer C.pqov_keyfile_free(&key)
	if err := parse(&key, C.PQOV_KEYFILE_SECRET, file, passphrase); err != nil {
		return nil, err
	}
	return pqov.NewPrivateKey(algorithmOf(&key), unsafe.Slice((*byte)(key.sk), key.sk_len))
}

func write(path string, public *pqov.PublicKey, sk, passphrase []byte) error {
	var pins runtime.Pinner
	defer pins.Unpin()
	pk, name := public.Bytes(), []byte(public.Algorithm()+"\x00")
	pins.Pin(&pk[0])
	key := C.pqov_keyfile_key{alg: C.pqov_alg_by_name((*C.char)(unsafe.Pointer(&name[0])))}
	key.pk, key.pk_len = (*C.uint8_t)(&pk[0]), C.size_t(len(pk))
	kind := C.pqov_keyfile_kind(C.PQOV_KEYFILE_PUBLIC)
	if sk != nil {
		pins.Pin(&sk[0])
		kind, key.sk, key.sk_len = C.PQOV_KEYFILE_SECRET, (*C.uint8_t)(&sk[0]), C.size_t(len(sk))
	}
	return withStrings([]byte(path), passphrase, func(cPath, passphrase *C.char) error {
		var why reason
		status, errno := C.pqov_keyfile_write(&key, kind, cPath, passphrase, &why[0])
		if status == C.PQOV_KEYFILE_ERR_SYSTEM {
			return &fs.PathError{Op: "write", Path: path, Err: errno}
		}
		return why.err(status)
	})
}

// WritePublicKey writes PEM to a file that must not exist yet.
func WritePublicKey(path string, key *pqov.PublicKey) error {
	return write(path, key, nil, nil)
}

// WritePrivateKey does so for its owner alone, and encrypts unless passphrase is nil.
func WritePrivateKey(path string, key *pqov.PrivateKey, passphrase []byte) error {
	sk := key.Bytes()
	defer clear(sk)
	return write(path, key.PublicKey(), sk, passphrase)
}
