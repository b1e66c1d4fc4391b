//go:build go1.24

package keyfile

import (
	"crypto/pbkdf2"
	"hash"
	"unsafe"
)

func deriveKey(newHash func() hash.Hash, passphrase, salt []byte, iterations, keyBytes int) ([]byte, error) {
	// A string of its own would be a copy that nobody can wipe.
	return pbkdf2.Key(newHash, unsafe.String(unsafe.SliceData(passphrase), len(passphrase)), salt, iterations, keyBytes)
}
