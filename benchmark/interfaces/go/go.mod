module interfaces

go 1.21

require pqov v0.0.0

replace pqov => ../../../bindings/go
