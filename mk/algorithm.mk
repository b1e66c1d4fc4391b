# Which algorithm a single instance has. Sets SCHEME, SET, VARIANT_NAME and FOUR_ROUNDS.

## make ALG=snova-I-K PROJ=avx2 ...   the same by an algorithm's name, UOV's too; snova-24-5-4-esk has round 2's expanded key

# Only the command line counts, since the name is a common one. dudect hands it to libpqov.
ALG_GIVEN := $(if $(filter dudect,$(MAKECMDGOALS)),,$(call on_command_line,ALG))

# The default instance gives way if SETS leaves it out: to the first set that is kept, and if possible not a weakened one.
ifeq ($(filter Ip-r2,$(SETS))$(filter-out undefined,$(foreach v,PARAM ROUND VARIANT,$(origin $v))),)
KEPT_SET := $(firstword $(foreach s,$(SETS),$(if $(attack.$s),,$s)) $(SETS))
endif
ALG_WANTED := $(or $(ALG_GIVEN),$(if $(KEPT_SET),$(scheme.$(KEPT_SET))-$(KEPT_SET)))

ifneq ($(ALG_WANTED),)
ALG_NAME := $(shell printf %s $(call quote,$(ALG_WANTED)) | tr 'A-Z_+,' 'a-z---' | sed 's/:/=/g; s/(\(.*\))/-\1/; s/^\(snova.*\)-ssk$$/\1/')
# Each spelling is name:set:variant.
FOUND := $(subst :, ,$(filter $(subst %,\%,$(firstword $(ALG_NAME))):%,$(ALG_SPELLINGS)))
$(if $(and $(FOUND),$(filter 1,$(words $(ALG_NAME)))),,$(call refuse,ALG,$(foreach s,$(ALL_SETS),$(scheme.$s)-$s)$(comma) \
    each with a variant such as -pkc or -aes))
$(foreach v,PARAM ROUND VARIANT,$(if $(call on_command_line,$v),$(error ALG=$(ALG) already says what $v would. Give only one of them)))
SET := $(word 2,$(FOUND))
VARIANT_NAME := $(word 3,$(FOUND))
FOUR_ROUNDS :=
else
PARAM ?= 3
ROUND ?= 2
VARIANT ?= 1
SETS_OF_PARAM := $(foreach s,$(ALL_SETS),$(if $(filter $(PARAM),$(param.$s)),$s))
$(call choose,PARAM,$(sort $(foreach s,$(ALL_SETS),$(param.$s))))
$(call choose,ROUND,$(sort $(foreach s,$(ALL_SETS),$(rounds.$s))))
$(call choose,VARIANT,$(VARIANTS))
$(call choose,ROUND,$(sort $(foreach s,$(SETS_OF_PARAM),$(rounds.$s))), with PARAM=$(PARAM))
SET := $(firstword $(foreach s,$(SETS_OF_PARAM),$(if $(filter $(ROUND),$(rounds.$s)),$s)))
VARIANT_NAME := $(word 1,$(variant.$(VARIANT)))
FOUR_ROUNDS := $(word 2,$(variant.$(VARIANT)))
endif
SCHEME := $(scheme.$(SET))
