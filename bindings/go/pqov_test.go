package pqov

import (
	"bytes"
	"crypto"
	"crypto/aes"
	"crypto/cipher"
	"crypto/ed25519"
	"crypto/rsa"
	"crypto/sha256"
	"errors"
	"fmt"
	"math/big"
	"os"
	"regexp"
	"runtime"
	"strings"
	"sync"
	"testing"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// drbg is the key and the counter of NIST's AES-256 CTR_DRBG, as the KAT generators use it.
type drbg [48]byte

// next gives count bytes, and then mixes the seed into the state.
func (d *drbg) next(count int, seed []byte) []byte {
	whole := (count + 15) / 16 * 16
	stream := append(make([]byte, whole), make([]byte, 48)...)
	copy(stream[whole:], seed)
	first := new(big.Int).Add(new(big.Int).SetBytes(d[32:]), big.NewInt(1)).FillBytes(make([]byte, 16))
	cipher.NewCTR(must(aes.NewCipher(d[:32])), first).XORKeyStream(stream, stream)
	copy(d[:], stream[whole:])
	return stream[:count]
}

func firstRecord(algorithm Algorithm, title string) string {
	var requests, answers drbg
	entropy := make([]byte, 48)
	for i := range entropy {
		entropy[i] = byte(i)
	}
	requests.next(0, entropy)
	seed, msg := requests.next(48, nil), requests.next(33, nil)
	answers.next(0, seed)
	snova, seedLen := strings.HasPrefix(title, "SNOVA"), 32
	if snova {
		seedLen = 48
	}
	key := must(NewKeyFromSeed(algorithm, answers.next(seedLen, nil)))
	sig := must(key.signWithSalt(msg, answers.next(16, nil)))
	must(0, key.PublicKey().Verify(msg, sig))
	sm := append(bytes.Clone(msg), sig...)
	if snova {
		sm = append(sig, msg...)
	}
	return fmt.Sprintf("# %s\n\ncount = 0\nseed = %X\nmlen = 33\nmsg = %X\npk = %X\nsk = %X\nsmlen = %d\nsm = %X\n\n",
		title, seed, msg, key.PublicKey().Bytes(), key.Bytes(), len(sm), sm)
}

func TestKnownAnswers(t *testing.T) {
	read := func(name string) string { return string(must(os.ReadFile("../../" + name))) }
	tables := read("unit_tests/vectors/kat-digests.tsv") + read("unit_tests/vectors/snova-kat-digests.tsv")
	rows := regexp.MustCompile(`(?m)^([^#\s]+)\t(?:ssk\t\d|(\S+)\t10)\t\S+\t(\w+)`).FindAllStringSubmatch(tables, -1)
	for _, row := range rows {
		name, title, variant, digest := row[1], row[1], row[2], row[3]
		if variant != "" {
			set := regexp.MustCompile(`uov +` + name[4:] + ` +(\d+) +(\d+) +(\d+)`).FindStringSubmatch(read("src/sets.txt"))
			name, title = name+"-"+variant, "OV("+strings.Join(set[1:], ",")+")-"+variant
		}
		if fmt.Sprintf("%x", sha256.Sum256([]byte(firstRecord(Algorithm(name), title)))) != digest {
			t.Error("wrong digest for", name)
		}
	}
	if len(rows) != len(Algorithms()) {
		t.Errorf("%d rows for %d algorithms", len(rows), len(Algorithms()))
	}
}

func TestGoroutinesShareASigner(t *testing.T) {
	var signer crypto.Signer = must(GenerateKey(DefaultAlgorithm))
	public := signer.Public().(*PublicKey)
	var group sync.WaitGroup
	for _, msg := range [][]byte{nil, {}, []byte("data"), make([]byte, 1000)} {
		group.Add(1)
		go func(msg []byte) {
			defer group.Done()
			runtime.GC()
			sig := must(signer.Sign(nil, msg, crypto.Hash(0)))
			if public.Verify(msg, sig) != nil || bytes.Equal(sig, must(signer.Sign(nil, msg, nil))) {
				t.Error("not a fresh, valid signature")
			}
			for _, err := range []error{public.Verify([]byte("other"), sig), public.Verify(msg, sig[1:]), public.Verify(msg, nil)} {
				if !errors.Is(err, ErrSignature) {
					t.Error("not refused:", err)
				}
			}
		}(msg)
	}
	group.Wait()
}

func residentMiB(t *testing.T) int {
	var size, resident int
	text, err := os.ReadFile("/proc/self/statm")
	if err != nil {
		t.Skip(err)
	}
	must(fmt.Sscan(string(text), &size, &resident))
	return resident * os.Getpagesize() >> 20
}

var neighbours []*int64

// As in a server that sees each key once. SNOVA's keys are hundreds of times smaller than their expansions.
func TestDroppedKeysAreFreed(t *testing.T) {
	key := must(GenerateKey("snova-V-S-aes"))
	pk, sk, sig := key.PublicKey().Bytes(), key.Bytes(), must(key.Sign(nil, nil, nil))
	for name, use := range map[string]func(){
		"public": func() {
			// A small object that lives on, allocated just before the verifier and again just after it.
			public := must(NewPublicKey("snova-V-S-aes", pk))
			neighbours = append(neighbours, new(int64))
			must(0, public.Verify(nil, sig))
			neighbours = append(neighbours, new(int64))
		},
		"private": func() { must(NewPrivateKey("snova-V-S-aes", sk)) },
	} {
		runtime.GC()
		before, most := residentMiB(t), 0
		for i := 0; i < 600; i++ {
			use()
			most = max(most, residentMiB(t)-before)
		}
		t.Log(name, most, "MiB")
		if most > 200 { // all of them take 390
			t.Errorf("%s keys held %d MiB", name, most)
		}
	}
}

func TestOptionsWithNothingSetAreTaken(t *testing.T) {
	key := must(GenerateKey("snova-I-K"))
	for _, opts := range []crypto.SignerOpts{nil, crypto.Hash(0), &ed25519.Options{}, (*ed25519.Options)(nil)} {
		if err := key.PublicKey().Verify(nil, must(key.Sign(nil, nil, opts))); err != nil {
			t.Errorf("%#v: %v", opts, err)
		}
	}
}

func TestStanding(t *testing.T) {
	if got := must(Algorithm("snova-I-X").Standing()); got != "experimental" {
		t.Errorf("snova-I-X is %q", got)
	}
	if _, err := Algorithm("uov-Ip").Standing(); err == nil {
		t.Error("an unknown algorithm has a standing")
	}
}

func TestBadInput(t *testing.T) {
	key := must(GenerateKey("uov-Is-pkc"))
	damaged := key.Bytes()
	damaged[1000] ^= 1
	second := func(_ any, err error) error { return err }
	for _, c := range []struct {
		err   error
		cause string
	}{
		{second(GenerateKey("uov-Ip")), "unknown algorithm"},
		{second(GenerateKey("uov-Is\x00")), "unknown algorithm"},
		{second(NewKeyFromSeed("uov-Is", make([]byte, 31))), "length"},
		{second(NewPublicKey("uov-Is", nil)), "length"},
		{second(NewPrivateKey("uov-Is-pkc", append(key.Bytes(), 0))), "length"},
		{second(NewPrivateKey("uov-Is-pkc", damaged)), "damaged"},
		{second(key.Sign(nil, make([]byte, 32), crypto.SHA256)), "digest"},
		{second(key.Sign(nil, make([]byte, 64), &ed25519.Options{Hash: crypto.SHA512})), "digest"},
		{second(key.Sign(nil, nil, &ed25519.Options{Context: "x"})), "cannot honour"},
		{second(key.Sign(nil, nil, &rsa.PSSOptions{SaltLength: 8})), "cannot honour"},
	} {
		if c.err == nil || !strings.Contains(c.err.Error(), c.cause) {
			t.Errorf("got %v, not %q", c.err, c.cause)
		}
	}
}

func TestKeysCompareAndKeepTheirSecret(t *testing.T) {
	key, other := must(GenerateKey("snova-I-K")), must(GenerateKey("snova-I-K"))
	same := must(NewPrivateKey("SNOVA_I_K", key.Bytes()))
	if !key.Equal(same) || key.Equal(other) || !key.PublicKey().Equal(same.Public()) || key.PublicKey().Equal(other.Public()) {
		t.Error("Equal is wrong")
	}
	for _, verb := range []string{"%v", "%+v", "%s", "%x", "%d"} {
		secret := strings.Trim(fmt.Sprintf(verb, key.Bytes()[16:48]), "[]")
		if strings.Contains(fmt.Sprintf(verb+verb, key, *key), secret) {
			t.Error(verb, "prints the secret")
		}
	}
}
