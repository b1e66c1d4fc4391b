package pqovjwt

import (
	"encoding/json"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/golang-jwt/jwt/v5"

	"pqov"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func stored(ending string) []byte {
	return must(os.ReadFile("../../../unit_tests/stored/js/snova-I-K." + ending))
}

func expect(t *testing.T, err error, cause string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), cause) {
		t.Errorf("got %v, not %q", err, cause)
	}
}

func TestWhatJavaScriptHasStored(t *testing.T) {
	var jwk pqov.JWK
	var keys KeySet
	must(0, json.Unmarshal(stored("key.jwk"), &jwk))
	must(0, json.Unmarshal(stored("jwks"), &keys))
	key := must(jwk.PrivateKey())
	if !reflect.DeepEqual(must(key.JWK()), jwk) || !key.PublicKey().Equal(keys[jwk.Thumbprint()]) {
		t.Error("another key")
	}
	token := must(jwt.Parse(strings.TrimSpace(string(stored("jwt"))), keys.Keyfunc))
	if must(token.Claims.GetSubject()) != "alice" {
		t.Error("other claims")
	}
}

func TestBadJWKs(t *testing.T) {
	good := must(must(pqov.GenerateKey("uov-Is-pkc")).JWK())
	must(good.PrivateKey())
	for cause, change := range map[string]func(j *pqov.JWK){
		"kty":                func(j *pqov.JWK) { j.Kty = "OKP" },
		"unknown":            func(j *pqov.JWK) { j.Alg = "uov-is" },
		"weakened":           func(j *pqov.JWK) { j.Alg = "uov-Ip-r2" },
		"key_ops":            func(j *pqov.JWK) { j.KeyOps = []string{"verify"} },
		"canonical":          func(j *pqov.JWK) { j.Priv = strings.Repeat("A", 42) + "B" },
		"not the public key": func(j *pqov.JWK) { j.Priv = strings.Repeat("A", 43) },
		"length":             func(j *pqov.JWK) { j.Pub = "AAAA" },
	} {
		bad := good
		change(&bad)
		_, err := bad.PrivateKey()
		expect(t, err, cause)
	}
	_, err := NewSigner(must(pqov.GenerateKey("snova-I-X")))
	expect(t, err, "experimental")
	expect(t, json.Unmarshal(must(json.Marshal(map[string]any{"keys": []any{good}})), &KeySet{}), "private")
	expect(t, json.Unmarshal([]byte(`{"keys": [null, {"kty": "RSA"}]}`), &KeySet{}), "no key")
}

func TestAnExpandedKeySignsAsItsCompactOne(t *testing.T) {
	seed := make([]byte, 32)
	expanded, compact := must(pqov.NewKeyFromSeed("uov-Is-classic", seed)), must(pqov.NewKeyFromSeed("uov-Is-pkc-skc", seed))
	if !reflect.DeepEqual(must(expanded.JWK()), must(compact.JWK())) {
		t.Error("another JWK")
	}
	token := must(must(NewSigner(expanded)).Sign(jwt.MapClaims{}))
	must(jwt.Parse(token, must(NewKeySet(compact.PublicKey())).Keyfunc))
	must(jwt.Parse(token, Keyfunc(expanded.PublicKey())))
	_, err := expanded.PublicKey().JWK()
	expect(t, err, "compact")
}

func TestTheKeyDecides(t *testing.T) {
	key, other := must(pqov.GenerateKey(pqov.DefaultAlgorithm)), must(pqov.GenerateKey("snova-I-S"))
	keys := must(NewKeySet(key.PublicKey()))
	signed := func(m jwt.SigningMethod, key any, more string, claims jwt.MapClaims) string {
		token := jwt.NewWithClaims(m, claims)
		if more != "" {
			token.Header[more] = []string{"x"}
		}
		return must(token.SignedString(key))
	}
	must(jwt.Parse(signed(method("uov-Is"), key, "", jwt.MapClaims{}), keys.Keyfunc))
	ownKeyfunc := func(*jwt.Token) (any, error) { return key.PublicKey(), nil }
	_, err := jwt.Parse(signed(method("uov-Is"), key, "crit", jwt.MapClaims{}), ownKeyfunc)
	expect(t, err, "crit")
	for token, cause := range map[string]string{
		signed(jwt.SigningMethodNone, jwt.UnsafeAllowNoneSignatureType, "", jwt.MapClaims{}):         "but the key's",
		signed(jwt.SigningMethodHS256, key.PublicKey().Bytes(), "", jwt.MapClaims{}):                 "but the key's",
		signed(method("snova-I-S"), other, "", jwt.MapClaims{}):                                      "but the key's",
		signed(method("uov-Is"), key, "crit", jwt.MapClaims{}):                                       "crit",
		signed(method("uov-Is"), key, "kid", jwt.MapClaims{}):                                        "kid",
		signed(method("uov-Is"), key, "", jwt.MapClaims{"exp": 1}):                                   "expired",
		signed(method("uov-Is"), must(pqov.GenerateKey(pqov.DefaultAlgorithm)), "", jwt.MapClaims{}): "not valid",
		must(must(NewSigner(other)).Sign(jwt.MapClaims{})):                                           "no key with the kid",
	} {
		_, err := jwt.Parse(token, keys.Keyfunc)
		expect(t, err, cause)
	}
}
