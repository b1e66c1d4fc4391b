# The targets that run checks. The checks build their programs themselves, with programs.mk.

## make test              the quick checks; ONLY=kat keeps those whose names start so, STRICT=1 fails on skips
## make test-ci           also the selection of slow checks that CI runs
## make test-full         every check, with the 100-record digests
## make valgrind          secrets marked undefined under Memcheck. TIER=full, here and below, goes beyond CI's selection
## make test-msan  test-traces  test-division      constant time where Valgrind cannot go
## make test-residue  test-failures  test-buffers  test-sanitizers  test-properties      see docs/security.md
## make fuzz [FUZZ_SECONDS=600] [ONLY=fuzz_verify]      the libFuzzer targets

TIER ?= ci
SAFETY_AREAS := msan traces division residue failures buffers sanitizers properties

# PYTEST= names a pytest, with xdist, that is installed already.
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
run_tests = @BUILD=$(BUILD) $(PYTEST) -c unit_tests/pytest.ini unit_tests -n logical --dist worksteal $1 --only $2

.PHONY: test test-ci test-full valgrind fuzz $(SAFETY_AREAS:%=test-%)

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
