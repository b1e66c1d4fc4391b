// Package pqov makes and verifies UOV and SNOVA post-quantum signatures, with an installed libpqov.
// Both schemes are candidates, not standards, and the code is unaudited.
//
// Goroutines may share keys. The package pqov/keyfile reads and writes the key files of the pqov command.
package pqov

// #cgo pkg-config: pqov
// #include <pqov.h>
// #include <stdlib.h>
import "C"

import (
	"errors"
	"fmt"
	"strings"
	"unsafe"
)

// An Algorithm is the name of a parameter set in one variant, such as "uov-Is-pkc-skc" or "snova-I-K".
type Algorithm string

// DefaultAlgorithm is the one that the pqov command uses unless it is told another.
const DefaultAlgorithm Algorithm = "uov-Is-pkc-skc"

// ErrSignature means that a signature is wrong, or has the wrong length.
var ErrSignature = errors.New("pqov: the signature is not valid")

// Algorithms lists those of the installed libpqov.
func Algorithms() (all []Algorithm) {
	for {
		alg := C.pqov_alg_of_scheme(nil, C.size_t(len(all)))
		if alg == nil {
			return all
		}
		all = append(all, nameOf(alg))
	}
}

// Backend names the code chosen for this CPU, such as "avx2", "neon" or "ref".
func Backend() string {
	return C.GoString(C.pqov_backend())
}

// Standing gives "meets", "compatibility", "experimental" or "weakened", as `pqov list` prints it.
func (a Algorithm) Standing() (string, error) {
	alg, err := a.find()
	return C.GoString(C.pqov_alg_standing(alg)), err
}

func nameOf(alg *C.pqov_alg) Algorithm {
	return Algorithm(C.GoString(C.pqov_alg_name(alg)))
}

func (a Algorithm) find() (*C.pqov_alg, error) {
	name := C.CString(string(a))
	defer C.free(unsafe.Pointer(name))
	alg := C.pqov_alg_by_name(name)
	if alg == nil || strings.ContainsRune(string(a), 0) {
		return nil, fmt.Errorf("pqov: unknown algorithm %.60q", a)
	}
	return alg, nil
}

func check(status C.pqov_status) error {
	if status == C.PQOV_OK {
		return nil
	}
	if status == C.PQOV_ERR_SIGNATURE {
		return ErrSignature
	}
	return errors.New("pqov: " + C.GoString(C.pqov_strerror(status)))
}

// at gives NULL for no slice, which libpqov takes for an empty message and otherwise refuses.
func at(bytes []byte) *C.uint8_t {
	return (*C.uint8_t)(unsafe.SliceData(bytes))
}

func size(bytes []byte) C.size_t {
	return C.size_t(len(bytes))
}
