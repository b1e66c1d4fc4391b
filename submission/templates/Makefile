# Builds the test, the benchmarks and the KAT generator of one instance; `make help` says how.

.PHONY: all help instances clean FORCE
all:

include implementation.mk

PROJ ?= $(firstword $(INSTANCES))
CFLAGS ?= -O3

help:
	@echo 'make [PROJ=instance]  builds $(PROGRAMS)'
	@echo '    PROJ=               one of $(INSTANCES)'
	@echo '    KAT=1               also PQCgenKAT_sign'
	@echo '    CC CFLAGS CPPFLAGS LDFLAGS as usual'
	@echo 'make instances        lists the values of PROJ'
	@echo 'make clean'

instances:
	@echo $(INSTANCES)

clean:
	rm -rf build $(ALL_PROGRAMS)

ifneq ($(filter-out help instances clean,$(or $(MAKECMDGOALS),all)),)
ifneq ($(words $(PROJ)) $(filter $(INSTANCES),$(PROJ)),1 $(PROJ))
$(error PROJ=$(PROJ) is not valid. Choose from: $(INSTANCES))
endif
ARCH := $(patsubst arm64,aarch64,$(patsubst amd64,x86_64,$(firstword $(subst -, ,$(shell $(CC) $(CFLAGS) -dumpmachine)))))
ifneq ($(filter-out $(ARCH),$(BACKEND_ARCH)),)
$(error This implementation needs a compiler for $(BACKEND_ARCH), such as CC=$(BACKEND_ARCH)-linux-gnu-gcc)
endif
endif

# generate_KAT.sh overrides this, so that its runs share nothing.
OUT := build/$(PROJ)
# Link-time optimisation could move secrets into stack frames that are not wiped.
COMPILE = $(CC) -std=c11 -Wall -Wextra $(CPPFLAGS) $(CFLAGS) -fno-lto
objects = $(patsubst %.c,$(OUT)/%.o,$1)

# A KAT generator left by another instance would give that instance's answers, so it is kept current too.
PROGRAMS := $(filter-out PQCgenKAT_sign,$(ALL_PROGRAMS))
all: $(PROGRAMS) $(if $(filter 1,$(KAT))$(wildcard PQCgenKAT_sign),PQCgenKAT_sign)

# By content, since the last instance that was copied here may be newer than this one.
$(ALL_PROGRAMS): %: $(OUT)/% FORCE
	@cmp -s $< $@ || { rm -f $@ && cp $< $@; }

$(foreach p,$(ALL_PROGRAMS),$(eval $(OUT)/$p: $(call objects,$(sources.$p))))
$(addprefix $(OUT)/,$(ALL_PROGRAMS)): $(call objects,$(BACKEND_SOURCES) $(BASELINE_SOURCES))
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LDLIBS) -o $@

# The other files are compiled for any CPU of the architecture, so that a program can refuse one with a message.
$(OUT)/%.o: $(PROJ)/%.c $(wildcard $(PROJ)/*.h) $(OUT)/settings
	$(COMPILE) $(if $(filter $*.c,$(BACKEND_SOURCES)),$(BACKEND_FLAGS)) -c $< -o $@

# Rewritten only when the settings change, which rebuilds everything.
SETTINGS = '$(subst ','\'',\# The settings of this build: $(COMPILE) $(BACKEND_FLAGS) $(LDFLAGS) $(LDLIBS))'
$(OUT)/settings: FORCE
	@mkdir -p $(@D) && printf '%s\n' $(SETTINGS) | cmp -s - $@ || printf '%s\n' $(SETTINGS) >$@

.DELETE_ON_ERROR:
.SUFFIXES:
