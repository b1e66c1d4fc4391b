package pqovjwt

// The verdicts that every interface must agree on. The file's header explains each type of group.
// They are run from here, since only this module sees all three packages.

import (
	"encoding/hex"
	"encoding/json"
	"flag"
	"os"
	"slices"
	"testing"

	"github.com/golang-jwt/jwt/v5"

	"pqov"
	"pqov/keyfile"
)

var lacks = flag.String("lacks", "", "the flag of the valid cases that this module must refuse")

type hexBytes []byte

func (h *hexBytes) UnmarshalText(text []byte) (err error) {
	*h, err = hex.DecodeString(string(text))
	return err
}

type group struct {
	Type, Thumbprint        string
	Algorithm               pqov.Algorithm
	PrivateKeyDer, Msg, Sig hexBytes
	Tests                   []vector
}

type vector struct {
	TcID                                     int
	Comment, Result, Text, Passphrase, Token string
	Flags                                    []string
	Msg, Sig, Hex                            hexBytes
	JWK, JWKS                                json.RawMessage
}

func (g group) publicHalf() *pqov.PublicKey {
	return must(keyfile.ParsePrivateKey(g.PrivateKeyDer, nil)).PublicKey()
}

func signatureVerdicts(key *pqov.PublicKey, v vector) []bool {
	var stream pqov.Stream
	must(stream.Write(v.Msg))
	var messages, signatures [][]byte
	for len(messages) < 20 {
		messages, signatures = append(messages, v.Msg), append(signatures, v.Sig)
	}
	verdicts, err := key.VerifyMany(messages, signatures)
	verdicts = append(verdicts, err == nil, key.Verify(v.Msg, v.Sig) == nil, key.VerifyStream(&stream, v.Sig) == nil)
	if compressed, err := key.Compressed(); err == nil {
		verdicts = append(verdicts, compressed.Verify(v.Msg, v.Sig) == nil)
	}
	return verdicts
}

func readKey(kind string, v vector) (*pqov.PublicKey, error) {
	var jwk pqov.JWK
	if v.JWK != nil {
		if err := json.Unmarshal(v.JWK, &jwk); err != nil {
			return nil, err
		}
	}
	file := append([]byte(v.Text), v.Hex...)
	var key *pqov.PrivateKey
	var err error
	switch kind {
	case "PublicKeyFile":
		return keyfile.ParsePublicKey(file)
	case "PublicJwk":
		return jwk.PublicKey()
	case "PrivateKeyFile":
		key, err = keyfile.ParsePrivateKey(file, []byte(v.Passphrase))
	case "PrivateJwk":
		key, err = jwk.PrivateKey()
	default:
		panic("a group of the unknown type " + kind)
	}
	if err != nil {
		return nil, err
	}
	return key.PublicKey(), nil
}

func accepts(token string, keys jwt.Keyfunc) bool {
	parsed, err := jwt.Parse(token, keys)
	if err == nil && must(parsed.Claims.GetSubject()) != "alice" {
		panic("other claims in " + token)
	}
	return err == nil
}

// verdicts gives those of every way to make the check.
func (g group) verdicts(t *testing.T, v vector) []bool {
	switch g.Type {
	case "SignatureVerify":
		return signatureVerdicts(g.publicHalf(), v)
	case "Token":
		keys, err := NewKeySet(g.publicHalf())
		return []bool{accepts(v.Token, Keyfunc(g.publicHalf())), err == nil && accepts(v.Token, keys.Keyfunc)}
	case "TokenWithKeySet":
		var keys KeySet
		return []bool{json.Unmarshal(v.JWKS, &keys) == nil && accepts(v.Token, keys.Keyfunc)}
	}
	key, err := readKey(g.Type, v)
	if err == nil && (key.Algorithm() != g.Algorithm || key.Verify(g.Msg, g.Sig) != nil ||
		(g.Thumbprint != "" && must(key.JWK()).Thumbprint() != g.Thumbprint)) {
		t.Errorf("%d: %s: another key was read", v.TcID, v.Comment)
	}
	return []bool{err == nil}
}

func TestSharedVerdicts(t *testing.T) {
	var file struct {
		NumberOfTests int
		TestGroups    []group
	}
	must(0, json.Unmarshal(must(os.ReadFile("../../../unit_tests/vectors/verdicts.json")), &file))
	count := 0
	for _, g := range file.TestGroups {
		for _, v := range g.Tests {
			expected := v.Result == "valid" && !slices.Contains(v.Flags, *lacks)
			if verdicts := g.verdicts(t, v); slices.Contains(verdicts, !expected) {
				t.Errorf("%d: %s: %v", v.TcID, v.Comment, verdicts)
			}
			count++
		}
	}
	if count == 0 || count != file.NumberOfTests {
		t.Errorf("%d of %d cases were run", count, file.NumberOfTests)
	}
}
