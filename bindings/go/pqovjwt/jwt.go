// Package pqovjwt makes and checks JSON Web Tokens through golang-jwt, which checks the claims.
//
// Importing it registers a signing method for each alg. Those names are not registered with IANA.
package pqovjwt

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/golang-jwt/jwt/v5"

	"pqov"
)

// A method takes only keys with its own alg, whatever a token's header says.
type method string

func init() {
	for _, algorithm := range pqov.Algorithms() {
		if alg, err := algorithm.Alg(); err == nil {
			jwt.RegisterSigningMethod(alg, func() jwt.SigningMethod { return method(alg) })
		}
	}
}

func (m method) Alg() string {
	return string(m)
}

func checkAlg(alg string, key *pqov.PublicKey) error {
	own, err := key.Algorithm().Alg()
	if err == nil && own != alg {
		return fmt.Errorf("pqovjwt: the alg is %.60q, but the key's is %q", alg, own)
	}
	return err
}

func (m method) Sign(text string, key any) ([]byte, error) {
	private, ok := key.(*pqov.PrivateKey)
	if !ok {
		return nil, fmt.Errorf("%w: %s signs with a *pqov.PrivateKey", jwt.ErrInvalidKeyType, m)
	}
	if err := checkAlg(m.Alg(), private.PublicKey()); err != nil {
		return nil, err
	}
	return private.Sign(nil, []byte(text), nil)
}

func (m method) Verify(text string, signature []byte, key any) error {
	public, ok := key.(*pqov.PublicKey)
	if !ok {
		return fmt.Errorf("%w: %s verifies with a *pqov.PublicKey", jwt.ErrInvalidKeyType, m)
	}
	if err := checkAlg(m.Alg(), public); err != nil {
		return err
	}
	return public.Verify([]byte(text), signature)
}

// A Signer makes tokens with one key. Goroutines may share it.
type Signer struct {
	key      *pqov.PrivateKey
	alg, kid string
}

// NewSigner makes one whose tokens have the key's thumbprint as their kid.
func NewSigner(key *pqov.PrivateKey) (*Signer, error) {
	jwk, err := key.PublicKey().JWK()
	if err != nil {
		return nil, err
	}
	return &Signer{key, jwk.Alg, jwk.Thumbprint()}, nil
}

// Sign gives the token in compact form.
func (s *Signer) Sign(claims jwt.Claims) (string, error) {
	token := jwt.NewWithClaims(method(s.alg), claims)
	token.Header["kid"] = s.kid
	return token.SignedString(s.key)
}

// A KeySet holds public keys by their kid. Package encoding/json reads and writes it as a JWK Set.
type KeySet map[string]*pqov.PublicKey

// NewKeySet gives each key its thumbprint as its kid.
func NewKeySet(keys ...*pqov.PublicKey) (KeySet, error) {
	set := KeySet{}
	for _, key := range keys {
		jwk, err := key.JWK()
		if err != nil {
			return nil, err
		}
		set[jwk.Thumbprint()] = key
	}
	return set, nil
}

// MarshalJSON gives the JWK Set to publish.
func (s KeySet) MarshalJSON() ([]byte, error) {
	keys := []pqov.JWK{}
	for kid, key := range s {
		jwk, err := key.JWK()
		if err != nil {
			return nil, err
		}
		jwk.Kid = kid
		keys = append(keys, jwk)
	}
	slices.SortFunc(keys, func(a, b pqov.JWK) int { return strings.Compare(a.Kid, b.Kid) })
	return json.Marshal(map[string]any{"keys": keys})
}

// UnmarshalJSON skips the keys that it cannot use, as RFC 7517 asks. It is an error if none is left.
func (s *KeySet) UnmarshalJSON(text []byte) error {
	var members struct{ Keys []json.RawMessage }
	if err := json.Unmarshal(text, &members); err != nil {
		return err
	}
	set := KeySet{}
	for _, member := range members.Keys {
		var jwk pqov.JWK
		if json.Unmarshal(member, &jwk) != nil {
			continue
		}
		key, err := jwk.PublicKey()
		if err != nil {
			continue
		}
		if jwk.Kid == "" {
			jwk.Kid = jwk.Thumbprint()
		}
		if other := set[jwk.Kid]; other != nil && !other.Equal(key) {
			return fmt.Errorf("pqovjwt: two keys of the set have the kid %.60q", jwk.Kid)
		}
		set[jwk.Kid] = key
	}
	if len(set) == 0 {
		return errors.New("pqovjwt: the JWK Set has no key that can be used")
	}
	*s = set
	return nil
}

// Keyfunc is for jwt.Parse. It finds the key by the token's kid, which a set of one key can do without.
// It refuses a token whose alg is not the key's, or that has crit.
func (s KeySet) Keyfunc(token *jwt.Token) (any, error) {
	if _, has := token.Header["crit"]; has {
		return nil, errors.New(`pqovjwt: the token's header has "crit", and no extension is known`)
	}
	given, has := token.Header["kid"]
	kid, _ := given.(string)
	key := s[kid]
	if !has && len(s) == 1 {
		for _, key = range s {
		}
	}
	if key == nil {
		return nil, fmt.Errorf("pqovjwt: the key set has no key with the kid %.60q", kid)
	}
	return key, checkAlg(token.Method.Alg(), key)
}
