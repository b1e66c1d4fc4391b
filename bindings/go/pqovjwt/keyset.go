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

func readMember(member []byte) (kid string, key *pqov.PublicKey, err error) {
	var jwk pqov.JWK
	if err = json.Unmarshal(member, &jwk); err == nil {
		key, err = jwk.PublicKey()
	}
	if err == nil && jwk.Kid == "" {
		jwk.Kid = jwk.Thumbprint()
	}
	return jwk.Kid, key, err
}

// UnmarshalJSON skips the keys that it cannot use, as RFC 7517 asks. It is an error if none is left.
func (s *KeySet) UnmarshalJSON(text []byte) error {
	var whole map[string]json.RawMessage
	var members []json.RawMessage
	if json.Unmarshal(text, &whole) != nil || json.Unmarshal(whole["keys"], &members) != nil {
		return errors.New(`pqovjwt: the JWK Set has no array "keys"`)
	}
	set, unusable := KeySet{}, errors.New("pqovjwt: the JWK Set has no key that can be used")
	for i, member := range members {
		kid, key, err := readMember(member)
		if err != nil {
			if i == 0 {
				unusable = fmt.Errorf("%w; of the first: %w", unusable, err)
			}
			continue
		}
		if other := set[kid]; other != nil && !other.Equal(key) {
			return fmt.Errorf("pqovjwt: two keys of the set have the kid %.60q", kid)
		}
		set[kid] = key
	}
	if len(set) == 0 {
		return unusable
	}
	*s = set
	return nil
}

// Keyfunc is for jwt.Parse. It finds the key by the token's kid, which a set of one key can do without.
func (s KeySet) Keyfunc(token *jwt.Token) (any, error) {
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
	return keyFor(token, key)
}
