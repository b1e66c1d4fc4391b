# Formatters, linters and the type checker.

## make lint              clang-format, clang-tidy, ruff, mypy, shellcheck, clippy, go vet, eslint and tsc;  make format  applies the formatters

tracked = $(wildcard $(shell git ls-files --cached --others --exclude-standard $1))
C_FILES = $(call tracked,'*.c' '*.h' '*.cpp')
TEST_INCLUDES := $(patsubst %/,-I%,$(sort $(dir $(wildcard unit_tests/*.h unit_tests/*/*.h))))

.PHONY: lint format lint-style lint-tidy lint-rust lint-go lint-js
lint:
	@$(MAKE) -s $(PARALLEL) -k lint-style lint-tidy lint-rust lint-go lint-js lint-interfaces

lint-style:
	$(PYTHON) -B -m mk.generate --check
	@clang-format --dry-run -Werror $(C_FILES)
	ruff check -q . && ruff format -q --check .
	mypy --strict --no-error-summary --explicit-package-bases $(call tracked,'src/*.py')
	mypy --strict --no-error-summary $(filter-out src/% unit_tests/% bindings/python/tests/% hardware/sim/test_% hardware/sim/axi_%,$(call tracked,'*.py'))
	shellcheck .ci/run $(call tracked,'*.sh')

# The least C that the crate can be built with.
lint-rust:
	cd bindings/rust && cargo fmt --check && CARGO_TARGET_DIR=$(abspath $(BUILD))/cargo PQOV_BACKENDS=ref \
	    cargo clippy -q --all-targets --no-default-features --features uov-is -- -D warnings

# Against the headers where they lie, since nothing is linked. Then the module of make go-module, with the least C.
lint-go:
	cd bindings/go && ! gofmt -l . | grep . && export PKG_CONFIG=true CGO_CPPFLAGS='-I$(CURDIR)/include' && \
	    go vet ./... && cd pqovjwt && go vet ./...
	$(MAKE) -s go-module BUILD=$(BUILD)/lint SETS=Is BACKENDS=ref && cd $(BUILD)/lint/go && go vet ./...

lint-js: $(JS_TOOLS)
	cd $(JS) && npx --no -- prettier --log-level warn --check . && npx --no -- tsc --noEmit && npx --no -- eslint .

# Outside a git checkout too, and without Python's tools, as the C sources need only clang-format.
format:
	@find include src utils apps $(wildcard bindings/python $(JS)/native) programs support benchmark examples submission unit_tests $(wildcard hardware research) -name '*.[ch]' -o -name '*.cpp' | \
	    xargs clang-format -i
	@if command -v ruff >/dev/null; then ruff check -q --fix-only . && ruff format -q .; \
	    else echo 'note: ruff is not installed, so the Python files are left as they are.' >&2; fi
	@if [ -d bindings ] && command -v rustfmt >/dev/null; then cd bindings/rust && cargo fmt; fi
	@if [ -d bindings ] && command -v gofmt >/dev/null; then gofmt -w bindings/go; fi
	@if [ -f $(JS_TOOLS) ]; then cd $(JS) && npx --no -- prettier --log-level warn --write .; fi

# clang-tidy sees each file as part of one instance, and of libpqov's instances one for each kind of arithmetic.
# tidy_flags.FOLDER/ or tidy_flags.FILE, by its base name, replaces these flags.
TIDY_FLAGS = $(BENCH_FLAGS) $(call kernel_flags,Ip-r3,avx2) $(TEST_INCLUDES) -Iprograms -Iapps/cli $(APP_FLAGS)
TIDY_M4 = -D$(option.Ip-r3) -D_OV_PKC -DPQOV_NO_HEAP -Isrc/m4 -Isrc -Iutils -Iprograms -Isupport
TIDY_BOARD = $(TIDY_M4) -DPQOV_WIPED_STACK_BYTES=2560 --target=arm-none-eabi -mcpu=cortex-m4 \
    -isystem $(dir $(shell arm-none-eabi-gcc -print-file-name=libc.a))../include
