# The choices: parameter sets, variants, backends and routines, and the files of a single instance.

comma := ,
space := $(subst ,, )

# The rows of src/uov/sets.h, each as name,q,n,m,PARAM,first round,last round,level,attack.
SET_ROWS := $(shell sed -n 's/^ *UOV_SET."\([^"]*\)",\([ ,0-9]*\),.*/\1,\2/p' src/uov/sets.h | tr -d ' ')
ALL_SETS := $(foreach row,$(SET_ROWS),$(firstword $(subst $(comma), ,$(row))))
set_columns = $(wordlist $2,$3,$(subst $(comma), ,$(filter $1$(comma)%,$(SET_ROWS))))
set_qnm     = $(subst $(space),_,$(call set_columns,$1,2,4))
set_option  = _OV$(call set_qnm,$1)
set_param   = $(call set_columns,$1,5,5)
set_rounds  = $(sort $(call set_columns,$1,6,7))
set_level   = $(call set_columns,$1,8,8)
set_attack  = $(filter-out 0,$(call set_columns,$1,9,9))

# Those of src/snova/scheme.h, each as name,id,v,o,l,r,m,N,round,level.
SNOVA_ROWS := $(shell sed -n 's/^ *SNOVA_SET."\([^"]*\)",\([ ,_A-Z0-9]*\).*/\1,\2/p' src/snova/scheme.h | tr -d ' ')
SNOVA_SETS := $(foreach row,$(SNOVA_ROWS),$(firstword $(subst $(comma), ,$(row))))
snova_column = $(word $2,$(subst $(comma), ,$(filter $1$(comma)%,$(SNOVA_ROWS))))
snova_id     = $(call snova_column,$1,2)
snova_round  = $(call snova_column,$1,9)
snova_default  = $(if $(filter 3,$(call snova_round,$1)),shake,aes)
snova_variants = shake aes $(if $(filter 2,$(call snova_round,$1)),shake-esk aes-esk)
# The options of a set in a variant, and the files of a single instance: the first for any CPU.
snova_options  = SNOVA_SET_$(call snova_id,$1) $(if $(filter aes%,$2),SNOVA_WITH_AES,SNOVA_WITH_SHAKE) $(if $(filter %-esk,$2),SNOVA_ESK)
SNOVA_NIST_SOURCES := src/snova/nist.c
snova_kernel_sources = src/snova/$(if $(filter ref m4,$1),ref/kernels,simd/kernels).c

ALL_SCHEMES := uov snova
sets.uov    := $(ALL_SETS)
sets.snova  := $(SNOVA_SETS)

#            name    option
variant.1 := classic _OV_CLASSIC
variant.2 := pkc     _OV_PKC
variant.3 := pkc-skc _OV_PKC_SKC
variant.4 := $(variant.1) _4ROUND_AES_
variant.5 := $(variant.2) _4ROUND_AES_
variant.6 := $(variant.3) _4ROUND_AES_
VARIANTS := 1 2 3 4 5 6

# Fastest first. A single instance compiles a backend's kernels with its flags; libpqov needs none.
ALL_BACKENDS := avx512 gfni avx2 ssse3 neon ref
arch.avx512  := x86_64
flags.avx512 := -mavx512f -mavx512bw -mavx512vl
arch.gfni   := x86_64
flags.gfni  := -mavx2 -mgfni
arch.avx2   := x86_64
flags.avx2  := -mavx2
arch.ssse3  := x86_64
flags.ssse3 := -mssse3
arch.neon   := aarch64
# Not faster for every set and CPU, so submitted only if it is named. Its headers say where libpqov chooses it.
ON_REQUEST := avx512

# libpqov compiles these backends once more, with PQOV_EXTENDED_ISA, for the CPUs that have one more feature.
extended.avx512   := avx512_gfni
flags.avx512_gfni := -mavx512f -mavx512bw -mavx512vl -mgfni
extended.neon     := neon_sha3
flags.neon_sha3   := -march=armv8.2-a+sha3
compilations = $(foreach b,$1,$(extended.$b) $b)
backend_of = $(firstword $(subst _, ,$1))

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

# The interfaces of an instance are compiled for any CPU, so that they can refuse one.
NIST_SOURCES  := src/uov/nist.c
OV_SOURCES    := src/uov/parts/ov_functions.c
CORE_SOURCES  := $(filter-out $(NIST_SOURCES) $(OV_SOURCES),$(sort $(wildcard src/uov/*.c)))
UTILS_SOURCES := $(sort $(wildcard utils/*.c))
backend_sources = $(CORE_SOURCES) $(filter-out %_prepared.c,$(sort $(wildcard $(if $(filter ref,$1),src/ref/*.c src/uov/ref/*.c,src/uov/simd/*.c))))

PROGRAMS := sign_api-test sign_api-benchmark rec-sign-benchmark
ALL_PROGRAMS := $(PROGRAMS) PQCgenKAT_sign
program_sources = programs/$1.c $(if $(filter PQCgenKAT_sign,$1),programs/kat_drbg.c,$(RANDOM_SOURCE))
RANDOM_SOURCE := programs/system_randombytes.c

# Stops unless the variable $1 is exactly one of $2. $3 says why other values are out.
choose = $(if $(and $(filter 1,$(words $($1))),$(filter $2,$($1))),,$(call refuse,$1,$2,$3))
refuse = $(error $1=$($1) is not valid$3. Choose from: $(strip $2))
