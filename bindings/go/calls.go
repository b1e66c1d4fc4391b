//go:build go1.24

package pqov

// These keep no pointer and never call Go, so a caller's buffers can stay on its stack.

// #cgo noescape pqov_signer_sign
// #cgo nocallback pqov_signer_sign
// #cgo noescape pqov_verifier_verify
// #cgo nocallback pqov_verifier_verify
import "C"
