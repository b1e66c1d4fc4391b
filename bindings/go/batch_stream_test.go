package pqov

import (
	"bytes"
	"errors"
	"os"
	"strings"
	"sync"
	"testing"
)

func eachKindOfKey(t *testing.T, test func(t *testing.T, key *PrivateKey, public *PublicKey)) {
	uov, snova := must(GenerateKey(DefaultAlgorithm)), must(GenerateKey("snova-I-K"))
	t.Run("uov", func(t *testing.T) { test(t, uov, uov.PublicKey()) })
	t.Run("compressed", func(t *testing.T) { test(t, uov, must(uov.PublicKey().Compressed())) })
	t.Run("snova", func(t *testing.T) { test(t, snova, snova.PublicKey()) })
}

func TestBatches(t *testing.T) {
	eachKindOfKey(t, func(t *testing.T, key *PrivateKey, public *PublicKey) {
		messages, text := [][]byte{nil}, bytes.Repeat([]byte("message"), 70)
		for i := 1; i < 70; i++ {
			messages = append(messages, text[i:5*i])
		}
		signatures := must(key.SignMany(messages))
		long := append(signatures[5], ^signatures[6][0])
		for i, message := range messages {
			must(0, public.Verify(message, signatures[i]))
		}
		must(public.VerifyMany(messages, signatures))
		must(public.VerifyMany(nil, must(key.SignMany(nil))))
		if valid, err := public.VerifyMany(messages, signatures[:69]); err == nil || valid[0] {
			t.Error("a missing signature passed")
		}

		wrong := map[int][]byte{0: signatures[1], 5: long, 6: signatures[6][1:], 69: nil}
		for i, signature := range wrong {
			signatures[i] = signature
		}
		valid, err := public.VerifyMany(messages, signatures)
		for i := range messages {
			if _, isWrong := wrong[i]; valid[i] == isWrong || !errors.Is(err, ErrSignature) {
				t.Error("signature", i, "gave", valid[i], err)
			}
		}
	})
}

func TestStreams(t *testing.T) {
	eachKindOfKey(t, func(t *testing.T, key *PrivateKey, public *PublicKey) {
		var stream Stream
		var whole []byte
		for _, piece := range [][]byte{nil, []byte("a"), make([]byte, 135), bytes.Repeat([]byte("b"), 1000)} {
			before := must(key.SignStream(&stream))
			must(0, public.Verify(whole, before))
			whole = append(whole, piece[:must(stream.Write(piece))]...)
			must(0, public.VerifyStream(&stream, must(key.Sign(nil, whole, nil))))
			if err := public.VerifyStream(&stream, before); errors.Is(err, ErrSignature) != (piece != nil) {
				t.Error("the signature from before the piece gave", err)
			}
		}
		if err := public.VerifyStream(&stream, nil); !errors.Is(err, ErrSignature) {
			t.Error("no signature gave", err)
		}
	})
}

func TestGoroutinesShareAStream(t *testing.T) {
	key, piece := must(GenerateKey("snova-I-K")), make([]byte, 100_000)
	var stream Stream
	var group sync.WaitGroup
	for i := 0; i < 8; i++ {
		group.Add(1)
		go func() {
			defer group.Done()
			must(stream.Write(piece))
		}()
	}
	group.Wait()
	must(0, key.PublicKey().Verify(bytes.Repeat(piece, 8), must(key.SignStream(&stream))))
}

func TestCompressedKeys(t *testing.T) {
	stored := func(name string) []byte { return must(os.ReadFile("../../unit_tests/stored/" + name)) }
	public := must(NewPublicKey("uov-Ip-r2-pkc", stored("bare.pub.raw")))
	compressed := must(public.Compressed())
	must(0, compressed.Verify(stored("message.txt"), stored("signature.raw")))
	if !compressed.Equal(public) || must(compressed.verifier()) == must(public.verifier()) {
		t.Error("not the same key with a verifier of its own")
	}
	_, err := must(GenerateKey("snova-I-K")).PublicKey().Compressed()
	if err == nil || !strings.Contains(err.Error(), "cannot be compressed") {
		t.Error("SNOVA gave", err)
	}
}
