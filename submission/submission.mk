# Tells the submission scripts what an instance consists of. It needs mk/tables.mk and nothing else.

## python3 create_nist_project.py, create_supercop_project.py   write submission trees; see their --help

# Both recipients run hosted systems, and want neither 4-round AES nor code that needs OpenSSL.
SUBMITTED_BACKENDS = $(foreach b,$(ALL_BACKENDS),$(if $(filter-out x86_64 aarch64,$(arch.$b)),,$b))

# A scheme's title, its variants, the one that leaves no mark on a name, and the options of all its instances.
# templates/SCHEME.designers names its designers.
SCHEMES = $(sort $(foreach s,$(ALL_SETS),$(call set_scheme,$s)))
title.uov = Unbalanced Oil and Vinegar
variants.uov = $(foreach v,$(VARIANTS),$(if $(word 3,$(variant.$v)),,$v))
unmarked.uov = classic
options.uov = UOV_SHARED_CORE
# And those of all instances of a backend.
options.avx512 = $(option.AES.vaes512)

# Only the programs draw randomness from the system.
PROGRAM_UTILS = utils/os_random.c
# Named under an #if, for SUPERCOP or a bare-metal board, and in no tree.
FOREIGN_HEADERS = crypto_sign.h crypto_declassify.h board.h

.PHONY: submission-facts
submission-facts:
	@printf '%s\n' 'sets = $(ALL_SETS)' 'backends = $(SUBMITTED_BACKENDS)' 'on-request = $(ON_REQUEST)' \
	    $(foreach s,$(ALL_SETS),'option.$s = $(call set_option,$s)' 'rounds.$s = $(call set_rounds,$s)' \
	        'scheme.$s = $(call set_scheme,$s)' 'level.$s = $(call set_level,$s)' 'attack.$s = $(call set_attack,$s)') \
	    $(foreach x,$(SCHEMES),'title.$x = $(title.$x)' 'variants.$x = $(variants.$x)' 'options.$x = $(options.$x)' \
	        'unmarked.$x = $(unmarked.$x)' $(foreach v,$(variants.$x),'variant.$v = $(variant.$v)')) \
	    $(foreach b,$(SUBMITTED_BACKENDS),'arch.$b = $(arch.$b)' 'flags.$b = $(flags.$b)' 'options.$b = $(options.$b)' \
	        'sources.$b = $(call backend_sources,$b)' 'dirs.$b = src/$b src utils programs support') \
	    'baseline = $(NIST_SOURCES) $(filter-out %_openssl.c utils/os_%.c,$(UTILS_SOURCES))' \
	    'programs = $(ALL_PROGRAMS)' 'program-utils = $(PROGRAM_UTILS)' \
	    'foreign-headers = $(FOREIGN_HEADERS)' \
	    $(foreach p,$(ALL_PROGRAMS),'program.$p = $(call program_sources,$p)')
