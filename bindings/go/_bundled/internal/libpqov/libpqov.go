// Package libpqov compiles the C code that the module's other packages call. Each C file here includes one of c/.
package libpqov

// // Link-time optimisation would move secrets into frames that are not wiped.
// #cgo CFLAGS: -std=c11 -O3 -g0 -fno-lto -fvisibility=hidden
// #cgo CPPFLAGS: -I${SRCDIR}/c/src -I${SRCDIR}/c/utils -I${SRCDIR}/c/include
// #cgo windows LDFLAGS: -lbcrypt
import "C"

import "embed"

// This makes `go mod vendor` copy the folder, and the build cache watch it. The linker leaves it out.
//
//go:embed c
var sources embed.FS
