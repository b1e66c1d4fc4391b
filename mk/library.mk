# libpqov, static and shared, from the files that src/sources.txt lists.

VERSION := $(shell sed -n 's/^.define PQOV_VERSION "\(.*\)"/\1/p' include/pqov.h)
SOVERSION := 0

VERIFY_ONLY :=
override VERIFY_ONLY := $(filter-out 0,$(VERIFY_ONLY))
SCHEMES := $(ALL_SCHEMES)
$(if $(filter-out $(ALL_SCHEMES),$(or $(SCHEMES),none)),$(call refuse,SCHEMES,$(ALL_SCHEMES)))
SETS_OF_SCHEMES := $(foreach s,$(SCHEMES),$(sets.$s))
SETS := $(SETS_OF_SCHEMES)
BACKENDS := $(ALL_BACKENDS)
$(if $(filter-out $(SETS_OF_SCHEMES),$(or $(SETS),none)),$(call refuse,SETS,$(SETS_OF_SCHEMES)))
$(if $(VERIFY_ONLY),$(call choose,VERIFY_ONLY,1))
$(if $(filter-out $(ALL_BACKENDS),$(BACKENDS)),$(call refuse,BACKENDS,$(ALL_BACKENDS)))
LIB_BACKENDS := $(call for_target,$(filter $(BACKENDS) ref,$(ALL_BACKENDS)))
# A WebAssembly module has vectors or has none, so there the flag is for every file.
CODE_FLAGS += $(if $(filter wasm,$(LIB_BACKENDS)),$(flags.wasm))
LIB_COMPILATIONS := $(call compilations,$(LIB_BACKENDS))

# Every build compiles the whole list. These are the options that leave out all but the sets $1.
LIB_SOURCES := $(shell sed -n '/^[a-z]/p' src/sources.txt)
left_out = $(addprefix -DPQOV_WITHOUT_,$(filter-out $(BACKENDS) ref,$(ALL_BACKENDS)) $(foreach s,$(filter-out $1,$(ALL_SETS)),$(identifier.$s)))
LEFT_OUT := $(call left_out,$(SETS))
LIB_OPTIONS := $(if $(VERIFY_ONLY),-DPQOV_VERIFY_ONLY)
LIB_OBJECTS := $(call objects,lib,$(LIB_SOURCES))

# Compiled in two thirds of the time, and no slower: its loops are unrolled in the source.
quicker = $(if $(filter $(call compilations,$(RARE_BACKENDS)),$1),-O2)
# extra.BACKEND is for checks that replace an instruction.
$(BUILD)/obj/lib/%.o: FLAGS = -Isrc -Iutils $(LEFT_OUT) $(LIB_OPTIONS) $(call quicker,$(lastword $(subst -, ,$*))) $(extra.$(lastword $(subst -, ,$*)))

STATIC_LIB := $(BUILD)/libpqov.a

# Of the shared library lib$1: what the linker writes, what a program asks for, what is installed, and the flags.
ifdef APPLE
shared_lib = $(BUILD)/lib$1.dylib
soname = lib$1.$(SOVERSION).dylib
shared_file = lib$1.$(VERSION).dylib
shared_flags = -dynamiclib -install_name @rpath/$(call soname,$1) -current_version $(VERSION)
else ifdef WINDOWS
shared_lib = $(BUILD)/lib$1.dll
soname = lib$1.dll
shared_file = lib$1.dll
shared_flags = -shared -Wl,--out-implib,$(call shared_lib,$1).a
else
shared_lib = $(BUILD)/lib$1.so
soname = lib$1.so.$(SOVERSION)
shared_file = lib$1.so.$(VERSION)
shared_flags = -shared -Wl,-soname,$(call soname,$1)
endif
SHARED_LIB := $(call shared_lib,pqov)

# Links lib$1 with the libraries in $2.
define link_shared
$(call link,$(call shared_flags,$1) $2)
@$(if $(WINDOWS),:,ln -sf $(@F) $(BUILD)/$(call soname,$1))
endef

# An import library comes with its DLL.
$(BUILD)/%.dll.a: $(BUILD)/%.dll ;

# A DLL exports what its objects mark, and so would a program that had them. So it has objects of its own.
PUBLIC_SOURCES := $(if $(WINDOWS),$(filter src/lib/%,$(LIB_SOURCES)))
SHARED_OBJECTS := $(filter-out $(call objects,lib,$(PUBLIC_SOURCES)),$(LIB_OBJECTS)) $(call objects,dll,$(PUBLIC_SOURCES))
$(BUILD)/obj/dll/%.o: FLAGS = -Isrc -Iutils $(LIB_OPTIONS) '-DPQOV_API=__declspec(dllexport)'

.PHONY: lib amalgamation demo generate
lib: $(STATIC_LIB) $(if $(WASM),,$(SHARED_LIB))

# Not $(STATIC_LIB), which checks point at the archive of another folder.
$(BUILD)/libpqov.a: $(LIB_OBJECTS) $(BUILD)/link.stamp
	$(archive)

$(SHARED_LIB): $(SHARED_OBJECTS) $(BUILD)/link.stamp
	$(call link_shared,pqov)

## make generate          after a change to src/sets.txt or src/backends.txt, write the files that follow from them; needs Python
generate:
	$(Q)$(PYTHON) -B -m mk.generate

## make amalgamation      libpqov as build/pqov.c and build/pqov.h, with the same options; needs Python
amalgamation: $(BUILD)/pqov.c $(BUILD)/pqov.h

$(BUILD)/pqov.h: include/pqov.h
	@mkdir -p $(@D) && cp $< $@

$(BUILD)/pqov.c: FORCE
	$(call say,GEN $@)
	@mkdir -p $(@D)
	$(Q)$(PYTHON) mk/amalgamate.py $@ $(LEFT_OUT) $(LIB_OPTIONS) $(LIB_SOURCES)

# Programs that see pqov.h and nothing else.
$(BUILD)/obj/public/%.o: FLAGS = -Iinclude
$(BUILD)/examples/%$(EXE): $(call objects,public,examples/%.c) $(STATIC_LIB)
	$(call link)

# The demonstration needs one set, and signs before the others are compiled.
FILE ?= README.md
$(BUILD)/obj/demo/%.o: FLAGS = -Isrc -Iutils $(call left_out,Is) $(call quicker,$(lastword $(subst -, ,$*)))
$(BUILD)/demo: $(call objects,public,examples/sign_file.c) $(call objects,demo,$(LIB_SOURCES)) $(BUILD)/link.stamp
	$(call link)

demo:
	@$(MAKE) -s $(PARALLEL) $(BUILD)/demo
	@$(BUILD)/demo $(call quote,$(FILE))
	@echo 'Now building all of libpqov in $(BUILD)/.'
	@$(MAKE) -s $(PARALLEL) $(BUILD)/examples/sign_file $(SHARED_LIB)
