# Formatters, linters and the type checker.

## make lint              clang-format, clang-tidy, ruff, mypy and shellcheck;  make format  applies the formatters

tracked = $(wildcard $(shell git ls-files --cached --others --exclude-standard $1))

# clang-tidy sees each file as part of one instance. tidy_flags.FOLDER/ or tidy_flags.FILE replaces these flags.
TIDY_FLAGS = $(LIB_FLAGS) $(call instance_flags,Ip-r3,avx2) -Iprograms -Ibenchmark -Iunit_tests $(OPENSSL_CFLAGS)
tidy_flags.src/ref/ = $(call instance_flags,Is,ref)
tidy_flags.src/simd/ = $(call instance_flags,Is,gfni)

.PHONY: lint format lint-style lint-tidy
lint:
	@$(MAKE) -s $(PARALLEL) -k lint-style lint-tidy

lint-style:
	clang-format --dry-run -Werror $(call tracked,'*.c' '*.h' '*.cpp')
	ruff check -q . && ruff format -q --check .
	mypy --strict --no-error-summary $(filter-out unit_tests/% apps/python/tests/%,$(call tracked,'*.py'))
	shellcheck .ci/run $(call tracked,'*.sh')

lint-tidy:
	@$(MAKE) $(addprefix tidy/,$(call tracked,'*.c')) tidy-vectors

tidy = out=$$(clang-tidy --quiet $1 -- -std=c11 $2 2>&1) || { echo "$$out"; exit 1; }

tidy/%: FORCE
	@$(call tidy,$*,$(or $(tidy_flags.$*),$(tidy_flags.$(dir $*)),$(TIDY_FLAGS)))

# The other field and the other arithmetic of the shared vector loops.
tidy-vectors: FORCE
	@$(call tidy,$(wildcard src/simd/*.c),$(TIDY_FLAGS))

format:
	clang-format -i $(call tracked,'*.c' '*.h' '*.cpp')
	ruff check -q --fix-only . && ruff format -q .
