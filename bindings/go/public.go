package pqov

// #include <pqov.h>
import "C"

import (
	"bytes"
	"crypto"
	"fmt"
	"runtime"
	"sync"
)

// A PublicKey verifies. It expands itself at its first verification.
type PublicKey struct {
	*facts
	raw      []byte
	verifier func() (*verifier, error)
}

type verifier struct {
	object *C.pqov_verifier
	// Go packs objects of under 16 bytes together, and finalizes none of them while one is alive.
	_ [16]byte
}

// NewPublicKey copies a raw key.
func NewPublicKey(algorithm Algorithm, raw []byte) (*PublicKey, error) {
	found, err := algorithm.find()
	if err != nil {
		return nil, err
	}
	if len(raw) != found.publicKeyLen {
		return nil, check(C.PQOV_ERR_LENGTH)
	}
	return newPublicKey(found, bytes.Clone(raw)), nil
}

func newPublicKey(of *facts, raw []byte) *PublicKey {
	return &PublicKey{facts: of, raw: raw,
		verifier: sync.OnceValues(func() (*verifier, error) { return newVerifier(of.alg, raw, 0) })}
}

func newVerifier(alg *C.pqov_alg, raw []byte, flags C.unsigned) (*verifier, error) {
	chargeExpansion()
	v := &verifier{}
	runtime.SetFinalizer(v, func(v *verifier) { C.pqov_verifier_free(v.object) })
	status := C.pqov_verifier_new(&v.object, alg, at(raw), size(raw), flags)
	if status == C.PQOV_ERR_FLAGS {
		return nil, fmt.Errorf("pqov: a %s key cannot be compressed", nameOf(alg))
	}
	return v, check(status)
}

// Compressed gives an equal key that verifies faster, against a secret random digest of the key.
// An invalid signature then passes with probability 2^-128, and whoever can read the process's memory can forge
// signatures for that object. It is for UOV only, and an error for SNOVA.
func (k *PublicKey) Compressed() (*PublicKey, error) {
	v, err := newVerifier(k.alg, k.raw, C.PQOV_VERIFIER_COMPRESS)
	if err != nil {
		return nil, err
	}
	compressed := *k
	compressed.verifier = func() (*verifier, error) { return v, nil }
	return &compressed, nil
}

// Algorithm gives the name as Algorithms spells it.
func (k *PublicKey) Algorithm() Algorithm {
	return k.name
}

// Bytes gives a copy of the raw key, which does not name its algorithm.
func (k *PublicKey) Bytes() []byte {
	return bytes.Clone(k.raw)
}

// Equal reports whether other is a *PublicKey with the same algorithm and bytes.
func (k *PublicKey) Equal(other crypto.PublicKey) bool {
	o, ok := other.(*PublicKey)
	return ok && k.alg == o.alg && bytes.Equal(k.raw, o.raw)
}

// Fingerprint gives the bytes that `pqov info` shows in hex.
func (k *PublicKey) Fingerprint() (out [32]byte) {
	if err := check(C.pqov_fingerprint(k.alg, at(out[:]), size(out[:]), at(k.raw), size(k.raw))); err != nil {
		panic(err) // only for a key that this package did not make
	}
	return out
}

// Verify returns nil only if signature is the key's signature of message.
func (k *PublicKey) Verify(message, signature []byte) error {
	if len(signature) != k.signatureLen {
		return ErrSignature
	}
	return k.withVerifier(func(v *C.pqov_verifier) C.pqov_status {
		return C.pqov_verifier_verify(v, at(signature), size(signature), at(message), size(message))
	})
}

func (k *PublicKey) withVerifier(use func(v *C.pqov_verifier) C.pqov_status) error {
	v, err := k.verifier()
	if err != nil {
		return err
	}
	status := use(v.object)
	runtime.KeepAlive(v)
	return check(status)
}
