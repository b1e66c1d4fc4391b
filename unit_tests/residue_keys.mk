# The programs of test_residue_keys.py, which record the blocks that they free.

PLANTED_WIPE := $(call objects,residue,unit_tests/safety/planted_wipe.c)
RECORDER := $(call objects,residue,unit_tests/safety/freed_blocks.c) $(PLANTED_WIPE)
RECORDER_FLAGS = $(call wrapping,free CRYPTO_clear_free) $(OPENSSL_LIBS)
$(eval $(call object_rule,residue,$$(KEYFILE_FLAGS) -Iunit_tests))
tidy_flags.unit_tests/safety/keyfile_residue.c = $(KEYFILE_FLAGS) -Iunit_tests

$(BUILD)/tests/keyfile_residue: $(call objects,residue,unit_tests/safety/keyfile_residue.c) $(RECORDER) \
    $(KEYFILE_OBJECTS) $(STATIC_LIB)
	$(call link,$(RECORDER_FLAGS))

$(BUILD)/tests/pqov_residue: $(RECORDER) $(CLI_PARTS)
	$(call link,$(RECORDER_FLAGS))

$(BUILD)/tests/provider_residue: $(call objects,residue,unit_tests/safety/provider_residue.c) $(RECORDER)
	$(call link,$(RECORDER_FLAGS))

$(BUILD)/tests/forgetful/$(notdir $(PROVIDER)): $(PLANTED_WIPE) $(PROVIDER_PARTS)
	$(call link,$(PROVIDER_LINK_FLAGS) $(call wrapping,CRYPTO_clear_free) $(OPENSSL_LIBS))
