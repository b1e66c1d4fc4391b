# What each interface adds to the bare C call.

## make bench-interfaces  uov-Is through C, the command, the provider, Python, Rust and Go; needs cargo and go

.PHONY: bench-interfaces lint-interfaces
INTERFACES := benchmark/interfaces
INTERFACES_LIBS := $(call shared_lib,pqov-keyfile) $(SHARED_LIB)
INTERFACES_FLAGS = $(APP_FLAGS) -D_DEFAULT_SOURCE
tidy_flags.$(INTERFACES)/ = $(INTERFACES_FLAGS)
INTERFACES_CARGO = cd $(INTERFACES)/rust && CARGO_TARGET_DIR=$(abspath $(BUILD))/cargo
# Against the headers and libraries where they lie, since nothing is installed.
INTERFACES_GO = cd $(INTERFACES)/go && PKG_CONFIG=true CGO_CPPFLAGS='-I$(CURDIR)/include'

$(BUILD)/obj/interfaces/%.o: FLAGS = $(INTERFACES_FLAGS)
$(BUILD)/interfaces-c: $(call objects,interfaces,$(INTERFACES)/c_worker.c) $(INTERFACES_LIBS)
	$(call link,$(INTERFACES_LIBS) -Wl$(comma)-rpath$(comma)$(abspath $(BUILD)) $(OPENSSL_LIBS))

bench-interfaces:
	$(if $(filter Is,$(SETS)),,$(error make $@ times uov-Is, which this build leaves out))
	@$(MAKE) -s $(PARALLEL) apps python $(BUILD)/interfaces-c >&2
	@$(INTERFACES_CARGO) PQOV_BACKENDS='$(LIB_BACKENDS)' cargo build -q --release
	@$(INTERFACES_GO) CGO_LDFLAGS='$(abspath $(INTERFACES_LIBS)) -Wl,-rpath,$(abspath $(BUILD))' \
	    go build -buildvcs=false -o $(abspath $(BUILD))/interfaces-go
	@$(PYTHON) -B $(INTERFACES)/compare.py $(BUILD)

# After lint-rust, whose compiled dependencies it uses.
lint-interfaces: lint-rust
	$(INTERFACES_CARGO) cargo fmt --check -- --config-path $(CURDIR)/bindings/rust
	$(INTERFACES_CARGO) PQOV_BACKENDS=ref cargo clippy -q -- -D warnings
	! gofmt -l $(INTERFACES) | grep .
	$(INTERFACES_GO) go vet
