# Formatters, linters and the type checker.

## make lint              clang-format, clang-tidy, ruff, mypy and shellcheck;  make format  applies the formatters

tracked = $(wildcard $(shell git ls-files --cached --others --exclude-standard $1))
C_FILES = $(call tracked,'*.c' '*.h' '*.cpp')
TEST_INCLUDES := $(patsubst %/,-I%,$(sort $(dir $(wildcard unit_tests/*.h unit_tests/*/*.h))))

.PHONY: lint format lint-style lint-tidy
lint:
	@$(MAKE) -s $(PARALLEL) -k lint-style lint-tidy

lint-style:
	@clang-format --dry-run -Werror $(C_FILES)
	ruff check -q . && ruff format -q --check .
	mypy --strict --no-error-summary $(filter-out unit_tests/% apps/python/tests/%,$(call tracked,'*.py'))
	shellcheck .ci/run $(call tracked,'*.sh')

# Outside a git checkout too, and without Python's tools, as the C sources need only clang-format.
format:
	@find src utils apps programs support benchmark examples submission unit_tests -name '*.[ch]' -o -name '*.cpp' | \
	    xargs clang-format -i
	@if command -v ruff >/dev/null; then ruff check -q --fix-only . && ruff format -q .; \
	    else echo 'note: ruff is not installed, so the Python files are left as they are.' >&2; fi

# clang-tidy sees each file as part of one instance, and of libpqov's instances one for each kind of arithmetic.
# tidy_flags.FOLDER/ or tidy_flags.FILE, by its base name, replaces these flags.
TIDY_FLAGS = $(BENCH_FLAGS) $(call kernel_flags,Ip-r3,avx2) $(TEST_INCLUDES) -Iprograms -Iapps/cli $(APP_FLAGS)
TIDY_M4 = -D$(call set_option,Ip-r3) -D_OV_PKC -DUOV_NO_HEAP -Isrc/m4 -Isrc -Iutils -Iprograms -Isupport
TIDY_BOARD = $(TIDY_M4) -DUOV_WIPED_STACK_BYTES=2560 --target=arm-none-eabi -mcpu=cortex-m4 \
    -isystem $(dir $(shell arm-none-eabi-gcc -print-file-name=libc.a))../include
tidy_flags.src/ref/ = $(call kernel_flags,Is,ref)
tidy_flags.src/simd/ = $(call kernel_flags,Is,gfni)
tidy_flags.src/instances/uov/ = -Isrc -Iutils
tidy_flags.src/m4/ = $(TIDY_M4)
tidy_flags.apps/cli/ = $(CLI_FLAGS)
tidy_flags.apps/python/native/ = $(NATIVE_FLAGS)
tidy_flags.submission/ = $(call kernel_flags,Is,ref)
tidy_flags.cli_fuzz.c = $(TIDY_FLAGS) $(CLI_FLAGS)
tidy_flags.cli_faults.c = $(TIDY_FLAGS) $(CLI_FLAGS)
tidy_flags.boot_loader.c = $(TIDY_M4)
tidy_flags.m4_incremental_test.c = $(TIDY_M4)
tidy_flags.m4_secrets_test.c = $(TIDY_BOARD)
tidy_flags.m4-measure.c = $(TIDY_BOARD)
tidy_flags.board.c = $(TIDY_BOARD)
TIDY_FILES = $(filter-out src/instances/uov/%,$(call tracked,'*.c')) src/instances/uov/Ip-r3-avx2.c src/instances/uov/Is-ssse3.c \
    src/instances/uov/Ip-r3-avx512.c

lint-tidy: $(OQS_DIR)/built
	@$(MAKE) $(TIDY_FILES:%=tidy/%)

tidy/%: FORCE
	@out=$$(clang-tidy --quiet $* -- -std=c11 $(or $(tidy_flags.$(notdir $*)),$(tidy_flags.$(dir $*)),$(TIDY_FLAGS)) 2>&1) || \
	    { echo "$$out"; exit 1; }
