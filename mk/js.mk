# The npm package: two WebAssembly modules, each built by a make of its own, and TypeScript over them.

## make js-package        the npm package, as build/pqov-VERSION.tgz; needs npm, clang, lld and wasi-libc
##     WASM_CC= another compiler for wasm32-wasi, such as that of the WASI SDK
## make bench-js          its speed beside @noble/post-quantum and Node's Ed25519;  make bench-wasm  wasm against ref

WASM_CC ?= clang --target=wasm32-wasi
JS := bindings/js
JS_BUILD := $(BUILD)/js
JS_TOOLS := $(JS)/node_modules/.package-lock.json

.PHONY: js-package js-tools bench-js bench-wasm
js-tools: $(JS_TOOLS)
$(JS_TOOLS): $(JS)/package.json $(JS)/package-lock.json
	$(call say,Installing the tools of $(JS))
	$(Q)cd $(JS) && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error >&2

# Flags that were meant for this machine's compiler stay behind.
js_module = $(MAKE) --no-print-directory $(PARALLEL) CC=$(call quote,$(WASM_CC)) LD= CFLAGS= CPPFLAGS= LDFLAGS= LIBS= LDLIBS= \
    BUILD=$(JS_BUILD)/$1 $2 $(JS_BUILD)/$1/pqov.wasm

# Code is made small where its speed counts least. ref would run only if the self-test of wasm failed.
JS_SLOW = %-ref.o %/aes_bitsliced.o $(BUILD)/obj/js/% $(if $(VERIFY_ONLY),$(BUILD)/obj/lib/src/lib/% $(BUILD)/obj/lib/src/common/%)
JS_OPTIMISE = $(if $(filter $(JS_SLOW),$@),-Oz,$(if $(and $(VERIFY_ONLY),$(filter-out %/keccak.o,$@)),-Os,-O3))
JS_SHIPPED := BACKENDS=wasm 'OPTIMISE=$$(JS_OPTIMISE)'

js-package: $(JS_TOOLS)
	+@$(call js_module,full,$(JS_SHIPPED) VERIFY_ONLY=)
	+@$(call js_module,verify,$(JS_SHIPPED) VERIFY_ONLY=1 SCHEMES=uov SETS=Is)
	$(call say,NPM $(BUILD)/pqov-$(VERSION).tgz)
	$(Q)node $(JS)/pack.mjs $(JS_BUILD) $(VERSION) $(BUILD)

bench-js: js-package
	@node $(JS)/bench/peers.mjs $(JS_BUILD)/package

bench-wasm: js-package
	+@$(call js_module,ref,BACKENDS=ref VERIFY_ONLY=)
	@node $(JS)/bench/backends.mjs $(JS_BUILD) $(ONLY)

# A module exports those functions of exports.ts that it has. The small one does without key files.
ifdef WASM
JS_EXPORTS := $(shell sed -n 's/^ *\([a-z]*_[a-z_]*\)[^a-z_].*/\1/p' $(JS)/src/exports.ts)
JS_EXPORTS := $(filter-out $(if $(VERIFY_ONLY),pqov_der_%),$(JS_EXPORTS))
JS_LINKING := --no-entry --strip-all --compress-relocations $(addprefix --wrap=,malloc free getenv __wasi_random_get) \
    $(JS_EXPORTS:%=--export-if-defined=%)
$(BUILD)/obj/js/%.o: FLAGS = -Iinclude $(LIB_OPTIONS)
$(BUILD)/pqov.wasm: $(call objects,js,$(sort $(wildcard $(JS)/native/*.c apps/keyfile/der/*.c))) $(LIB_OBJECTS) \
    $(JS)/src/exports.ts $(BUILD)/link.stamp
	$(call link,-nostartfiles $(addprefix -Wl$(comma),$(JS_LINKING)))
endif
