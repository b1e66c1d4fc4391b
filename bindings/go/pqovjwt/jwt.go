// Package pqovjwt makes and checks JSON Web Tokens through golang-jwt, which checks the claims.
//
// Importing it registers a signing method for each alg. Those names are not registered with IANA.
package pqovjwt

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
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
	if err := public.Verify([]byte(text), signature); err != nil {
		return err
	}
	return checkSigned(text)
}

// checkSigned refuses what golang-jwt would let pass in the header and the claims, whichever Keyfunc gave the key.
func checkSigned(text string) error {
	encodedHeader, claims, _ := strings.Cut(text, ".")
	if !isCanonical(encodedHeader) || !isCanonical(claims) {
		return errNotCanonical
	}
	header, err := base64.RawURLEncoding.DecodeString(encodedHeader)
	// Only an escape can spell the name in another way, so most headers need not be parsed again.
	if err != nil || (!bytes.Contains(header, []byte("crit")) && bytes.IndexByte(header, '\\') < 0) {
		return err
	}
	var members map[string]json.RawMessage
	if err := json.Unmarshal(header, &members); err != nil || members["crit"] == nil {
		return err
	}
	return errors.New(`pqovjwt: the token's header has "crit", and no extension is known`)
}

var errNotCanonical = fmt.Errorf("pqovjwt: %w: it is not canonical base64url", jwt.ErrTokenMalformed)

// isCanonical takes a part that golang-jwt has decoded, so only padding or spare bits at its end can be wrong.
func isCanonical(part string) bool {
	var last [3]byte
	_, err := base64.RawURLEncoding.Strict().Decode(last[:], []byte(part[max(0, (len(part)-1)&^3):]))
	return err == nil
}

// keyFor refuses what a method cannot see: that the token names another library's method, and how its
// signature is spelt.
func keyFor(token *jwt.Token, key *pqov.PublicKey) (any, error) {
	if _, ours := token.Method.(method); !ours {
		if err := checkAlg(token.Method.Alg(), key); err != nil {
			return nil, err
		}
	}
	if !isCanonical(token.Raw[strings.LastIndexByte(token.Raw, '.')+1:]) {
		return nil, errNotCanonical
	}
	return key, nil
}

// Keyfunc gives jwt.Parse one key for every token. KeySet has a method of this name for several.
func Keyfunc(key *pqov.PublicKey) jwt.Keyfunc {
	return func(token *jwt.Token) (any, error) { return keyFor(token, key) }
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
		// The seed gives the compact public key that an expanded one does not.
		jwk, err = key.JWK()
	}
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
