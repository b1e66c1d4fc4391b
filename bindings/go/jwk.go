package pqov

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// A JWK is a JSON Web Key of RFC 9964's type AKP, for package encoding/json. Pub is the compact public key, and
// Priv, which is secret, is the seed.
type JWK struct {
	Kty    string   `json:"kty"`
	Alg    string   `json:"alg"`
	Pub    string   `json:"pub"`
	Priv   string   `json:"priv,omitempty"`
	Kid    string   `json:"kid,omitempty"`
	Use    string   `json:"use,omitempty"`
	KeyOps []string `json:"key_ops,omitempty"`
}

var base64url = base64.RawURLEncoding

// Alg gives the algorithm's name in a JWK or a token. Weakened and experimental sets have none.
func (a Algorithm) Alg() (string, error) {
	alg, err := a.find()
	if err != nil {
		return "", err
	}
	name := string(nameOf(alg))
	if standing, _ := a.Standing(); standing == "weakened" || standing == "experimental" {
		return "", fmt.Errorf("pqov: %s is %s, and has no JWK and no tokens", name, standing)
	}
	// These variants only store one key in different ways.
	for _, variant := range []string{"-classic", "-pkc-skc", "-pkc"} {
		name = strings.TrimSuffix(name, variant)
	}
	return name, nil
}

// compactAlgorithm is the last, and so the most compact, of those with this alg.
func compactAlgorithm(alg string) (found Algorithm, err error) {
	for _, algorithm := range Algorithms() {
		if own, err := algorithm.Alg(); err == nil && own == alg {
			found = algorithm
		}
	}
	if found == "" {
		err = fmt.Errorf("pqov: the alg %.60q is unknown, weakened or experimental", alg)
	}
	return found, err
}

func memberBytes(name, text string) ([]byte, error) {
	raw, err := base64url.DecodeString(text)
	if err != nil || text == "" || base64url.EncodeToString(raw) != text {
		return nil, fmt.Errorf("pqov: the JWK's %q is missing, or is not canonical base64url", name)
	}
	return raw, nil
}

func (j JWK) publicKeyFor(operation string) (*PublicKey, error) {
	if j.Kty != "AKP" {
		return nil, errors.New(`pqov: the JWK's "kty" is not "AKP"`)
	}
	if (j.Use != "" && j.Use != "sig") || (j.KeyOps != nil && !slices.Contains(j.KeyOps, operation)) {
		return nil, fmt.Errorf(`pqov: the JWK's "use" or "key_ops" does not let it %s`, operation)
	}
	algorithm, err := compactAlgorithm(j.Alg)
	if err != nil {
		return nil, err
	}
	raw, err := memberBytes("pub", j.Pub)
	if err != nil {
		return nil, err
	}
	return NewPublicKey(algorithm, raw)
}

// PublicKey gives the public key of a public or a private JWK.
func (j JWK) PublicKey() (*PublicKey, error) {
	return j.publicKeyFor("verify")
}

// PrivateKey gives the key of a private JWK. It is an error if Pub is not the public key of the seed.
func (j JWK) PrivateKey() (*PrivateKey, error) {
	public, err := j.publicKeyFor("sign")
	if err != nil {
		return nil, err
	}
	seed, err := memberBytes("priv", j.Priv)
	if err != nil {
		return nil, err
	}
	defer clear(seed)
	key, err := NewKeyFromSeed(public.Algorithm(), seed)
	if err == nil && !bytes.Equal(key.public.raw, public.raw) {
		return nil, errors.New(`pqov: the JWK's "pub" is not the public key of its "priv"`)
	}
	return key, err
}

// Thumbprint is RFC 7638's, with SHA-256. It serves as the key's kid.
func (j JWK) Thumbprint() string {
	sum := sha256.Sum256([]byte(fmt.Sprintf(`{"alg":%q,"kty":%q,"pub":%q}`, j.Alg, j.Kty, j.Pub)))
	return base64url.EncodeToString(sum[:])
}

// JWK gives the key as a public JWK. An expanded, weakened or experimental key has none.
func (k *PublicKey) JWK() (JWK, error) {
	alg, err := k.Algorithm().Alg()
	if err != nil {
		return JWK{}, err
	}
	if strings.HasSuffix(string(k.Algorithm()), "-classic") {
		return JWK{}, errors.New("pqov: a JWK holds a compact public key, and an expanded one cannot be made compact")
	}
	return JWK{Kty: "AKP", Alg: alg, Pub: base64url.EncodeToString(k.raw)}, nil
}

// JWK gives the key as a private JWK, which holds the seed. Publish that of its PublicKey instead.
func (k *PrivateKey) JWK() (JWK, error) {
	jwk, err := k.public.JWK()
	if err != nil {
		return JWK{}, err
	}
	raw := k.Bytes()
	defer clear(raw)
	jwk.Priv = base64url.EncodeToString(raw[:k.public.seedLen()])
	return jwk, nil
}
