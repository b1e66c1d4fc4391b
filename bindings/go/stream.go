package pqov

// #include <pqov.h>
import "C"

import (
	"io"
	"runtime"
	"sync"
)

// A Stream is a message that is written in pieces, in constant memory. Its zero value is the empty message.
// It belongs to no key, and may grow after it was signed or verified. Goroutines may share it. It must not be copied.
type Stream struct {
	lock  sync.Mutex
	state *streamState
}

type streamState struct {
	object *C.pqov_stream
	_      [16]byte // as in verifier
}

var _ io.Writer = (*Stream)(nil)

// with gives use the only access to the stream in C, which it makes at the first call.
func (s *Stream) with(use func(stream *C.pqov_stream) C.pqov_status) C.pqov_status {
	s.lock.Lock()
	defer s.lock.Unlock()
	if s.state == nil {
		state := &streamState{}
		if status := C.pqov_stream_init(&state.object); status != C.PQOV_OK {
			return status
		}
		runtime.SetFinalizer(state, func(state *streamState) { C.pqov_stream_free(state.object) })
		s.state = state
	}
	defer runtime.KeepAlive(s.state)
	return use(s.state.object)
}

// Write appends piece to the message.
func (s *Stream) Write(piece []byte) (int, error) {
	err := check(s.with(func(stream *C.pqov_stream) C.pqov_status {
		return C.pqov_stream_update(stream, at(piece), size(piece))
	}))
	if err != nil {
		return 0, err
	}
	return len(piece), nil
}

// SignStream is Sign for all that has been written to message. Verify accepts the signature too.
func (k *PrivateKey) SignStream(message *Stream) ([]byte, error) {
	return k.signatures(1, func(s *secret, sig []byte) C.pqov_status {
		return message.with(func(stream *C.pqov_stream) C.pqov_status {
			return C.pqov_signer_sign_final(s.signer, at(sig), size(sig), stream)
		})
	})
}

// VerifyStream is Verify for all that has been written to message.
func (k *PublicKey) VerifyStream(message *Stream, signature []byte) error {
	if len(signature) != k.signatureLen {
		return ErrSignature
	}
	return k.withVerifier(func(v *C.pqov_verifier) C.pqov_status {
		return message.with(func(stream *C.pqov_stream) C.pqov_status {
			return C.pqov_verifier_verify_final(v, at(signature), size(signature), stream)
		})
	})
}
