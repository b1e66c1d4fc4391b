// Package pqov makes and verifies UOV and SNOVA post-quantum signatures, with libpqov.
// Both schemes are candidates, not standards, and the code is unaudited.
//
// Goroutines may share keys. The package keyfile reads and writes the key files of the pqov command.
package pqov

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

// facts are what libpqov says of an algorithm. They are asked for once, since each call into C costs time.
type facts struct {
	alg                                               *C.pqov_alg
	name                                              Algorithm
	standing                                          string
	jose                                              string // its alg in a JWK or a token, if it has one
	publicKeyLen, secretKeyLen, signatureLen, seedLen int
}

var catalogue, byName = readCatalogue()

func readCatalogue() (all []*facts, byName map[Algorithm]*facts) {
	byName = map[Algorithm]*facts{}
	for {
		alg := C.pqov_alg_of_scheme(nil, C.size_t(len(all)))
		if alg == nil {
			return all, byName
		}
		name, standing := nameOf(alg), C.GoString(C.pqov_alg_standing(alg))
		byName[name] = &facts{alg, name, standing, joseName(name, standing), int(C.pqov_public_key_bytes(alg)),
			int(C.pqov_secret_key_bytes(alg)), int(C.pqov_signature_bytes(alg)), int(C.pqov_seed_bytes(alg))}
		all = append(all, byName[name])
	}
}

// Algorithms lists those that this build of libpqov has.
func Algorithms() (all []Algorithm) {
	for _, one := range catalogue {
		all = append(all, one.name)
	}
	return all
}

// Backend names the code chosen for this CPU, such as "avx2", "neon" or "ref".
func Backend() string {
	return C.GoString(C.pqov_backend())
}

// Standing gives "meets", "compatibility", "experimental" or "weakened", as `pqov list` prints it.
func (a Algorithm) Standing() (string, error) {
	found, err := a.find()
	if err != nil {
		return "", err
	}
	return found.standing, nil
}

func nameOf(alg *C.pqov_alg) Algorithm {
	return Algorithm(C.GoString(C.pqov_alg_name(alg)))
}

// find leaves the other spellings of a name to libpqov.
func (a Algorithm) find() (*facts, error) {
	if found := byName[a]; found != nil {
		return found, nil
	}
	name := C.CString(string(a))
	defer C.free(unsafe.Pointer(name))
	alg := C.pqov_alg_by_name(name)
	if alg == nil || strings.ContainsRune(string(a), 0) {
		return nil, fmt.Errorf("pqov: unknown algorithm %.60q", a)
	}
	return byName[nameOf(alg)], nil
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
