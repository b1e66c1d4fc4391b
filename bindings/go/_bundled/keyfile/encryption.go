package keyfile

// Encrypted PKCS#8, by RFC 8018's PBES2 with PBKDF2 and AES-CBC. The cryptography is the standard library's.

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/rand"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"crypto/x509/pkix"
	"encoding/asn1"
	"errors"
	"fmt"
	"hash"
)

// As in docs/file-formats.md.
const (
	iterations        = 600_000
	saltBytes         = 16
	maxIterations     = 10_000_000
	maxParameterBytes = 1024
)

var (
	oidPBES2      = asn1.ObjectIdentifier{1, 2, 840, 113549, 1, 5, 13}
	oidPBKDF2     = asn1.ObjectIdentifier{1, 2, 840, 113549, 1, 5, 12}
	oidHMACSHA256 = asn1.ObjectIdentifier{1, 2, 840, 113549, 2, 9}
	oidAES256     = asn1.ObjectIdentifier{2, 16, 840, 1, 101, 3, 4, 1, 42}

	// By the OID of their HMAC. Without one it is SHA-1.
	hashes = map[string]func() hash.Hash{
		"":                     sha1.New,
		"1.2.840.113549.2.7":   sha1.New,
		"1.2.840.113549.2.8":   sha256.New224,
		oidHMACSHA256.String(): sha256.New,
		"1.2.840.113549.2.10":  sha512.New384,
		"1.2.840.113549.2.11":  sha512.New,
		"1.2.840.113549.2.12":  sha512.New512_224,
		"1.2.840.113549.2.13":  sha512.New512_256,
	}
	aesKeyBytes = map[string]int{"2.16.840.1.101.3.4.1.2": 16, "2.16.840.1.101.3.4.1.22": 24, oidAES256.String(): 32}

	errScheme = errors.New("keyfile: the key is not encrypted by PBES2 with PBKDF2 and AES-CBC; " +
		"`pqov convert --encrypt` writes it that way")
)

type encryptedKey struct {
	Scheme pkix.AlgorithmIdentifier
	Data   []byte
}

type pbes2 struct {
	Derivation struct {
		Algorithm  asn1.ObjectIdentifier
		Parameters struct {
			Salt       []byte
			Iterations int64
			KeyBytes   int                      `asn1:"optional"`
			HMAC       pkix.AlgorithmIdentifier `asn1:"optional"`
		}
	}
	Cipher struct {
		Algorithm asn1.ObjectIdentifier
		IV        []byte
	}
}

// asEncrypted gives nil unless der is an EncryptedPrivateKeyInfo.
func asEncrypted(der []byte) *encryptedKey {
	var sealed encryptedKey
	if rest, err := asn1.Unmarshal(der, &sealed); err != nil || len(rest) > 0 {
		return nil
	}
	return &sealed
}

// block checks the scheme, and only then derives its key.
func (p *pbes2) block(passphrase []byte) (cipher.Block, error) {
	given := p.Derivation.Parameters
	newHash, keyBytes := hashes[given.HMAC.Algorithm.String()], aesKeyBytes[p.Cipher.Algorithm.String()]
	switch {
	case !p.Derivation.Algorithm.Equal(oidPBKDF2) || newHash == nil || keyBytes == 0 ||
		(given.KeyBytes != 0 && given.KeyBytes != keyBytes) || len(p.Cipher.IV) != aes.BlockSize:
		return nil, errScheme
	case given.Iterations < 1 || given.Iterations > maxIterations:
		return nil, errors.New("keyfile: the key's encryption asks for a count of iterations outside 1 to 10,000,000")
	case passphrase == nil:
		return nil, fmt.Errorf("%w: the key is encrypted, and no passphrase was given", ErrPassphrase)
	}
	key, err := deriveKey(newHash, passphrase, given.Salt, int(given.Iterations), keyBytes)
	if err != nil {
		return nil, err
	}
	defer clear(key)
	return aes.NewCipher(key)
}

func (e *encryptedKey) decrypt(passphrase []byte) ([]byte, error) {
	var scheme pbes2
	if len(e.Scheme.Parameters.FullBytes) > maxParameterBytes {
		return nil, errors.New("keyfile: the parameters of the key's encryption are too large: above 1 KiB")
	}
	if _, err := asn1.Unmarshal(e.Scheme.Parameters.FullBytes, &scheme); err != nil || !e.Scheme.Algorithm.Equal(oidPBES2) {
		return nil, errScheme
	}
	block, err := scheme.block(passphrase)
	if err != nil {
		return nil, err
	}
	if len(e.Data) == 0 || len(e.Data)%aes.BlockSize != 0 {
		return nil, errors.New("keyfile: the encrypted key is truncated or damaged")
	}
	plain := make([]byte, len(e.Data))
	defer clear(plain)
	cipher.NewCBCDecrypter(block, scheme.Cipher.IV).CryptBlocks(plain, e.Data)
	// A wrong passphrase shows in the padding, or else as bad DER. Some writers fill the last block after the key.
	var key struct {
		Whole   asn1.RawContent
		Version int
	}
	count := int(plain[len(plain)-1])
	if count >= 1 && count <= aes.BlockSize && bytes.HasSuffix(plain, padding(count)) {
		if _, err := asn1.Unmarshal(plain[:len(plain)-count], &key); err == nil {
			return bytes.Clone(key.Whole), nil
		}
	}
	return nil, fmt.Errorf("%w: wrong passphrase", ErrPassphrase)
}

func padding(count int) []byte {
	return bytes.Repeat([]byte{byte(count)}, count)
}

func encrypt(der, passphrase []byte) ([]byte, error) {
	random := make([]byte, saltBytes+aes.BlockSize)
	if _, err := rand.Read(random); err != nil {
		return nil, err
	}
	var scheme pbes2
	scheme.Derivation.Algorithm, scheme.Cipher.Algorithm, scheme.Cipher.IV = oidPBKDF2, oidAES256, random[saltBytes:]
	chosen := &scheme.Derivation.Parameters
	chosen.Salt, chosen.Iterations = random[:saltBytes], iterations
	chosen.HMAC = pkix.AlgorithmIdentifier{Algorithm: oidHMACSHA256, Parameters: asn1.NullRawValue}
	block, err := scheme.block(passphrase)
	if err != nil {
		return nil, err
	}
	parameters, err := asn1.Marshal(scheme)
	if err != nil {
		return nil, err
	}
	data := bytes.Join([][]byte{der, padding(aes.BlockSize - len(der)%aes.BlockSize)}, nil)
	cipher.NewCBCEncrypter(block, scheme.Cipher.IV).CryptBlocks(data, data)
	return asn1.Marshal(encryptedKey{pkix.AlgorithmIdentifier{Algorithm: oidPBES2, Parameters: asn1.RawValue{FullBytes: parameters}}, data})
}
