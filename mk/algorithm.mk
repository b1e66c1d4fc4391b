# ALG= names an instance as libpqov does. Sets SCHEME, and for UOV the variables that mean the same.

## make ALG=snova-I-K PROJ=avx2 ...   the same by an algorithm's name, UOV's too; snova-24-5-4-esk has round 2's expanded key

# Only the command line counts, since the name is a common one. dudect hands it to libpqov.
ALG_GIVEN := $(if $(filter dudect,$(MAKECMDGOALS)),,$(call on_command_line,ALG))
SCHEME := uov

# The default instance gives way if SETS leaves it out: to the first set that is kept, and if possible not a weakened one.
ifeq ($(filter Ip-r2,$(SETS))$(filter-out undefined,$(foreach v,PARAM ROUND VARIANT,$(origin $v))),)
KEPT_SET := $(firstword $(foreach s,$(SETS),$(if $(call set_attack,$s),,$s)) $(SETS))
endif
ALG_WANTED := $(or $(ALG_GIVEN),$(if $(KEPT_SET),$(if $(filter $(KEPT_SET),$(ALL_SETS)),uov,snova)-$(KEPT_SET)))

ifneq ($(ALG_WANTED),)
folded = $(shell printf %s $(call quote,$1) | tr 'A-Z_+,' 'a-z---' | sed 's/:/=/g; s/(\(.*\))/-\1/; s/^\(snova.*\)-ssk$$/\1/')
ALG_NAME := $(call folded,$(ALG_WANTED))

# Every spelling, as name:scheme:set:variant. libpqov knows these of UOV's sets by more names.
other_names.Is := uov-is-r2 uov-is-r3 ov-is
uov_names = $(foreach n,uov-$(call folded,$1) ov-$(subst _,-,$(call set_qnm,$1)) $(other_names.$1), \
    $n:uov:$1:1 $(foreach v,1 2 3,$n-$(word 1,$(variant.$v)):uov:$1:$v))
snova_names = $(foreach n,snova-$(call folded,$1),$(foreach v,$(call snova_variants,$1), \
    $n-$v:snova:$1:$v $(if $(filter $(call snova_default,$1)%,$v),$n$(patsubst $(call snova_default,$1)%,%,$v):snova:$1:$v)))
FOUND := $(subst :, ,$(filter $(subst %,\%,$(firstword $(ALG_NAME))):%, \
    $(foreach s,$(ALL_SETS),$(call uov_names,$s)) $(foreach s,$(SNOVA_SETS),$(call snova_names,$s))))

$(if $(and $(FOUND),$(filter 1,$(words $(ALG_NAME)))),,$(call refuse,ALG,$(ALL_SETS:%=uov-%) $(SNOVA_SETS:%=snova-%)$(comma) \
    each with a variant such as -pkc or -aes))
$(foreach v,PARAM ROUND VARIANT,$(if $(call on_command_line,$v),$(error ALG=$(ALG) already says what $v would. Give only one of them)))

SCHEME := $(word 2,$(FOUND))
ifeq ($(SCHEME),uov)
PARAM := $(call set_param,$(word 3,$(FOUND)))
ROUND := $(firstword $(call set_rounds,$(word 3,$(FOUND))))
VARIANT := $(word 4,$(FOUND))
else
PARAM := 3
ROUND := 2
VARIANT := 1
SNOVA_SET := $(word 3,$(FOUND))
SNOVA_VARIANT := $(word 4,$(FOUND))
endif
endif
