# libpqov, static and shared, from the files that src/sources.txt lists.

VERSION := $(shell sed -n 's/^.define PQOV_VERSION "\(.*\)"/\1/p' src/lib/pqov.h)
SOVERSION := 0

SETS := $(ALL_SETS)
BACKENDS := $(ALL_BACKENDS)
$(if $(filter-out $(ALL_SETS),$(or $(SETS),none)),$(call refuse,SETS,$(ALL_SETS)))
$(if $(filter-out $(ALL_BACKENDS),$(BACKENDS)),$(call refuse,BACKENDS,$(ALL_BACKENDS)))
LIB_BACKENDS := $(call for_target,$(filter $(BACKENDS) ref,$(ALL_BACKENDS)))
LIB_COMPILATIONS := $(call compilations,$(LIB_BACKENDS))

# The objects of a library with only the sets $1, and the options that tell its catalogue what is missing.
LIB_SOURCES := $(shell sed -n '/^[a-z]/p' src/sources.txt)
CATALOGUE := src/instances/catalogue.c
unwanted_backends := $(filter-out $(BACKENDS) ref,$(ALL_BACKENDS))
left_out = $(addprefix -DPQOV_WITHOUT_,$(unwanted_backends) $(foreach s,$(filter-out $1,$(ALL_SETS)),OV$(call set_qnm,$s)))
lib_objects = $(call objects,lib,$(filter-out $(CATALOGUE) $(patsubst %,\%-%.c,$(call compilations,$(unwanted_backends))) \
    $(foreach s,$(filter-out $1,$(ALL_SETS)),$(patsubst %,src/instances/$(call set_scheme,$s)/$s-%.c,$(call compilations,$(ALL_BACKENDS)))),$(LIB_SOURCES)))
LEFT_OUT := $(call left_out,$(SETS))
LIB_OBJECTS := $(call lib_objects,$(SETS)) $(call objects,catalogue,$(CATALOGUE))

# What few will run is compiled in two thirds of the time. Its loops are unrolled in the source.
quicker = $(if $(filter $(call compilations,$(ON_REQUEST)),$1),-O2)
# extra.BACKEND is for checks that replace an instruction.
$(BUILD)/obj/lib/%.o: FLAGS = -Isrc -Iutils $(call quicker,$(lastword $(subst -, ,$*))) $(extra.$(lastword $(subst -, ,$*)))
$(BUILD)/obj/catalogue/%.o: FLAGS = -Isrc -Iutils $(LEFT_OUT)

STATIC_LIB := $(BUILD)/libpqov.a
ifdef APPLE
SHARED_LIB := $(BUILD)/libpqov.dylib
SONAME := libpqov.$(SOVERSION).dylib
SHARED_FLAGS := -dynamiclib -install_name @rpath/$(SONAME) -current_version $(VERSION)
else
SHARED_LIB := $(BUILD)/libpqov.so
SONAME := libpqov.so.$(SOVERSION)
SHARED_FLAGS := -shared -Wl,-soname,$(SONAME)
endif

.PHONY: lib demo
lib: $(STATIC_LIB) $(SHARED_LIB)

# Not $(STATIC_LIB), which checks point at the archive of another folder.
$(BUILD)/libpqov.a: $(LIB_OBJECTS) $(BUILD)/link.stamp
	$(archive)

$(SHARED_LIB): $(LIB_OBJECTS) $(BUILD)/link.stamp
	$(call link,$(SHARED_FLAGS))
	@ln -sf $(@F) $(BUILD)/$(SONAME)

# Programs that see pqov.h and nothing else.
$(BUILD)/obj/public/%.o: FLAGS = -Isrc/lib
$(BUILD)/examples/%: $(call objects,public,examples/%.c) $(STATIC_LIB)
	$(call link)

# The demonstration needs one set, and signs before the others are compiled.
FILE ?= README.md
$(BUILD)/obj/demo/%.o: FLAGS = -Isrc -Iutils $(call left_out,Is)
$(BUILD)/demo: $(call objects,public,examples/sign_file.c) $(call objects,demo,$(CATALOGUE)) $(call lib_objects,Is) $(BUILD)/link.stamp
	$(call link)

demo:
	@$(MAKE) -s $(PARALLEL) $(BUILD)/demo
	@$(BUILD)/demo $(call quote,$(FILE))
	@echo 'Now building all of libpqov in $(BUILD)/.'
	@$(MAKE) -s $(PARALLEL) $(BUILD)/examples/sign_file $(SHARED_LIB)
