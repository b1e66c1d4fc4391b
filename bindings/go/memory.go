package pqov

import "sync/atomic"

// A signer takes 280 KB to 3 MB of mapped pages, and a verifier 140 KB to 3.2 MB of C's heap.
const typicalExpansion = 512 << 10

// chargeExpansion makes about as much garbage as an expanded key takes of C's memory. The collector paces
// itself by Go's heap alone, and would otherwise let gigabytes of dropped keys wait for their finalizers.
func chargeExpansion() {
	garbage := make([]byte, typicalExpansion)
	sink.Store(&garbage[0])
	sink.Store(nil)
}

// sink keeps the compiler from leaving that allocation out.
var sink atomic.Pointer[byte]
