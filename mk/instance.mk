# One instance behind the NIST API, chosen by ALG or PARAM, ROUND and VARIANT, and by PROJ, AES and SHAKE.

## make PARAM= PROJ= ...  only the programs of that instance: sign_api-test, sign_api-benchmark, rec-sign-benchmark
##     PARAM=1|3|4|5        Is, Ip (default), III, V
##     ROUND=2|3            the NIST round's parameters; 2 is the default, and weakened except for Is
##     VARIANT=1..6         classic (default), pkc, pkc-skc; 4, 5, 6 the same with 4-round AES
##     PROJ=ref|ssse3|avx2|gfni|avx512|neon|wasm|m4      amd64 is ref; CPU=a72|m1 tunes neon
##     AES=openssl|aesni|vaes512|armv8|bitsliced, or for m4 tables   SHAKE=openssl|builtin
##     KAT=1                also PQCgenKAT_sign
##   and with those variables:
##     make test, make valgrind     run sign_api-test, natively or under Memcheck
##     make check-NISTKAT           write the KAT file and compare its digest with the published one
##     make NAME-test, make NAME-benchmark     build your unit_tests/NAME-test.c or benchmark/NAME-benchmark.c

INSTANCE_VARIABLES := PARAM ROUND VARIANT PROJ AES SHAKE KAT
INSTANCE_CHOSEN := $(filter-out undefined,$(foreach v,$(INSTANCE_VARIABLES),$(origin $v)))

include mk/algorithm.mk
INSTANCE_CHOSEN := $(strip $(INSTANCE_CHOSEN) $(ALG_GIVEN))

PROJ ?= ref
BACKEND := $(patsubst amd64,ref,$(PROJ))

WIPED_STACK :=
ifeq ($(PROJ),m4)
include mk/m4.mk
endif

$(call choose,PROJ,$(ALL_BACKENDS) amd64 m4)
$(call choose,PROJ,$(call for_target,$(ALL_BACKENDS) amd64 m4), with CC=$(CC)$(comma) whose target is $(or $(TARGET),unknown))

# routines.SCHEME is for a scheme that cannot do without OpenSSL.
prefer_openssl := $(or $(routines.$(SCHEME)),$(if $(FOUR_ROUNDS)$(filter-out ref,$(PROJ)),,$(if $(HAVE_OPENSSL),openssl)))
BUILTIN_AES := $(call for_target,$(filter-out openssl,$(AES_CHOICES)))
AES := $(or $(AES),$(prefer_openssl),$(if $(filter avx512,$(PROJ)),vaes512),$(firstword $(BUILTIN_AES)))
SHAKE := $(or $(SHAKE),$(prefer_openssl),builtin)

ifdef routines.$(SCHEME)
$(if $(HAVE_OPENSSL),,$(error ALG=$(ALG) needs an OpenSSL 3 that pkg-config finds and $(CC) can link))
$(foreach v,AES SHAKE,$(call choose,$v,openssl, with ALG=$(ALG)))
endif
$(call choose,AES,$(AES_CHOICES))
$(call choose,SHAKE,$(SHAKE_CHOICES))
$(call choose,AES,openssl $(BUILTIN_AES), with CC=$(CC)$(comma) whose target is $(TARGET))
$(if $(FOUR_ROUNDS),$(call choose,AES,$(BUILTIN_AES), with VARIANT=$(VARIANT)$(comma) since OpenSSL has no 4-round AES))
ifndef HAVE_OPENSSL
$(call choose,AES,$(BUILTIN_AES), without an OpenSSL 3 that pkg-config finds and $(CC) can link)
$(call choose,SHAKE,builtin, without an OpenSSL 3 that pkg-config finds and $(CC) can link)
endif
USES_OPENSSL := $(filter openssl,$(AES) $(SHAKE))
INSTANCE_LIBS := $(if $(USES_OPENSSL),$(OPENSSL_LIBS))

# Three folders of objects, since the variants share their kernels and all instances share the utilities.
SHAKE_FLAGS := -DPQOV_SHARED_KERNELS $(addprefix -D,$(option.SHAKE.$(SHAKE)))
ROUTINE_FLAGS := $(addprefix -D,$(option.AES.$(AES)) $(FOUR_ROUNDS) $(WIPED_STACK:%=PQOV_WIPED_STACK_BYTES=%)) $(if $(USES_OPENSSL),$(OPENSSL_CFLAGS))
UTILS_NAME := utils-$(AES)$(if $(FOUR_ROUNDS),4)-$(SHAKE)$(WIPED_STACK:%=-%)
CORE_FLAGS := $(addprefix -D,$(kernel_option.$(SET))) -I$(SCHEME_FOLDER) -Isrc/$(BACKEND) -Isrc -Iutils $(SHAKE_FLAGS) \
    $(if $(routines.$(SCHEME)),$(OPENSSL_CFLAGS))
