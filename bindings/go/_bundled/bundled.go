package pqov

// #cgo CPPFLAGS: -I${SRCDIR}/internal/libpqov/c/include
import "C"

import _ "pqov/internal/libpqov" // the C code
