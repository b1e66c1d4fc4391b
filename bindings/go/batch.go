package pqov

// #include <pqov.h>
import "C"

import (
	"fmt"
	"runtime"
	"unsafe"
)

// pinned gives the two arrays that libpqov takes for messages. They hold until pins is unpinned.
func pinned(pins *runtime.Pinner, messages [][]byte) (**C.uint8_t, *C.size_t) {
	starts, lens := make([]*C.uint8_t, len(messages)), make([]C.size_t, len(messages))
	for i, message := range messages {
		if len(message) > 0 {
			pins.Pin(&message[0])
			starts[i], lens[i] = at(message), size(message)
		}
	}
	return unsafe.SliceData(starts), unsafe.SliceData(lens)
}

// SignMany gives a signature of each message, in their order, faster than one by one. After an error it gives none.
func (k *PrivateKey) SignMany(messages [][]byte) ([][]byte, error) {
	var pins runtime.Pinner
	defer pins.Unpin()
	starts, lens := pinned(&pins, messages)
	joined, err := k.signatures(len(messages), func(s *secret, sigs []byte) C.pqov_status {
		return C.pqov_signer_sign_many(s.signer, at(sigs), size(sigs), starts, lens, C.size_t(len(messages)))
	})
	if err != nil {
		return nil, err
	}
	signatures, n := make([][]byte, len(messages)), k.public.signatureLen
	for i := range signatures {
		// Without spare capacity, so that appending to one cannot change the next.
		signatures[i], joined = joined[:n:n], joined[n:]
	}
	return signatures, nil
}

// VerifyMany is Verify for each message with its signature, and faster than one by one.
// The error is nil only if every signature is valid, and ErrSignature if any is not.
// valid always has a verdict for each message. After any other error, all are false.
func (k *PublicKey) VerifyMany(messages, signatures [][]byte) (valid []bool, err error) {
	count, n := len(messages), k.signatureLen
	valid = make([]bool, count)
	if len(signatures) != count {
		return valid, fmt.Errorf("pqov: the counts of messages and signatures differ: %d and %d", count, len(signatures))
	}
	// A signature of the wrong length keeps its place as zeros, and is invalid whatever becomes of those.
	joined, verdicts := make([]byte, count*n), make([]byte, count)
	for i, signature := range signatures {
		if len(signature) == n {
			copy(joined[i*n:], signature)
		}
	}
	var pins runtime.Pinner
	defer pins.Unpin()
	starts, lens := pinned(&pins, messages)
	err = k.withVerifier(func(v *C.pqov_verifier) C.pqov_status {
		return C.pqov_verifier_verify_many(v, at(verdicts), at(joined), size(joined), starts, lens, C.size_t(count))
	})
	for i, signature := range signatures {
		valid[i] = verdicts[i] == 1 && len(signature) == n
		if !valid[i] && err == nil {
			err = ErrSignature
		}
	}
	return valid, err
}
