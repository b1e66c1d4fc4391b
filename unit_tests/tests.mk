# The test targets, and the C test programs that test_*.py asks for.

## make test              the quick checks; ONLY=kat keeps those whose names start so, STRICT=1 fails on skips
##     PQOV_SAMPLES=FOLDER|none    key files from other software; STRICT=1 needs them, or none
## make test-ci           also the selection of slow checks that CI runs
## make test-full         every check, with the 100-record digests

PYTHON ?= python3
run_tests = @BUILD=$(BUILD) $(PYTHON) unit_tests/run_tests.py $(if $(STRICT),--strict) $1

.PHONY: test test-ci test-full
test:
	$(call run_tests,$(ONLY))
test-ci:
	$(call run_tests,--tier ci $(if $(AFTER),--after $(AFTER)) $(ONLY))
test-full:
	$(call run_tests,--tier full $(if $(AFTER),--after $(AFTER)) $(ONLY))

TEST_DIR := $(BUILD)/tests

# Programs over libpqov, which may look at its internal names too.
$(eval $(call object_rule,tests,$$(LIB_FLAGS) -Iprograms -Iunit_tests -pthread))

$(TEST_DIR)/%: $(call objects,tests,unit_tests/%.c) $(STATIC_LIB)
	$(call link,-pthread $(test_link_flags.$*))

$(TEST_DIR)/library_kat: $(call objects,tests,programs/kat_drbg.c)
test_link_flags.tokens_test := $(addprefix -Wl$(comma)--wrap=,madvise mlock getpid clock_gettime mmap munmap \
    pqov_internal_os_random pqov_internal_shake256_finish)

# One backend's kernels against ref's, for one set: kernel_test-SET-BACKEND.
define kernel_test_rule
$(TEST_DIR)/kernel_test-$1-$2: $(foreach b,$(sort $2 ref),$(call instance_objects,$1,$b) \
    $(call objects,$1-$b,unit_tests/kernel_calls.c)) $(call objects,$1-$2,unit_tests/kernel_test.c) \
    $(call objects,lib,$(UTILS_SOURCES)) $(BUILD)/link.stamp
	$$(call link)
endef
$(foreach s,$(SETS),$(foreach b,$(LIB_BACKENDS),$(eval $(call kernel_test_rule,$s,$b))))

# The utilities as AES, SHAKE and VARIANT choose them, compared with OpenSSL too if WITH_OPENSSL=1.
UTILS_TEST_NAME := $(UTILS_NAME)-test$(if $(WITH_OPENSSL),-openssl)
$(eval $(call object_rule,$(UTILS_TEST_NAME),-Iutils $(UTILS_FLAGS) $(if $(WITH_OPENSSL),-DUOV_TEST_OPENSSL $$(OPENSSL_CFLAGS))))

$(INSTANCE_DIR)/utils_test: $(call objects,$(UTILS_TEST_NAME),unit_tests/utils_test.c) $(UTILS_OBJECTS) FORCE
	$(call link,$(if $(USES_OPENSSL)$(WITH_OPENSSL),$(OPENSSL_LIBS)))
