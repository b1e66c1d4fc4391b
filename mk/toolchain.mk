# The compiler, its target and flags, and the rules that compile and link.

# Not from the environment, where the name has other meanings: make clean removes this folder.
BUILD := build
OPTIMISE := -O3
PKG_CONFIG ?= pkg-config
PYTHON ?= python3

# PROJ=m4 has a folder and a compiler of its own. A host compiler counts only if the command line names it.
ifeq ($(PROJ),m4)
TOP_BUILD := $(BUILD)
override BUILD := $(BUILD)/m4
CC := $(if $(findstring eabi,$(CC)),$(CC),arm-none-eabi-gcc)
OPTIMISE := -O2
endif

TARGET := $(shell $(CC) $(CFLAGS) -dumpmachine 2>/dev/null)
ARCH := $(patsubst arm64,aarch64,$(patsubst amd64,x86_64,$(firstword $(subst -, ,$(TARGET)))))
ifneq ($(filter -m32,$(CC) $(CFLAGS)),)
ARCH := i386
endif
APPLE := $(findstring -apple-,$(TARGET))$(findstring -macos,$(TARGET))
WINDOWS := $(findstring -mingw,$(TARGET))$(findstring -windows-gnu,$(TARGET))
WASM := $(filter wasm%,$(ARCH))
EXE := $(if $(WINDOWS),.exe)
ifeq ($(origin AR),default)
AR := $(if $(APPLE),ar,$(shell $(CC) -print-prog-name=ar 2>/dev/null))
endif

# The names in a list of backends or routines that this target can run.
for_target = $(strip $(foreach x,$1,$(if $(filter-out $(ARCH),$(arch.$x)),,$x)))
quote = '$(subst ','\'',$1)'
on_command_line = $(if $(filter command,$(origin $1)),$($1))

# OpenSSL counts as installed if this compiler can link it, which a cross compiler usually cannot.
ifneq ($(PROJ),m4)
ifneq ($(shell $(PKG_CONFIG) --atleast-version=3 libcrypto 2>/dev/null && echo found),)
OPENSSL_CFLAGS := $(shell $(PKG_CONFIG) --cflags libcrypto)
OPENSSL_LIBS := $(shell $(PKG_CONFIG) --libs libcrypto)
PROBE := $(CC) $(INCPATH) $(CPPFLAGS) $(OPENSSL_CFLAGS) mk/openssl_probe.c $(LDFLAGS) $(LIBPATH) $(OPENSSL_LIBS)
HAVE_OPENSSL := $(shell out=$$(mktemp); $(PROBE) -o "$$out$(EXE)" 2>/dev/null && echo yes; rm -f "$$out" "$$out$(EXE)")
endif
endif

# Each switch is on if it is not empty. Valgrind 3.19 cannot read clang's DWARF 5.
TOOL_FLAGS := $(strip $(if $(ASAN),-fsanitize=address -fno-omit-frame-pointer) $(if $(UBSAN),-fsanitize=undefined) \
    $(if $(ASAN)$(UBSAN),-fno-sanitize-recover=all) $(if $(ASAN)$(UBSAN)$(DEBUG),-g) $(if $(GPROF),-pg) \
    $(if $(VALGRIND),-gdwarf-4 -DPQOV_CHECK_VALGRIND) $(if $(AVX),-mavx) $(if $(AVX2),-mavx2))

# Not from the environment, where some systems set it to the architecture.
cpu.a72 := -mtune=cortex-a72
cpu.m1 := -march=armv8.4-a+crypto+sha3
ifneq ($(and $(filter aarch64,$(ARCH)),$(call on_command_line,CPU)$(cpu.$(CPU))),)
$(call choose,CPU,a72 m1)
TOOL_FLAGS += $(cpu.$(CPU))
endif

# LD names a compiler that links. A bare linker, as distributions pass to every package, could not take our flags.
LINKER := $(if $(filter-out ld ld.% %-ld %-ld.bfd %-ld.gold lld mold,$(notdir $(firstword $(call on_command_line,LD)))),$(LD),$(CC))

