# The pqov command. It has libpqov linked in, so it runs wherever it is installed.

CLI_FLAGS = $(KEYFILE_FLAGS) -D_DEFAULT_SOURCE -D_FILE_OFFSET_BITS=64
$(eval $(call object_rule,cli,$$(CLI_FLAGS)))
tidy_flags.apps/cli/ = $(CLI_FLAGS)

CLI_PARTS := $(call objects,cli,$(sort $(wildcard apps/cli/*.c))) $(KEYFILE_OBJECTS) $(STATIC_LIB)

$(BUILD)/pqov: $(CLI_PARTS)
	$(call link,$(OPENSSL_LIBS))

$(BUILD)/tests/pqov_with_faults: $(call objects,cli,unit_tests/cli_faults.c) $(CLI_PARTS)
	$(call link,$(OPENSSL_LIBS) $(foreach f,fsync link rename open64 read,-Wl$(comma)--wrap=$f))

$(BUILD)/fuzz/cli_fuzz: $(filter-out %/cli_main.o,$(CLI_PARTS))
fuzz_flags.cli_fuzz = $(CLI_FLAGS) -Iapps/cli
fuzz_libs.cli_fuzz = $(OPENSSL_LIBS) -Wl,--wrap=report
tidy_flags.unit_tests/fuzz/cli_fuzz.c = $(fuzz_flags.cli_fuzz) -Iunit_tests

OPENSSL_APPS += $(BUILD)/pqov
OPENSSL_INSTALL_FILES += 755:$(BUILD)/pqov:BINDIR 644:$(BUILD)/packaging/pqov.1:MAN1DIR \
    644:apps/packaging/pqov.bash:COMPLETIONSDIR:pqov

## make bench-stream      CPU time of pqov sign and verify against openssl dgst -shake256 on one large file
.PHONY: bench-stream
bench-stream: $(BUILD)/pqov
	@$(PYTHON) apps/cli/stream_benchmark.py $<
