# The targets that run checks. The checks build their programs themselves, with programs.mk.

## make test              the quick checks; ONLY=kat keeps those whose names start so, STRICT=1 fails on skips
## make test-ci           also the selection of slow checks that CI runs
## make test-full         every check, with the 100-record digests
## make valgrind          secrets marked undefined under Memcheck. TIER=full, here and below, goes beyond CI's selection
## make test-msan  test-traces  test-division      constant time where Valgrind cannot go
## make test-residue  test-failures  test-buffers  test-sanitizers  test-properties      see docs/assurance.md
## make test-glitches     skipped instructions and flipped bits in emulated firmware; see docs/cortex-m4.md
## make fuzz [FUZZ_SECONDS=600] [ONLY=fuzz_verify]      the libFuzzer targets
## make prove [ONLY='uov-Is ref 64']      the proofs with Frama-C, or the rows that have all these words
## make coverage          the lines of src/lib, src/common, UOV's core and apps/ that the checks run; needs gcc and gcovr

TIER ?= ci
SAFETY_AREAS := msan traces division residue failures buffers sanitizers properties glitches

# PYTEST= names a pytest, with xdist, that is installed already. make prove then needs it in PYTHON= too.
TEST_TOOLS := $(BUILD)/pytest
PYTEST ?= $(TEST_TOOLS)/bin/python -m pytest
NEED_PYTEST := $(if $(filter $(TEST_TOOLS)/%,$(PYTEST)),$(TEST_TOOLS)/installed)

$(TEST_TOOLS)/installed: unit_tests/requirements.txt
	$(call say,Installing pytest in $(@D))
	@$(PYTHON) -m venv --clear $(@D) && $(@D)/bin/python -m pip install -q --disable-pip-version-check -r $< || { \
	    echo "error: cannot install pytest. That takes Python 3.9 with its venv module (Debian: python3-venv) and a package"; \
	    echo "index. If you have pytest 8.3 and pytest-xdist already, add PYTEST='python3 -m pytest'."; exit 1; } >&2
	@touch $@

# The options for the tier, then the prefixes of the names.
pytest = $(PYTEST) -c unit_tests/pytest.ini unit_tests -n logical --dist worksteal $1 --only $2
run_tests = @BUILD=$(BUILD) $(pytest)

.PHONY: test test-ci test-full valgrind fuzz prove coverage $(SAFETY_AREAS:%=test-%)

# The suite chooses its own instances and tools. Naming one means that instance, unless ONLY names checks too.
ifneq ($(if $(call on_command_line,ONLY),,$(INSTANCE_CHOSEN)$(ASAN)$(UBSAN)$(VALGRIND)$(call on_command_line,DEBUG)$(GPROF)),)
test: instance-test
valgrind: instance-valgrind
else
test: $(NEED_PYTEST)
	$(call run_tests,,$(ONLY))
valgrind: $(NEED_PYTEST)
	$(call run_tests,--tier $(TIER),valgrind.)
endif

test-ci test-full: test-%: $(NEED_PYTEST)
	$(call run_tests,--tier $* $(if $(AFTER),--after $(AFTER)),$(ONLY))

also_in.residue := residue_keys.
also_in.failures := library.limits kernels.against_ref
also_in.properties := kernels.against_ref
also_in.buffers := library.limits
$(SAFETY_AREAS:%=test-%): test-%: $(NEED_PYTEST)
	$(call run_tests,--tier $(TIER),$*. $(also_in.$*))

fuzz: $(NEED_PYTEST)
	$(call run_tests,--tier $(TIER),$(if $(ONLY),'fuzz.target $(ONLY)',fuzz.))

prove: $(NEED_PYTEST)
	@BUILD=$(BUILD) PYTHONPATH=unit_tests $(if $(NEED_PYTEST),$(TEST_TOOLS)/bin/python,$(PYTHON)) -m proofs.prove $(ONLY)

# The checks that use the ordinary build, but for one whose limit on files would stop gcov too.
# Kernels are compared with ref's instead, and counting in them would be slow.
COVERAGE := $(BUILD)/coverage
COVERED := ^(src/lib/|src/common/|src/uov/[a-z_]*[.]|apps/|bindings/python/native/)
COVERAGE_FLAGS := -O1 -DPQOV_COVERAGE --coverage -fprofile-update=atomic -fprofile-filter-files='$(COVERED)'
COVERING := kat.library kat.signatures library.api library.limits library.threads library.unusable tokens.used_once \
    failures properties buffers.overlaps buffers.inputs pqov_headers.ov_ pqov_headers.plain_names \
    build.programs cli keyfile provider python.pytest

# From nothing, since gcovr stops at the notes of an object that is older than its source.
coverage: $(NEED_PYTEST)
	@command -v gcovr >/dev/null || { echo 'error: make coverage needs gcovr.' >&2; exit 1; }
	@rm -rf $(COVERAGE) && mkdir -p $(COVERAGE)/html
	@BUILD=$(COVERAGE) CC=gcc CFLAGS=$(call quote,$(COVERAGE_FLAGS)) LDLIBS=--coverage \
	    $(call pytest,--tier $(TIER) -k 'not (asan or ssse3 or gfni or no_room or strict_run or qemu)',$(or $(ONLY),$(COVERING)))
	@gcovr --filter '$(COVERED)' --exclude bindings/python/tests/ --html-details $(COVERAGE)/html/index.html --txt -s $(COVERAGE)
	@echo 'Line by line: $(COVERAGE)/html/index.html'
