package pqov

// The checkout's module links an installed libpqov. `make go-module` replaces this file with _bundled/.

// #cgo pkg-config: pqov
import "C"
