# The compiler, its target and flags, and the rules that compile an instance or a folder of objects.

# Not from the environment, where the name has other meanings: make clean removes this folder.
BUILD := build

# PROJ=m4 has a folder and a compiler of its own. A host compiler counts only if the command line names it.
ifeq ($(PROJ),m4)
TOP_BUILD := $(BUILD)
override BUILD := $(BUILD)/m4
CC := $(if $(findstring eabi,$(CC)),$(CC),arm-none-eabi-gcc)
CFLAGS ?= -O2
endif

CFLAGS ?= -O3
PKG_CONFIG ?= pkg-config

TARGET := $(shell $(CC) $(CFLAGS) -dumpmachine 2>/dev/null)
ARCH := $(patsubst arm64,aarch64,$(patsubst amd64,x86_64,$(firstword $(subst -, ,$(TARGET)))))
ifneq ($(filter -m32,$(CC) $(CFLAGS)),)
ARCH := i386
endif
BARE_METAL := $(filter %-eabi %-none-eabihf,$(TARGET))
APPLE := $(findstring -apple-,$(TARGET))
ifeq ($(origin AR),default)
AR := $(if $(APPLE),ar,$(shell $(CC) -print-prog-name=ar 2>/dev/null))
endif

# The names in a list of backends or routines that this target can run.
for_target = $(strip $(foreach x,$1,$(if $(filter-out $(ARCH),$(arch.$x)),,$x)))

# OpenSSL counts as installed if this compiler can link it, which a cross compiler usually cannot.
OPENSSL_CFLAGS := $(shell $(PKG_CONFIG) --cflags libcrypto 2>/dev/null)
OPENSSL_LIBS := $(shell $(PKG_CONFIG) --atleast-version=3 libcrypto 2>/dev/null && $(PKG_CONFIG) --libs libcrypto)
probe_openssl = $(if $(OPENSSL_LIBS),$(shell out=$$(mktemp) && \
    echo 'int main(void) { return !EVP_shake256(); }' | $(CC) $(CPPFLAGS) $(OPENSSL_CFLAGS) -include openssl/evp.h \
    -x c - -o "$$out" $(LDFLAGS) $(OPENSSL_LIBS) 2>/dev/null && echo yes; rm -f "$$out"))
openssl_probed :=
HAVE_OPENSSL = $(if $(openssl_probed),,$(eval openssl_probed := - $(probe_openssl)))$(filter yes,$(openssl_probed))

# How code is made and linked for a machine with an operating system; mk/m4.mk changes both for one without.
CODE_FLAGS := -fPIC
# Lazy binding would save every vector register, secrets and all, deep in the stack at a first call.
IMAGE_FLAGS := $(if $(APPLE),,-Wl$(comma)-z$(comma)now)

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wvla
COMPILE = $(CC) -std=c11 $(WARNINGS) $(CODE_FLAGS) -fvisibility=hidden -MMD -MP $(CPPFLAGS) $(CFLAGS)
LINK = $(CC) $(IMAGE_FLAGS) $(CFLAGS) $(LDFLAGS)

Q := $(if $(filter 1,$(V)),,@)
say = $(if $(findstring s,$(filter-out --%,$(firstword -$(MAKEFLAGS)))),@:,@echo '  $1')

# A stamp holds a setting and changes only when the setting does, so that its dependants are rebuilt then.
quote = '$(subst ','\'',$1)'
stamp = @mkdir -p $(@D) && printf '%s\n' $(call quote,$1) | cmp -s - $@ || printf '%s\n' $(call quote,$1) >$@

$(BUILD)/compile.stamp: FORCE
	$(call stamp,$(COMPILE) $(TARGET) $(OPENSSL_CFLAGS) $(SETS) $(foreach b,$(BACKENDS),$(flags.$b)))

$(BUILD)/link.stamp: FORCE
	$(call stamp,$(LINK) $(LDLIBS) $(OPENSSL_LIBS) $(wildcard src/*.c src/*/*.c utils/*.c))

# $(call objects,FOLDER,SOURCES) names objects, and $(eval $(call object_rule,FOLDER,FLAGS)) builds them.
# Whatever can change FLAGS must be part of FOLDER's name. -MT makes the lists of headers hold however BUILD is spelt.
objects = $(patsubst %.c,$(BUILD)/obj/$1/%.o,$2)
define object_rule
$(BUILD)/obj/$1/%.o: %.c $(BUILD)/compile.stamp $(filter %.mk,$(MAKEFILE_LIST))
	@mkdir -p $$(@D)
	$$(Q)$$(COMPILE) $2 -MT '$$$$(BUILD)/obj/$1/$$*.o' -c $$< -o $$@
-include $(wildcard $(BUILD)/obj/$1/*/*.d $(BUILD)/obj/$1/*/*/*.d)
endef

# Links the objects and archives among a rule's prerequisites, with the libraries in $1.
define link
$(call say,LD $@)
@mkdir -p $(@D)
$(Q)$(LINK) $(filter %.o,$^) $(filter %.a,$^) $1 $(LDLIBS) -o $@
endef

# The flags for code that sees the headers of set $1 and backend $2, and for its kernels.
header_flags = -D$(call set_option,$1) $(addprefix -I,$(dirs.$2) src utils)
instance_flags = $(call header_flags,$1,$2) $(flags.$2)

# Objects are kept, though only pattern rules may name them.
.SECONDARY:
.DELETE_ON_ERROR:
.SUFFIXES:
.PHONY: FORCE
FORCE:
