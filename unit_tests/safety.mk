# The checks of constant time, wiping, failures and memory safety, and the programs that they ask for.

## make valgrind          secrets marked undefined under Memcheck. TIER=full, here and below, goes beyond CI's selection
## make test-msan  test-traces  test-division      constant time where Valgrind cannot go
## make test-residue  test-failures  test-buffers  test-sanitizers  test-properties      see docs/security.md
## make fuzz [FUZZ_SECONDS=600] [ONLY=fuzz_verify]      the libFuzzer targets

TIER ?= ci
SAFETY_AREAS := msan traces division residue failures buffers sanitizers properties

.PHONY: valgrind fuzz $(addprefix test-,$(SAFETY_AREAS))
valgrind:
	$(call run_tests,--tier $(TIER) valgrind.)
$(addprefix test-,$(SAFETY_AREAS)): test-%:
	$(call run_tests,--tier $(TIER) $*. $(also_in.$*))
also_in.residue := residue_keys.
also_in.failures := library.limits kernels.against_ref
also_in.properties := kernels.against_ref
also_in.buffers := library.limits
fuzz:
	$(call run_tests,--tier $(TIER) $(if $(ONLY),'fuzz.target $(ONLY)',fuzz.))

SAFETY_FLAGS = -Iunit_tests -Iunit_tests/safety -Iunit_tests/fuzz -pthread
NIST_TEST_FLAGS := $(call header_flags,$(SET),$(PROJ)) -Isrc/lib -D$(word 2,$(variant.$(VARIANT))) $(UTILS_FLAGS)
$(eval $(call object_rule,safety,$$(LIB_FLAGS) $$(SAFETY_FLAGS)))
$(eval $(call object_rule,$(INSTANCE_NAME)-safety,$(NIST_TEST_FLAGS) $$(SAFETY_FLAGS) $$(OPENSSL_CFLAGS)))

# $(SAFETY_DIR)/NAME is a program of unit_tests/safety or unit_tests, and NAME-planted the same with planted.c.
SAFETY_DIR := $(BUILD)/safety
wrapping = $(addprefix -Wl$(comma)--wrap=,$1)
PLANTED := $(call objects,safety,unit_tests/safety/planted.c)
PLANTED_FLAGS := $(call wrapping,pqov_sign pqov_verify pqov_signer_new \
    $(addprefix pqov_internal_,shake256_absorb wipe_dead_stack tokens_discard workspace_free))

define safety_rule
$(SAFETY_DIR)/$1 $(SAFETY_DIR)/$1-planted: $2
	$$(call link,-pthread $$(test_link_flags.$1) $$(if $$(filter %-planted,$$@),$$(PLANTED_FLAGS)))
$(SAFETY_DIR)/$1-planted: $(PLANTED)
endef
LIBRARY_TESTS := $(addprefix unit_tests/,resources_test.c threads_test.c $(addprefix safety/,constant_time.c \
    residue.c retries.c signer_faults.c guard_pages.c overlaps.c long_stream.c properties.c system_random.c \
    changing_inputs.c))
$(foreach f,$(LIBRARY_TESTS),$(eval $(call safety_rule,$(basename $(notdir $f)),$(call objects,safety,$f) $(STATIC_LIB))))

$(foreach p,signer_faults guard_pages overlaps properties,$(eval test_link_flags.$p := $$(call wrapping,pqov_internal_os_random pqov_internal_os_moment_now)))
test_link_flags.changing_inputs := $(call wrapping,pqov_internal_shake256_finish pqov_internal_workspace_free)
test_link_flags.system_random := $(call wrapping,getrandom open read)
override test_link_flags.resources_test := $(call wrapping,malloc free mmap munmap pqov_internal_os_random)
test_link_flags.constant_time := $(call wrapping,pqov_internal_os_random pqov_internal_os_moment_now pqov_internal_shake256_finish)
kernel_wraps = $(call wrapping,$(foreach s,$(SETS),$(foreach b,$(LIB_BACKENDS),pqov_internal_ov$(call set_qnm,$s,_)_$b_$1)))
test_link_flags.residue := $(test_link_flags.constant_time) $(call wrapping,malloc free mmap munmap) $(call kernel_wraps,apply_oil)
test_link_flags.retries := $(call kernel_wraps,solve)

$(SAFETY_DIR)/kernel_test-planted: $(call instance_objects,Is,ref) $(call objects,lib,$(UTILS_SOURCES)) \
    $(call objects,Is-ref,$(addprefix unit_tests/,kernel_calls.c kernel_test.c safety/planted_solver.c))
	$(call link,$(call wrapping,pqov_internal_ov$(call set_qnm,Is,_)_ref_solve))

$(addprefix $(INSTANCE_DIR)/,nist_safety nist_residue): $(INSTANCE_DIR)/%: \
    $(call objects,$(INSTANCE_NAME)-safety,unit_tests/safety/%.c) $(INSTANCE_OBJECTS)
	$(call link,$(call wrapping,free $(if $(filter nist_safety,$*),malloc pqov_internal_shake256_finish)) $(if $(USES_OPENSSL),$(OPENSSL_LIBS)))

# Every unit_tests/fuzz/NAME.c is a target. Another makefile may give it fuzz_flags.NAME and fuzz_libs.NAME,
# and more objects as prerequisites of $(BUILD)/fuzz/NAME.
$(eval $(call object_rule,fuzz,$$(LIB_FLAGS) $$(SAFETY_FLAGS) -fsanitize-coverage=trace-cmp $$(fuzz_flags.$$(notdir $$*))))

$(BUILD)/fuzz/%: $(call objects,fuzz,unit_tests/fuzz/%.c) $(STATIC_LIB)
	$(call link,-fsanitize=fuzzer $(fuzz_libs.$*))

$(BUILD)/fuzz/fuzz_verify-planted: $(call objects,fuzz,unit_tests/fuzz/fuzz_verify.c) $(PLANTED) $(STATIC_LIB)
	$(call link,-fsanitize=fuzzer $(PLANTED_FLAGS))

# kernel_calls.h wants a set, though its type is the same for all.
fuzz_flags.fuzz_backends = -D$(call set_option,Is)
$(BUILD)/fuzz/fuzz_backends: $(foreach s,$(SETS),$(foreach b,$(LIB_BACKENDS),$(call objects,$s-$b,unit_tests/kernel_calls.c)))

fuzz_flags.fuzz_open = $(NIST_TEST_FLAGS)
$(BUILD)/fuzz/fuzz_open: $(INSTANCE_OBJECTS)

tidy_flags.unit_tests/fuzz/ = $(TIDY_FLAGS) $(SAFETY_FLAGS)
tidy_flags.unit_tests/safety/ = $(TIDY_FLAGS) $(SAFETY_FLAGS)
