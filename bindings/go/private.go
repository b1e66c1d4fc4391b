package pqov

// #include <pqov.h>
import "C"

import (
	"bytes"
	"crypto"
	"crypto/subtle"
	"errors"
	"fmt"
	"io"
	"reflect"
	"runtime"
)

// A PrivateKey is a crypto.Signer. The secret is wiped when the garbage collector finds the key unused, and
// package fmt does not print it.
type PrivateKey struct {
	public *PublicKey
	// Behind a function, which fmt follows under no verb.
	secret func() *secret
}

type secret struct {
	raw    []byte
	signer *C.pqov_signer
}

var _ crypto.Signer = (*PrivateKey)(nil)

func (s *secret) destroy() {
	C.pqov_signer_free(s.signer)
	clear(s.raw)
}

// newPrivateKey has fill write the public and the secret key.
func newPrivateKey(algorithm Algorithm, fill func(alg *C.pqov_alg, pk, sk []byte) C.pqov_status) (*PrivateKey, error) {
	found, err := algorithm.find()
	if err != nil {
		return nil, err
	}
	alg, pk, sk := found.alg, make([]byte, found.publicKeyLen), make([]byte, found.secretKeyLen)
	var signer *C.pqov_signer
	if err = check(fill(alg, pk, sk)); err == nil {
		err = check(C.pqov_signer_new(&signer, alg, at(sk), size(sk), 0))
	}
	if err != nil {
		clear(sk)
		return nil, err
	}
	chargeExpansion()
	s := &secret{sk, signer}
	runtime.SetFinalizer(s, (*secret).destroy)
	return &PrivateKey{newPublicKey(found, pk), func() *secret { return s }}, nil
}

// GenerateKey makes a key from the system's randomness.
func GenerateKey(algorithm Algorithm) (*PrivateKey, error) {
	return newPrivateKey(algorithm, func(alg *C.pqov_alg, pk, sk []byte) C.pqov_status {
		return C.pqov_keypair(alg, at(pk), size(pk), at(sk), size(sk))
	})
}

// NewKeyFromSeed gives the key that a secret, uniformly random seed stands for: 32 bytes, or 48 for SNOVA.
func NewKeyFromSeed(algorithm Algorithm, seed []byte) (*PrivateKey, error) {
	return newPrivateKey(algorithm, func(alg *C.pqov_alg, pk, sk []byte) C.pqov_status {
		return C.pqov_keypair_from_seed(alg, at(pk), size(pk), at(sk), size(sk), at(seed), size(seed))
	})
}

// NewPrivateKey copies a raw key. Checking it costs a key generation.
func NewPrivateKey(algorithm Algorithm, raw []byte) (*PrivateKey, error) {
	return newPrivateKey(algorithm, func(alg *C.pqov_alg, pk, sk []byte) C.pqov_status {
		copy(sk, raw)
		return C.pqov_public_key_from_secret(alg, at(pk), size(pk), at(sk), size(raw))
	})
}

// Bytes gives a copy of the raw key, which starts with its seed.
func (k *PrivateKey) Bytes() []byte {
	s := k.secret()
	defer runtime.KeepAlive(s)
	return bytes.Clone(s.raw)
}

// Equal reports, in constant time, whether other is a *PrivateKey with the same algorithm and bytes.
func (k *PrivateKey) Equal(other crypto.PrivateKey) bool {
	o, ok := other.(*PrivateKey)
	defer runtime.KeepAlive(k)
	defer runtime.KeepAlive(o)
	return ok && k.public.alg == o.public.alg && subtle.ConstantTimeCompare(k.secret().raw, o.secret().raw) == 1
}

// PublicKey gives the public half.
func (k *PrivateKey) PublicKey() *PublicKey {
	return k.public
}

// Public is PublicKey, for crypto.Signer.
func (k *PrivateKey) Public() crypto.PublicKey {
	return k.public
}

// checkOptions refuses options that ask for anything, such as a context, whatever their type.
func checkOptions(opts crypto.SignerOpts) error {
	if opts == nil || opts == crypto.SignerOpts(crypto.Hash(0)) {
		return nil
	}
	value := reflect.Indirect(reflect.ValueOf(opts))
	switch {
	case !value.IsValid():
		return nil
	case opts.HashFunc() != 0:
		return errors.New("pqov: cannot sign a digest; pass the message, with crypto.Hash(0)")
	case !value.IsZero():
		return fmt.Errorf("pqov: cannot honour the options in %T; there is no context or other option", opts)
	}
	return nil
}

// Sign signs a whole message, as Ed25519 does, so opts must be nil, crypto.Hash(0) or options with nothing set.
// It reads no randomness but the system's, and checks the signature before it returns it.
func (k *PrivateKey) Sign(_ io.Reader, message []byte, opts crypto.SignerOpts) ([]byte, error) {
	if err := checkOptions(opts); err != nil {
		return nil, err
	}
	return k.signatures(1, func(s *secret, sig []byte) C.pqov_status {
		return C.pqov_signer_sign(s.signer, at(sig), size(sig), at(message), size(message))
	})
}

// signWithSalt is for the known-answer tests, which cannot call C themselves.
func (k *PrivateKey) signWithSalt(message, salt []byte) ([]byte, error) {
	return k.signatures(1, func(s *secret, sig []byte) C.pqov_status {
		return C.pqov_hazmat_sign_with_salt(k.public.alg, at(sig), size(sig), at(message), size(message),
			at(s.raw), size(s.raw), at(salt), size(salt))
	})
}

// signatures has fill write count signatures, one after the other.
func (k *PrivateKey) signatures(count int, fill func(s *secret, sig []byte) C.pqov_status) ([]byte, error) {
	s, sig := k.secret(), make([]byte, count*k.public.signatureLen)
	defer runtime.KeepAlive(s)
	if err := check(fill(s, sig)); err != nil {
		return nil, err
	}
	return sig, nil
}