# How code is made and linked for a machine with an operating system; mk/m4.mk changes both for one without.
CODE_FLAGS :=
# Lazy binding would save every vector register, secrets and all, deep in the stack at a first call.
IMAGE_FLAGS := $(if $(APPLE)$(WINDOWS)$(WASM),,-Wl$(comma)-z$(comma)now)
ifdef WASM
# The usual stack has 64 KiB, all of which libpqov may need, and overflows into the data without a trap.
IMAGE_FLAGS := -Wl,-z,stack-size=1048576,--stack-first
endif
SYSTEM_LIBS := $(if $(WINDOWS),-lbcrypt)

# The user's flags come after ours, and so win, but for two that distributions pass to every package. Link-time
# optimisation moves secrets into frames that are not wiped, and code made with -fPIE cannot go into a shared library.
FIXED_FLAGS := $(if $(WINDOWS)$(WASM)$(filter %-eabi %-none-eabihf,$(TARGET)),,-fPIC) -fno-lto
WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wvla
COMPILE = $(CC) -std=c11 $(WARNINGS) $(OPTIMISE) $(CODE_FLAGS) -fvisibility=hidden $(TOOL_FLAGS) $(FLAGS) $(INCPATH) $(CPPFLAGS) $(CFLAGS) $(FIXED_FLAGS)
LINK = $(LINKER) $(OPTIMISE) $(IMAGE_FLAGS) $(TOOL_FLAGS) $(CFLAGS) $(LDFLAGS) $(LIBPATH)
FLAGS :=

Q := $(if $(filter 1,$(V)),,@)
say = $(if $(findstring s,$(filter-out --%,$(firstword -$(MAKEFLAGS)))),@:,@echo '  $1')
# For targets that call make again: use every core, unless the user has chosen a number.
PARALLEL = $(if $(filter -j% --jobserver%,$(MAKEFLAGS)),,-j$(shell getconf _NPROCESSORS_ONLN 2>/dev/null || echo 1))

# A stamp holds a setting and changes only when the setting does, so that its dependants are rebuilt then.
stamp = @mkdir -p $(@D) && printf '%s\n' $(call quote,$1) | cmp -s - $@ || printf '%s\n' $(call quote,$1) >$@

$(BUILD)/compile.stamp: FLAGS :=
$(BUILD)/compile.stamp: FORCE
	$(call stamp,$(COMPILE) $(TARGET) $(OPENSSL_CFLAGS) $(LEFT_OUT) $(LIB_OPTIONS) $(foreach b,$(call compilations,$(ALL_BACKENDS)),$(flags.$b) $(extra.$b)))

$(BUILD)/link.stamp: FORCE
	$(call stamp,$(LINK) $(LIBS) $(LDLIBS) $(OPENSSL_LIBS) $(LIB_SOURCES) $(wildcard src/*/*/*.c utils/*.c))

# $(BUILD)/obj/FOLDER/path.o is path.c, compiled with the FLAGS that a line like this one gives the folder:
#     $(BUILD)/obj/FOLDER/%.o: FLAGS = ...
# Whatever can change them must be part of the folder's name.
objects = $(patsubst %.c,$(BUILD)/obj/$1/%.o,$2)
folder_of = $(firstword $(subst /, ,$1))
source_of = $(patsubst $(call folder_of,$1)/%,%.c,$1)

# -MT makes the lists of headers hold however BUILD is spelt.
.SECONDEXPANSION:
$(BUILD)/obj/%.o: $$(call source_of,$$*) $(BUILD)/compile.stamp $(wildcard mk/*.mk)
	@mkdir -p $(@D)
	$(Q)$(COMPILE) -MMD -MP -MT '$$(BUILD)/obj/$*.o' -c $< -o $@

# Links the objects and archives among a rule's prerequisites, with the libraries in $1.
# What is shared leaves out the flags that only a program can take.
PROGRAM_FLAGS := -static -static-pie -pie -no-pie
define link
$(call say,LD $@)
@mkdir -p $(@D)
$(Q)$(if $(filter -shared -dynamiclib -bundle,$1),$(filter-out $(PROGRAM_FLAGS),$(LINK)),$(LINK)) $(filter %.o,$^) $(filter %.a,$^) $1 $(SYSTEM_LIBS) $(LIBS) $(LDLIBS) -o $@
endef

define archive
$(call say,AR $@)
@mkdir -p $(@D) && rm -f $@
$(Q)$(AR) qcs $@ $(filter %.o,$^)
endef

# Objects are kept, though only pattern rules may name them.
.SECONDARY:
.DELETE_ON_ERROR:
.SUFFIXES:
%.d: ;
.PHONY: FORCE
FORCE:
