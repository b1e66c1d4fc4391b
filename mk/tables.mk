# The choices: parameter sets, variants, backends and routines, and the files of a single instance.

comma := ,
space := $(subst ,, )

include mk/facts.mk  # src/sets.txt and src/backends.txt

ALL_SETS := $(foreach s,$(ALL_SCHEMES),$(sets.$s))
compilations = $(foreach b,$1,$(extended.$b) $b)
backend_of = $(firstword $(subst _, ,$1))

# What the UOV team's VARIANT= means.
variant.1 := classic
variant.2 := pkc
variant.3 := pkc-skc
variant.4 := $(variant.1) _4ROUND_AES_
variant.5 := $(variant.2) _4ROUND_AES_
variant.6 := $(variant.3) _4ROUND_AES_
VARIANTS := 1 2 3 4 5 6

# Routines for AES and SHAKE: the option that selects each, and the architecture that it needs.
AES_CHOICES := openssl aesni vaes512 armv8 bitsliced
option.AES.openssl   := PQOV_AES_OPENSSL
option.AES.bitsliced := PQOV_AES_BITSLICED
option.AES.vaes512   := PQOV_AES_VAES512
arch.aesni := x86_64
arch.vaes512 := x86_64
arch.armv8 := aarch64
SHAKE_CHOICES := openssl builtin
option.SHAKE.openssl := PQOV_SHAKE_OPENSSL

# The files of a single instance of SCHEME. Its interface is compiled for any CPU, so that it can refuse one.
SCHEME_FOLDER = $(or $(folder.$(SCHEME)),src/$(SCHEME))
NIST_SOURCE = $(SCHEME_FOLDER)/nist.c
UTILS_SOURCES := $(sort $(wildcard utils/*.c))
# A scheme's kernels for the backend $1: its own, or else the vector ones or the portable ones.
kernel_family = $(firstword $(notdir $(wildcard $(SCHEME_FOLDER)/$1)) $(if $(filter m4,$1),ref,simd))
kernel_sources = $(filter-out %/incremental.c,$(sort $(wildcard $(SCHEME_FOLDER)/$(call kernel_family,$1)/*.c)))

PROGRAMS := sign_api-test sign_api-benchmark rec-sign-benchmark
ALL_PROGRAMS := $(PROGRAMS) PQCgenKAT_sign
program_sources = programs/$1.c $(if $(filter PQCgenKAT_sign,$1),programs/kat_drbg.c,$(RANDOM_SOURCE))
RANDOM_SOURCE := programs/system_randombytes.c

# Stops unless the variable $1 is exactly one of $2. $3 says why other values are out.
choose = $(if $(and $(filter 1,$(words $($1))),$(filter $2,$($1))),,$(call refuse,$1,$2,$3))
refuse = $(error $1=$($1) is not valid$3. Choose from: $(strip $2))
