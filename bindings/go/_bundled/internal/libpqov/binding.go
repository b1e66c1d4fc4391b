//go:build go1.24

package libpqov

// // Lazy binding would save every vector register, secrets and all, deep in the stack at a first call.
// #cgo linux LDFLAGS: -Wl,-z,now
import "C"
