# One instance behind the NIST API, chosen by PARAM, ROUND, VARIANT, PROJ, AES and SHAKE.

PARAM ?= 3
ROUND ?= 2
VARIANT ?= 1
PROJ ?= ref

# Stops unless the variable $1 is exactly one of $2. $3 says why other values are out.
choose = $(if $(and $(filter 1,$(words $($1))),$(filter $2,$($1))),,$(error $1=$($1) is not valid$3. Choose from: $(strip $2)))

$(call choose,PARAM,$(sort $(foreach s,$(SETS),$(call set_param,$s))))
$(call choose,ROUND,$(sort $(foreach s,$(SETS),$(call set_rounds,$s))))
$(call choose,VARIANT,$(VARIANTS))
$(call choose,PROJ,$(INSTANCE_BACKENDS))
$(call choose,PROJ,$(call for_target,$(INSTANCE_BACKENDS)), with CC=$(CC)$(comma) whose target is $(or $(TARGET),unknown))

SET := $(strip $(foreach s,$(SETS),$(if $(and $(filter $(PARAM),$(call set_param,$s)),$(filter $(ROUND),$(call set_rounds,$s))),$s)))
AES_OPTION := $(word 3,$(variant.$(VARIANT)))

CHOSEN_ROUTINES := $(origin AES) $(origin SHAKE)
prefer_openssl = $(if $(AES_OPTION)$(filter-out ref,$(PROJ)),,$(if $(HAVE_OPENSSL),openssl))
BUILTIN_AES := $(call for_target,$(filter-out openssl,$(AES_CHOICES)))
AES := $(or $(AES),$(prefer_openssl),$(firstword $(BUILTIN_AES)))
SHAKE := $(or $(SHAKE),$(prefer_openssl),builtin)

$(call choose,AES,$(AES_CHOICES))
$(call choose,SHAKE,$(SHAKE_CHOICES))
$(call choose,AES,openssl $(BUILTIN_AES), with CC=$(CC)$(comma) whose target is $(TARGET))
$(if $(AES_OPTION),$(call choose,AES,$(BUILTIN_AES), with VARIANT=$(VARIANT)$(comma) since OpenSSL has no 4-round AES))
USES_OPENSSL := $(filter openssl,$(AES) $(SHAKE))
ifneq ($(and $(USES_OPENSSL),$(if $(HAVE_OPENSSL),,missing)),)
$(call choose,AES,$(BUILTIN_AES), without an OpenSSL 3 that pkg-config finds and $(CC) can link)
$(call choose,SHAKE,builtin, without an OpenSSL 3 that pkg-config finds and $(CC) can link)
endif

# Only SHAKE changes what the core is compiled to, so most instances share their objects with libpqov.
SHAKE_FLAGS := $(addprefix -D,$(option.SHAKE.$(SHAKE)))
UTILS_FLAGS := $(SHAKE_FLAGS) $(addprefix -D,$(option.AES.$(AES)) $(AES_OPTION))
CORE_NAME := $(SET)-$(PROJ)$(if $(SHAKE_FLAGS),-$(SHAKE))
UTILS_NAME := utils-$(AES)$(if $(AES_OPTION),4)-$(SHAKE)
INSTANCE_NAME := $(SET)-$(VARIANT)-$(PROJ)-$(AES)-$(SHAKE)
INSTANCE_DIR := $(BUILD)/instance/$(INSTANCE_NAME)

$(if $(SHAKE_FLAGS),$(eval $(call object_rule,$(CORE_NAME),$(call instance_flags,$(SET),$(PROJ)) $(SHAKE_FLAGS))))
$(eval $(call object_rule,$(UTILS_NAME),-Iutils $(UTILS_FLAGS) $(if $(USES_OPENSSL),$$(OPENSSL_CFLAGS))))
$(eval $(call object_rule,$(INSTANCE_NAME),$(call header_flags,$(SET),$(PROJ)) -Ibenchmark \
    -D$(word 2,$(variant.$(VARIANT))) $(UTILS_FLAGS)))

# libpqov has a rule for the objects of each of its backends already.
$(if $(filter $(PROJ),$(BACKENDS)),,$(eval $(call object_rule,$(CORE_NAME),$(call instance_flags,$(SET),$(PROJ)))))

UTILS_OBJECTS := $(call objects,$(UTILS_NAME),$(UTILS_SOURCES))
INSTANCE_OBJECTS := $(call objects,$(CORE_NAME),$(call backend_sources,$(PROJ))) \
    $(call objects,$(INSTANCE_NAME),$(NIST_SOURCES)) $(UTILS_OBJECTS)
ALL_PROGRAMS := $(PROGRAMS) PQCgenKAT_sign

# By content, since the last instance that was copied may be newer than this one.
copy_if_changed = @cmp -s $< $@ || { rm -f $@ && cp $< $@; }

ifeq ($(PROJ),m4)
include mk/m4_rules.mk
else
$(foreach p,$(ALL_PROGRAMS),$(eval $(INSTANCE_DIR)/$p: $(call objects,$(INSTANCE_NAME),$(sources.$p))))
$(addprefix $(INSTANCE_DIR)/,$(ALL_PROGRAMS)): $(INSTANCE_OBJECTS) $(BUILD)/link.stamp
	$(call link,$(if $(USES_OPENSSL),$(OPENSSL_LIBS)))
endif

$(ALL_PROGRAMS): %: $(INSTANCE_DIR)/% FORCE | standing
	$(copy_if_changed)

# A KAT generator left by another instance would give that instance's answers, so it is kept current too.
.PHONY: programs standing instance-program
programs: $(PROGRAMS) $(if $(filter 1,$(KAT))$(wildcard PQCgenKAT_sign),PQCgenKAT_sign)

standing:
	$(if $(call set_attack,$(SET)),@echo 'warning: uov-$(SET) is weakened: a known attack costs 2^$(call set_attack,$(SET))$(comma) below its level $(call set_level,$(SET)) target; use ROUND=3 for new keys.' >&2,@:)

# For scripts: builds one PROGRAM without copying it to the top folder, and prints where it is.
instance-program: $(INSTANCE_DIR)/$(PROGRAM)
	@echo $<
