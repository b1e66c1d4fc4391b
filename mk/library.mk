# libpqov, static and shared: every instance that the target can run.

VERSION := $(shell sed -n 's/^.define PQOV_VERSION "\(.*\)"/\1/p' src/lib/pqov.h)
SOVERSION := 0

LIB_BACKENDS := $(call for_target,$(BACKENDS))

# The lists that src/lib/algorithms.h describes. A set that is in both rounds answers to both names.
other_names = $(if $(word 2,$(call set_rounds,$1)), $(foreach r,$(call set_rounds,$1),uov-$1-r$r))
set_row = SET($(call set_qnm,$1,$(comma)),"uov-$1","$(call other_names,$1)",$(call set_level,$1),$(if $(call set_attack,$1),0,1))
LIB_FLAGS := -Isrc/lib -Isrc -Iutils '-DUOV_SETS=$(foreach s,$(SETS),$(call set_row,$s))' \
    '-DUOV_BACKENDS(q,n,m)=$(foreach b,$(LIB_BACKENDS),BACKEND(q,n,m,$b))'

$(eval $(call object_rule,lib,$$(LIB_FLAGS)))
$(foreach s,$(SETS),$(foreach b,$(LIB_BACKENDS),$(eval $(call object_rule,$s-$b,$(call instance_flags,$s,$b)))))

instance_objects = $(call objects,$1-$2,$(call backend_sources,$2))
LIB_OBJECTS := $(call objects,lib,$(LIB_SOURCES) $(UTILS_SOURCES)) $(foreach b,$(LIB_BACKENDS),$(foreach s,$(SETS), \
    $(call instance_objects,$s,$b) $(call objects,$s-$b,$(LIB_INSTANCE))))

STATIC_LIB := $(BUILD)/libpqov.a
ifdef APPLE
SHARED_LIB := $(BUILD)/libpqov.dylib
SONAME := libpqov.$(SOVERSION).dylib
SHARED_FLAGS := -dynamiclib -install_name @rpath/$(SONAME) -current_version $(VERSION)
RPATH_HERE := -Wl,-rpath,@loader_path
else
SHARED_LIB := $(BUILD)/libpqov.so
SONAME := libpqov.so.$(SOVERSION)
SHARED_FLAGS := -shared -Wl,-soname,$(SONAME)
RPATH_HERE := -Wl,-rpath,'$$ORIGIN'
endif

# Members of different instances share base names, so they are appended, never replaced.
$(STATIC_LIB): $(LIB_OBJECTS) $(BUILD)/link.stamp
	$(call say,AR $@)
	@rm -f $@
	$(Q)$(AR) qcs $@ $(LIB_OBJECTS)

$(SHARED_LIB): $(LIB_OBJECTS) $(BUILD)/link.stamp
	$(call link,$(SHARED_FLAGS))
	@ln -sf $(@F) $(BUILD)/$(SONAME)

.PHONY: lib
lib: $(STATIC_LIB) $(SHARED_LIB)

# Programs that see pqov.h and nothing else.
$(eval $(call object_rule,public,-Isrc/lib))

$(BUILD)/examples/%: $(call objects,public,examples/%.c) $(STATIC_LIB)
	$(call link)

FILE ?= README.md

.PHONY: demo
demo:
	@echo 'Building libpqov; the first time takes about a minute.'
	@$(MAKE) -s $(PARALLEL) $(BUILD)/examples/sign_file $(SHARED_LIB)
	@$(BUILD)/examples/sign_file $(call quote,$(FILE))
