# The static library of one PROJ=m4 instance, the programs that link it, and the report.

M4_LIBRARY := $(INSTANCE_DIR)/libpqov-m4.a

$(M4_LIBRARY): $(INSTANCE_OBJECTS) $(BUILD)/link.stamp
	$(call say,AR $@)
	@mkdir -p $(@D) && rm -f $@
	$(Q)$(AR) qcs $@ $(INSTANCE_OBJECTS)

programs: $(TOP_BUILD)/libpqov-m4.a
$(TOP_BUILD)/libpqov-m4.a: $(M4_LIBRARY) FORCE
	$(copy_if_changed)

# For `make instance-program PROGRAM=...`, besides those of every backend.
M4_PROGRAMS := m4-measure boot_loader m4_incremental_test m4_secrets_test kernel_test
sources.m4-measure := board/m4-measure.c
sources.boot_loader := examples/boot_loader.c
sources.m4_incremental_test := unit_tests/m4_incremental_test.c
link_flags.m4_incremental_test := -Wl,--wrap=pqov_internal_shake256_absorb
sources.m4_secrets_test := unit_tests/m4_secrets_test.c
link_flags.m4_secrets_test := -Wl,--wrap=pqov_internal_shake256_finish,--wrap=pqov_internal_wipe_dead_stack
sources.kernel_test := unit_tests/kernel_test.c unit_tests/kernel_calls.c
$(INSTANCE_DIR)/kernel_test: $(call objects,$(SET)-ref,$(wildcard src/ref/*.c) unit_tests/kernel_calls.c)

$(foreach p,$(ALL_PROGRAMS) $(M4_PROGRAMS),$(eval $(INSTANCE_DIR)/$p: $(call objects,$(INSTANCE_NAME),$(sources.$p))))
$(addprefix $(INSTANCE_DIR)/,$(ALL_PROGRAMS) $(M4_PROGRAMS)): $(M4_LIBRARY) board/mps2_an386.ld \
    $(call objects,$(UTILS_NAME),$(START_SOURCES))
	$(call link,$(link_flags.$(@F)))

# Every public function and what it takes from the C library, without any system calls: for its size only.
M4_API := crypto_sign crypto_sign_keypair crypto_sign_open crypto_sign_signature crypto_sign_verify \
    $(addprefix crypto_sign_verify_,init message key final)
$(INSTANCE_DIR)/footprint: $(M4_LIBRARY)
	$(Q)$(CC) $(M4_CPU) $(CFLAGS) -nostartfiles -Wl,--gc-sections,--entry=crypto_sign,--defsym=randombytes=0 \
	    $(addprefix -Wl$(comma)--require-defined=,$(M4_API)) $< -o $@

PYTHON ?= python3

.PHONY: report
report:
	@MAKE='$(MAKE)' $(PYTHON) board/report.py $(foreach s,$(SETS),$(foreach v,$(VARIANTS), \
	    $s,$(call set_param,$s),$(firstword $(call set_rounds,$s)),$v))
