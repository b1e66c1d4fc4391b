package pqov

// #include <pqov.h>
import "C"

import (
	"bytes"
	"crypto"
	"runtime"
	"sync"
)

// A PublicKey verifies. It expands itself at its first verification.
type PublicKey struct {
	alg      *C.pqov_alg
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
	alg, err := algorithm.find()
	if err != nil {
		return nil, err
	}
	if size(raw) != C.pqov_public_key_bytes(alg) {
		return nil, check(C.PQOV_ERR_LENGTH)
	}
	return newPublicKey(alg, bytes.Clone(raw)), nil
}

func newPublicKey(alg *C.pqov_alg, raw []byte) *PublicKey {
	return &PublicKey{alg, raw, sync.OnceValues(func() (*verifier, error) {
		chargeExpansion()
		v := &verifier{}
		runtime.SetFinalizer(v, func(v *verifier) { C.pqov_verifier_free(v.object) })
		return v, check(C.pqov_verifier_new(&v.object, alg, at(raw), size(raw), 0))
	})}
}

// Algorithm gives the name as Algorithms spells it.
func (k *PublicKey) Algorithm() Algorithm {
	return nameOf(k.alg)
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
	if size(signature) != C.pqov_signature_bytes(k.alg) {
		return ErrSignature
	}
	v, err := k.verifier()
	if err != nil {
		return err
	}
	defer runtime.KeepAlive(v)
	status := C.pqov_verifier_verify(v.object, at(signature), size(signature), at(message), size(message))
	if status == C.PQOV_ERR_SIGNATURE {
		return ErrSignature
	}
	return check(status)
}
