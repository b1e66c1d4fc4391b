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
FIRST_SET = $(firstword $(sets.$(SCHEME)))
VARIANT_OPTIONS = $(foreach v,$(variants.$(FIRST_SET)),$v $(options.$(FIRST_SET).$v))
# Left out unless they, or their round, are named.
SETS_ON_REQUEST = $(foreach s,$(sets.$(SCHEME)),$(if $(filter experimental compatibility,$(standing.$s)),$s))
# The unmarked variant leaves no mark on a name.
set_facts = 'option.$1 = $(option.$1)' 'rounds.$1 = $(rounds.$1)' 'level.$1 = $(level.$1)' 'attack.$1 = $(attack.$1)' \
    'unmarked.$1 = $(firstword $(variants.$1))'
# The scheme's headers name the workspaces of every kind of kernel, under an #if.
other_families = $(addsuffix /work.h,$(filter-out $(call kernel_family,$1),ref simd m4))
# The options of all instances of a backend.
options.avx512 = $(option.AES.vaes512)

# Only the programs draw randomness from the system.
PROGRAM_UTILS = utils/os_random.c
# Named under an #if, for SUPERCOP or a bare-metal board, and in no tree.
FOREIGN_HEADERS = crypto_sign.h crypto_declassify.h board.h

.PHONY: submission-facts
submission-facts:
	@printf '%s\n' 'sets = $(sets.$(SCHEME))' 'backends = $(SUBMITTED_BACKENDS)' 'rare-backends = $(RARE_BACKENDS)' \
	    'title = $(title.$(SCHEME))' 'variants = $(VARIANT_OPTIONS)' 'options = PQOV_SHARED_KERNELS' 'default-round = $(default_round.$(SCHEME))' \
	    'sets-on-request = $(SETS_ON_REQUEST)' $(foreach s,$(sets.$(SCHEME)),$(call set_facts,$s)) \
	    $(foreach b,$(SUBMITTED_BACKENDS),'arch.$b = $(arch.$b)' 'flags.$b = $(flags.$b)' 'options.$b = $(options.$b)' \
	        'sources.$b = $(call kernel_sources,$b)' 'dirs.$b = $(SCHEME_FOLDER) src/$b src utils programs support' \
	        'foreign-headers.$b = $(FOREIGN_HEADERS) $(call other_families,$b)') \
	    'baseline = $(NIST_SOURCE) $(filter-out %_openssl.c utils/os_%.c,$(UTILS_SOURCES))' \
	    'programs = $(ALL_PROGRAMS)' 'program-utils = $(PROGRAM_UTILS)' \
	    $(foreach p,$(ALL_PROGRAMS),'program.$p = $(call program_sources,$p)')
