// Package keyfile reads and writes the key files of the pqov command.
package keyfile

import (
	"bytes"
	"errors"
	"fmt"

	"pqov"
)

// ErrPassphrase is wrapped by the error for a passphrase that is missing, wrong or empty.
var ErrPassphrase = errors.New("keyfile: bad passphrase")

// The command takes a passphrase as a C string, and so could not open such a key.
var errZeroByte = errors.New("keyfile: a path or passphrase has a zero byte")

// parseAs has build copy the raw key, which is gone afterwards.
func parseAs[Key any](build func(pqov.Algorithm, []byte) (*Key, error), secret bool, file, passphrase []byte) (key *Key, err error) {
	if len(file) == 0 {
		return nil, errors.New("keyfile: the file is empty")
	}
	if bytes.IndexByte(passphrase, 0) >= 0 {
		return nil, errZeroByte
	}
	err = parse(secret, file, passphrase, func(algorithm pqov.Algorithm, raw []byte) (err error) {
		key, err = build(algorithm, raw)
		return err
	})
	return key, err
}

// ParsePublicKey reads a SubjectPublicKeyInfo, or the key in a certificate, as PEM or DER. It checks no certificate.
func ParsePublicKey(file []byte) (*pqov.PublicKey, error) {
	return parseAs(pqov.NewPublicKey, false, file, nil)
}

// ParsePrivateKey reads PKCS#8 as PEM or DER. Only an encrypted key needs a passphrase.
func ParsePrivateKey(file, passphrase []byte) (*pqov.PrivateKey, error) {
	return parseAs(pqov.NewPrivateKey, true, file, passphrase)
}

func writeChecked(path string, public *pqov.PublicKey, sk, passphrase []byte) error {
	if bytes.IndexByte([]byte(path), 0) >= 0 || bytes.IndexByte(passphrase, 0) >= 0 {
		return errZeroByte
	}
	if passphrase != nil && len(passphrase) == 0 {
		return fmt.Errorf("%w: the new passphrase is empty", ErrPassphrase)
	}
	return write(path, public, sk, passphrase)
}

// WritePublicKey writes PEM to a file that must not exist yet.
func WritePublicKey(path string, key *pqov.PublicKey) error {
	return writeChecked(path, key, nil, nil)
}

// WritePrivateKey does so for its owner alone, and encrypts unless passphrase is nil.
func WritePrivateKey(path string, key *pqov.PrivateKey, passphrase []byte) error {
	sk := key.Bytes()
	defer clear(sk)
	return writeChecked(path, key.PublicKey(), sk, passphrase)
}
