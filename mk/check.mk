# What a packager runs after building. It needs neither Python nor a network, unlike make test.

## make check             the library as it was built against the known answers, and the command; RUN= names an emulator

$(BUILD)/obj/check/%.o: FLAGS = -Iinclude -Iutils -Isupport -Iprograms
$(BUILD)/library_kat$(EXE): $(call objects,check,unit_tests/kat/library_kat.c programs/kat_drbg.c) $(STATIC_LIB)
	$(call link)

# Each set as the tables of digests name it and, after a colon, as KAT files do.
CHECKED_SETS := $(foreach s,$(SETS),$(word 2,$(known_answers.$s.$(firstword $(variants.$s)))):$(title.$s))

.PHONY: check
check: $(filter all lib apps,$(MAKECMDGOALS))
	$(if $(VERIFY_ONLY),$(error make check signs, which VERIFY_ONLY=1 leaves out))
	@$(MAKE) -s $(PARALLEL) $(BUILD)/library_kat$(EXE) $(if $(HAVE_APPS),$(BUILD)/pqov$(EXE))
	@RUN=$(call quote,$(RUN)) sh mk/check_library.sh $(BUILD)/library_kat$(EXE) '$(if $(HAVE_APPS),$(BUILD)/pqov$(EXE))' \
	    $(foreach s,$(CHECKED_SETS),'$s')
