//go:build !go1.24

package keyfile

import (
	"errors"
	"hash"
)

func deriveKey(func() hash.Hash, []byte, []byte, int, int) ([]byte, error) {
	return nil, errors.New("keyfile: encrypted keys need Go 1.24 or later")
}
