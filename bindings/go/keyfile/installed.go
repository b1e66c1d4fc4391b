package keyfile

// The checkout's module links an installed libpqov-keyfile. `make go-module` replaces this file with _bundled/.

// // A static link needs libcrypto by name.
// #cgo pkg-config: pqov-keyfile libcrypto
// #include <pqov_keyfile.h>
import "C"

import (
	"errors"
	"fmt"
	"io/fs"
	"runtime"
	"unsafe"

	"pqov"
)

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
			strings[i] = (*C.char)(unsafe.Pointer(&terminated[0]))
		}
	}
	return use(strings[0], strings[1])
}

func parse(secret bool, file, passphrase []byte, use func(pqov.Algorithm, []byte) error) error {
	var key C.pqov_keyfile_key
	defer C.pqov_keyfile_free(&key)
	kind := C.pqov_keyfile_kind(C.PQOV_KEYFILE_PUBLIC)
	if secret {
		kind = C.PQOV_KEYFILE_SECRET
	}
	err := withStrings(passphrase, nil, func(passphrase, _ *C.char) error {
		var why reason
		return why.err(C.pqov_keyfile_parse(&key, kind, (*C.uint8_t)(&file[0]), C.size_t(len(file)), nil, passphrase, &why[0]))
	})
	if err != nil {
		return err
	}
	raw := unsafe.Slice((*byte)(key.pk), key.pk_len)
	if secret {
		raw = unsafe.Slice((*byte)(key.sk), key.sk_len)
	}
	return use(pqov.Algorithm(C.GoString(C.pqov_alg_name(key.alg))), raw)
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