TIDY_WINDOWS = --target=x86_64-w64-mingw32 -isystem /usr/x86_64-w64-mingw32/include
tidy_flags.src/uov/ref/ = $(call kernel_flags,Is,ref)
tidy_flags.src/uov/simd/ = $(call kernel_flags,Is,gfni)
tidy_flags.src/ = -D$(option.Ip-r3) -Isrc/ref -Isrc -Iutils
tidy_flags.src/uov/ = $(tidy_flags.src/)
tidy_flags.src/instances/uov/ = -Isrc -Iutils
tidy_flags.src/instances/snova/ = -Isrc -Iutils
tidy_flags.src/m4/ = $(TIDY_M4)
tidy_flags.src/uov/m4/ = $(TIDY_M4)
tidy_flags.apps/cli/ = $(CLI_FLAGS)
tidy_flags.bindings/python/native/ = $(NATIVE_FLAGS)
tidy_flags.apps/system/ = $(CLI_FLAGS)
tidy_flags.files_windows.c = $(TIDY_WINDOWS)
tidy_flags.process_windows.c = $(TIDY_WINDOWS)
tidy_flags.os_windows.c = $(TIDY_WINDOWS)
tidy_flags.windows_pages.c = $(TIDY_WINDOWS) -Iinclude -Iutils -Isupport
tidy_flags.windows_rights.c = $(TIDY_WINDOWS) -Iapps/system -Isupport
tidy_flags.windows_max_path.c = $(TIDY_WINDOWS)
tidy_flags.os_wasm.c = --target=wasm32-wasi
tidy_flags.aes_wasm.c = --target=wasm32-wasi $(flags.wasm)
tidy_flags.bindings/js/native/ = --target=wasm32-wasi
tidy_flags.submission/ = $(call kernel_flags,Is,ref)
tidy_flags.hardware/driver/ = -Ihardware/driver
tidy_flags.hardware/sim/ = $(HW_FLAGS)
TIDY_INSTANCE = $(tidy_flags.src/) $(TEST_INCLUDES) -Iprograms -Isupport
tidy_flags.ov_failures.c = $(TIDY_INSTANCE)
tidy_flags.ov_test.c = $(TIDY_INSTANCE)
tidy_flags.nist_timing_bit.c = $(TIDY_INSTANCE)
tidy_flags.field_vectors.c = -DGF_Q=16 $(flags.avx2) -Isrc/avx2 -Isrc -Iutils -Isupport
tidy_flags.field_words.c = $(call kernel_flags,Is,ref) -Isupport
tidy_flags.field_snova.c = -Isrc/ref -Isrc -Iutils -Isupport
tidy_flags.field_m4.c = $(TIDY_M4)
tidy_flags.cli_fuzz.c = $(TIDY_FLAGS) $(CLI_FLAGS)
tidy_flags.list_fuzz.c = $(TIDY_FLAGS) $(CLI_FLAGS)
tidy_flags.cli_faults.c = $(TIDY_FLAGS) $(CLI_FLAGS)
TIDY_FIRMWARE = -I$(BUILD)/lint/firmware -Isrc -Iutils --target=arm-none-eabi -mcpu=cortex-m4 -ffreestanding -Iunit_tests/firmware/guest
tidy_flags.unit_tests/firmware/guest/ = $(TIDY_FIRMWARE) -DWITH_HOOKS
tidy_flags.emulator.c = -Isrc -Iutils -Isupport -isystem $(wildcard $(TEST_TOOLS)/lib/*/site-packages/unicorn/include)
tidy_flags.firmware.h = -xc -DPQOV_FIRMWARE -DPQOV_HARDENED -DPQOV_AES_TABLES -DCRYPTO_VERIFIERBYTES=4096 -D$(option.I-S) $(TIDY_M4)
tidy_flags.ref_signer.c = $(TIDY_INSTANCE)
tidy_flags.src/snova/m4/ = -D$(option.I-S) -DPQOV_NO_HEAP -Isrc/snova -Isrc/m4 -Isrc -Iutils
tidy_flags.boot_loader.c = $(TIDY_M4)
tidy_flags.m4_incremental_test.c = $(TIDY_M4)
tidy_flags.m4_secrets_test.c = $(TIDY_BOARD) -Iunit_tests/helpers
tidy_flags.m4-measure.c = $(TIDY_BOARD)
tidy_flags.board.c = $(TIDY_BOARD)
# The proofs' harnesses are never compiled, and leak and leave unwritten on purpose. Frama-C reads them instead.
TIDY_FILES = $(filter-out src/instances/uov/% src/instances/snova/% src/snova/% unit_tests/proofs/%,$(call tracked,'*.c')) src/instances/uov/Ip-r3-avx2.c src/instances/uov/Is-ssse3.c \
    src/instances/uov/Ip-r3-avx512.c $(addprefix src/instances/snova/,V-S.c 24-5-4.c kernels-avx2.c kernels-ref.c) \
    $(wildcard src/snova/m4/*.c src/*/firmware.h)

lint-tidy: $(OQS_DIR)/built $(NEED_PYTEST)
	@$(MAKE) firmware ALG=uov-Is-pkc BUILD=$(BUILD)/lint >/dev/null
	@$(MAKE) $(TIDY_FILES:%=tidy/%)

tidy/%: FORCE
	@out=$$(clang-tidy --quiet $* -- -std=c11 $(or $(tidy_flags.$(notdir $*)),$(tidy_flags.$(dir $*)),$(TIDY_FLAGS)) 2>&1) || \
	    { echo "$$out"; exit 1; }
