# Tells the submission scripts what an instance consists of. It needs mk/tables.mk and nothing else.

## python3 create_nist_project.py, create_supercop_project.py, create_pqm4_project.py   write submission trees; see their --help

# NIST and SUPERCOP run hosted systems, and want neither 4-round AES nor code that needs OpenSSL.
SUBMITTED_BACKENDS = $(foreach b,$(ALL_BACKENDS),$(if $(filter-out x86_64 aarch64,$(arch.$b)),,$b))

# pqm4 wants the m4 backend alone, without incremental verification.
ifeq ($(RECIPIENT),pqm4)
TARGET := arm-none-eabi
include mk/m4.mk
SUBMITTED_BACKENDS = m4
options.m4 = PQM4 PQOV_NO_HEAP $(option.AES.tables)
endif

# A tree holds one scheme. templates/SCHEME.designers names its designers.
SCHEME = uov
ifeq ($(SCHEME),uov)
TITLE = Unbalanced Oil and Vinegar
DEFAULT_ROUND = 2
VARIANT_OPTIONS = $(foreach v,$(VARIANTS),$(if $(word 3,$(variant.$v)),,$(variant.$v)))
FRONT = $(filter-out src/m4/%,$(NIST_SOURCES))
kernel_sources = $(call backend_sources,$1)
# Of a set: its option, rounds, level and attack, and the variant that leaves no mark on a name.
set_facts = 'option.$1 = $(call set_option,$1)' 'rounds.$1 = $(call set_rounds,$1)' 'level.$1 = $(call set_level,$1)' \
    'attack.$1 = $(call set_attack,$1)' 'unmarked.$1 = classic'
else
TITLE = Simple Noncommutative-ring based UOV with key-randomness Alignment
DEFAULT_ROUND = 3
VARIANT_OPTIONS = shake SNOVA_WITH_SHAKE aes SNOVA_WITH_AES
FRONT = $(SNOVA_NIST_SOURCES)
OWN_FOLDER = src/snova
# Left out unless they, or for those of round 2 their round, are named.
SETS_ON_REQUEST = I-X $(foreach s,$(SNOVA_SETS),$(if $(filter 2,$(call snova_round,$s)),$s))
kernel_sources = $(call snova_kernel_sources,$1)
set_facts = 'option.$1 = SNOVA_SET_$(call snova_id,$1)' 'rounds.$1 = $(call snova_round,$1)' \
    'level.$1 = $(call snova_column,$1,10)' 'attack.$1 =' 'unmarked.$1 = $(call snova_default,$1)'
endif
# The options of all instances of a backend.
options.avx512 = $(option.AES.vaes512)

# Only the programs draw randomness from the system.
PROGRAM_UTILS = utils/os_random.c
# Named under an #if, for SUPERCOP or a bare-metal board, and in no tree.
FOREIGN_HEADERS = crypto_sign.h crypto_declassify.h board.h

.PHONY: submission-facts
submission-facts:
	@printf '%s\n' 'sets = $(sets.$(SCHEME))' 'backends = $(SUBMITTED_BACKENDS)' 'on-request = $(ON_REQUEST)' \
	    'title = $(TITLE)' 'variants = $(VARIANT_OPTIONS)' 'options = PQOV_SHARED_KERNELS' 'default-round = $(DEFAULT_ROUND)' \
	    'sets-on-request = $(SETS_ON_REQUEST)' $(foreach s,$(sets.$(SCHEME)),$(call set_facts,$s)) \
	    $(foreach b,$(SUBMITTED_BACKENDS),'arch.$b = $(arch.$b)' 'flags.$b = $(flags.$b)' 'options.$b = $(options.$b)' \
	        'sources.$b = $(call kernel_sources,$b)' 'dirs.$b = $(OWN_FOLDER) src/$b src utils programs support') \
	    'baseline = $(FRONT) $(filter-out %_openssl.c utils/os_%.c,$(UTILS_SOURCES))' \
	    'programs = $(ALL_PROGRAMS)' 'program-utils = $(PROGRAM_UTILS)' \
	    'foreign-headers = $(FOREIGN_HEADERS)' \
	    $(foreach p,$(ALL_PROGRAMS),'program.$p = $(call program_sources,$p)')