INSTANCE_FLAGS := $(CORE_FLAGS) $(ROUTINE_FLAGS) -Iprograms -Isupport \
    $(addprefix -D,$(filter-out $(kernel_option.$(SET)),$(option.$(SET))) $(options.$(SET).$(VARIANT_NAME)))
CORE_NAME := $(SCHEME)$(if $(kernel_option.$(SET)),-$(SET))-$(BACKEND)-$(SHAKE)
INSTANCE_NAME := $(SCHEME)-$(SET)-$(VARIANT_NAME)-$(BACKEND)-$(AES)$(if $(FOUR_ROUNDS),4)-$(SHAKE)
# src/nist_api.c is UOV's with ov.h beside it.
FRONT_SOURCES := $(patsubst src/uov/nist.c,src/nist_api.c,$(NIST_SOURCE)) $(INCREMENTAL_SOURCE)
KAT_ROW := $(known_answers.$(SET).$(VARIANT_NAME))
KAT_ROW := $(if $(FOUR_ROUNDS),$(wordlist 1,3,$(KAT_ROW)) 4,$(KAT_ROW))
$(BUILD)/obj/$(CORE_NAME)/%.o: FLAGS = $(CORE_FLAGS) $(flags.$(BACKEND)) $(extra.$(BACKEND))
$(BUILD)/obj/$(UTILS_NAME)/%.o: FLAGS = -Iutils $(SHAKE_FLAGS) $(ROUTINE_FLAGS)
$(BUILD)/obj/$(INSTANCE_NAME)/%.o: FLAGS = $(INSTANCE_FLAGS)

INSTANCE_DIR := $(BUILD)/instance/$(INSTANCE_NAME)
INSTANCE_LIB := $(INSTANCE_DIR)/libpqov-$(BACKEND).a
$(INSTANCE_LIB): $(call objects,$(CORE_NAME),$(call kernel_sources,$(BACKEND))) $(call objects,$(UTILS_NAME),$(UTILS_SOURCES)) \
    $(call objects,$(INSTANCE_NAME),$(FRONT_SOURCES)) $(BUILD)/link.stamp
	$(archive)

# What a program with the sources $1 links.
with_instance = $(call objects,$(INSTANCE_NAME),$1 $(START_SOURCES)) $(INSTANCE_LIB)

$(ALL_PROGRAMS:%=$(INSTANCE_DIR)/%): $$(call with_instance,$$(call program_sources,$$(@F)))
	$(call link,$(INSTANCE_LIBS))

# Programs of the user's own. One that defines randombytes keeps its own.
OWN_SOURCES := $(filter-out $(ALL_PROGRAMS:%=\%/%.c),$(wildcard unit_tests/*-test.c benchmark/*-benchmark.c))
OWN_PROGRAMS := $(notdir $(OWN_SOURCES:.c=))
own_source = $(filter %/$1.c,$(OWN_SOURCES))
$(OWN_PROGRAMS:%=$(INSTANCE_DIR)/%): $$(call with_instance,$$(call own_source,$$(@F))) $(INSTANCE_DIR)/randombytes.a
	$(call link,$(INSTANCE_LIB) $(INSTANCE_LIBS) -lm)

$(INSTANCE_DIR)/randombytes.a: $(call objects,$(INSTANCE_NAME),$(RANDOM_SOURCE))
	$(archive)

# By content, since the last instance that was copied may be newer than this one.
copy_if_changed = @cmp -s $< $@ || { rm -f $@ && cp $< $@; }
$(ALL_PROGRAMS) $(OWN_PROGRAMS): %: $(INSTANCE_DIR)/% FORCE | standing
	$(copy_if_changed)

# A KAT generator left by another instance would give that instance's answers, so it is kept current too.
.PHONY: programs standing instance-program instance-test instance-valgrind check-NISTKAT
programs: $(PROGRAMS) $(if $(KAT)$(wildcard PQCgenKAT_sign),PQCgenKAT_sign)

standing:
	$(if $(warning.$(SET)),@echo 'warning: $(warning.$(SET))' >&2,@:)

# For scripts: builds one PROGRAM without copying it to the top folder, and prints where it is.
instance-program: $(INSTANCE_DIR)/$(PROGRAM)
	@echo $<

instance-test: sign_api-test
	$(Q)$(RUN) ./$<

instance-valgrind:
	@$(MAKE) --no-print-directory VALGRIND=1 sign_api-test
	$(Q)valgrind -q --error-exitcode=1 --exit-on-first-error=yes --leak-check=full ./sign_api-test

check-NISTKAT: PQCgenKAT_sign
	@sh mk/check_kat.sh $(KAT_ROW) $(RUN) ./$<

ifeq ($(PROJ),m4)
programs: $(TOP_BUILD)/libpqov-m4.a
$(TOP_BUILD)/libpqov-m4.a: $(INSTANCE_LIB) FORCE
	$(copy_if_changed)

$(INSTANCE_DIR)/boot_loader: $(call with_instance,examples/boot_loader.c)
	$(call link)
endif
