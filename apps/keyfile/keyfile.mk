# The key-file module, which the command, the provider and the Python package link. It is never installed.

KEYFILE_SOURCES := $(sort $(wildcard apps/keyfile/*.c))
KEYFILE_FLAGS = -Iapps/keyfile -Isrc/lib $(OPENSSL_CFLAGS)
KEYFILE_OBJECTS := $(call objects,keyfile,$(KEYFILE_SOURCES))

$(eval $(call object_rule,keyfile,$$(KEYFILE_FLAGS)))
tidy_flags.apps/keyfile/ = $(KEYFILE_FLAGS)

$(BUILD)/tests/keyfile_test: $(call objects,keyfile,unit_tests/keyfile_test.c) $(KEYFILE_OBJECTS) $(STATIC_LIB)
	$(call link,-pthread $(OPENSSL_LIBS))
tidy_flags.unit_tests/keyfile_test.c = $(KEYFILE_FLAGS)

$(BUILD)/fuzz/keyfile_fuzz: $(KEYFILE_OBJECTS)
fuzz_flags.keyfile_fuzz = $(KEYFILE_FLAGS)
fuzz_libs.keyfile_fuzz = $(OPENSSL_LIBS)
tidy_flags.unit_tests/fuzz/keyfile_fuzz.c = $(KEYFILE_FLAGS) -Iunit_tests
