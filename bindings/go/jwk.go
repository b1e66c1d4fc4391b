package pqov

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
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

// UnmarshalJSON follows RFC 7517 where encoding/json would not: the case of a name counts, and a member that is
// null or empty is not the same as none.
func (j *JWK) UnmarshalJSON(text []byte) error {
	var members map[string]json.RawMessage
	if json.Unmarshal(text, &members) != nil || members == nil {
		return errors.New("pqov: a JWK must be a JSON object")
	}
	var read JWK
	for name, field := range map[string]any{"kty": &read.Kty, "alg": &read.Alg, "pub": &read.Pub, "priv": &read.Priv,
		"kid": &read.Kid, "use": &read.Use, "key_ops": &read.KeyOps} {
		value, has := members[name]
		if has && (string(value) == "null" || string(value) == `""` || json.Unmarshal(value, field) != nil) {
			return fmt.Errorf("pqov: the JWK's %q is empty, or has the wrong type", name)
		}
	}
	// It would read a null among strings as an empty one.
	var operations []any
	if json.Unmarshal(members["key_ops"], &operations) == nil && slices.Contains(operations, nil) {
		return errors.New(`pqov: the JWK's "key_ops" holds a null`)
	}
	*j = read
	return nil
}

var base64url = base64.RawURLEncoding

func joseName(algorithm Algorithm, standing string) string {
	if standing == "weakened" || standing == "experimental" {
		return ""
	}
	// These variants only store one key in different ways.
	name := string(algorithm)
	for _, variant := range []string{"-classic", "-pkc-skc", "-pkc"} {
		name = strings.TrimSuffix(name, variant)
	}
	return name
}

// Alg gives the algorithm's name in a JWK or a token. Weakened and experimental sets have none.
func (a Algorithm) Alg() (string, error) {
	found, err := a.find()
	if err != nil {
		return "", err
	}
	if found.jose == "" {
		return "", fmt.Errorf("pqov: %s is %s, and has no JWK and no tokens", found.name, found.standing)
	}
	return found.jose, nil
}

// compactVariant is the last, and so the most compact, of the algorithms with this alg.
func compactVariant(alg string) (*facts, error) {
	for i := len(catalogue) - 1; i >= 0 && alg != ""; i-- {
		if catalogue[i].jose == alg {
			return catalogue[i], nil
		}
	}
	return nil, fmt.Errorf("pqov: the alg %.60q is unknown, weakened or experimental", alg)
}

func memberBytes(name, text string) ([]byte, error) {
	raw, err := base64url.Strict().DecodeString(text)
	// Even the strict decoder passes over line ends.
	if err != nil || text == "" || base64url.EncodedLen(len(raw)) != len(text) {
		clear(raw)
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
	compact, err := compactVariant(j.Alg)
	if err != nil {
		return nil, err
	}
	raw, err := memberBytes("pub", j.Pub)
	if err != nil {
		return nil, err
	}
	return NewPublicKey(compact.name, raw)
}

// PublicKey gives the key of a public JWK. It refuses a private one, which has no place where keys are published.
func (j JWK) PublicKey() (*PublicKey, error) {
	if j.Priv != "" {
		return nil, errors.New(`pqov: this JWK is private: it has "priv", which must not be published`)
	}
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
	key, err := NewKeyFromSeed(public.name, seed)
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

func (f *facts) compactVariant() (*facts, error) {
	alg, err := f.name.Alg()
	if err != nil {
		return nil, err
	}
	return compactVariant(alg)
}

// JWK gives the key as a public JWK. An expanded, weakened or experimental key has none.
func (k *PublicKey) JWK() (JWK, error) {
	compact, err := k.compactVariant()
	if err != nil {
		return JWK{}, err
	}
	if compact.publicKeyLen != k.publicKeyLen {
		return JWK{}, errors.New("pqov: a JWK holds a compact public key, and an expanded one cannot be made compact")
	}
	return JWK{Kty: "AKP", Alg: k.jose, Pub: base64url.EncodeToString(k.raw)}, nil
}

// JWK gives the key as a private JWK, which holds the seed. Publish that of its PublicKey instead.
func (k *PrivateKey) JWK() (JWK, error) {
	compact, err := k.public.compactVariant()
	if err != nil {
		return JWK{}, err
	}
	raw := k.Bytes()
	defer clear(raw)
	seed := raw[:compact.seedLen]
	if compact.publicKeyLen != k.public.publicKeyLen {
		if k, err = NewKeyFromSeed(compact.name, seed); err != nil {
			return JWK{}, err
		}
	}
	jwk, err := k.public.JWK()
	jwk.Priv = base64url.EncodeToString(seed)
	return jwk, err
}
