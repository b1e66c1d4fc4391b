# The one table of parameter sets, backends, files and flags.

#             q   n   m  PARAM ROUND level  best known attack (bits), or "meets" the level
set.Is     := 16  160 64 1     2,3   1      meets
set.Ip-r2  := 256 112 44 3     2     1      128
set.III-r2 := 256 184 72 4     2     3      182
set.V-r2   := 256 244 96 5     2     5      223
set.Ip-r3  := 256 119 45 3     3     1      meets
set.III-r3 := 256 193 72 4     3     3      meets
set.V-r3   := 256 259 96 5     3     5      meets
SETS := Is Ip-r2 III-r2 V-r2 Ip-r3 III-r3 V-r3

#            name    option
variant.1 := classic _OV_CLASSIC
variant.2 := pkc     _OV_PKC
variant.3 := pkc-skc _OV_PKC_SKC
variant.4 := $(variant.1) _4ROUND_AES_
variant.5 := $(variant.2) _4ROUND_AES_
variant.6 := $(variant.3) _4ROUND_AES_
VARIANTS := 1 2 3 4 5 6

# Fastest first. A backend is every file in its folders, compiled with its flags for its architecture.
BACKENDS := gfni avx2 neon ref
dirs.gfni  := src/gfni src/x86 src/simd
arch.gfni  := x86_64
flags.gfni := -mavx2 -mgfni
dirs.avx2  := src/avx2 src/x86 src/simd
arch.avx2  := x86_64
flags.avx2 := -mavx2
dirs.neon  := src/neon src/simd
arch.neon  := aarch64
dirs.ref   := src/ref

# Backends that exist as single instances only, outside libpqov and the submissions. mk/m4.mk has the rest.
INSTANCE_BACKENDS = $(BACKENDS) m4
dirs.m4 := src/m4

# Routines for AES and SHAKE: the option that selects each, and the architecture that it needs.
AES_CHOICES := openssl aesni armv8 bitsliced
option.AES.openssl   := UOV_AES_OPENSSL
option.AES.bitsliced := UOV_AES_BITSLICED
arch.aesni := x86_64
arch.armv8 := aarch64
SHAKE_CHOICES := openssl builtin
option.SHAKE.openssl := UOV_SHAKE_OPENSSL

NIST_SOURCES  := src/nist_api.c
CORE_SOURCES  := $(filter-out $(NIST_SOURCES),$(sort $(wildcard src/*.c)))
UTILS_SOURCES := $(sort $(wildcard utils/*.c))
LIB_INSTANCE  := src/lib/instance.c src/lib/token_core.c
LIB_SOURCES   := $(filter-out $(LIB_INSTANCE),$(sort $(wildcard src/lib/*.c)))

# The programs over the NIST API, with their sources.
PROGRAMS := sign_api-test sign_api-benchmark rec-sign-benchmark
$(foreach p,$(PROGRAMS),$(eval sources.$p := programs/$p.c programs/system_randombytes.c))
sources.PQCgenKAT_sign := programs/PQCgenKAT_sign.c programs/kat_drbg.c

comma := ,
space := $(subst ,, )
set_qnm    = $(subst $(space),$2,$(strip $(wordlist 1,3,$(set.$1))))
set_option = _OV$(call set_qnm,$1,_)
set_param  = $(word 4,$(set.$1))
set_rounds = $(subst $(comma), ,$(word 5,$(set.$1)))
set_level  = $(word 6,$(set.$1))
set_attack = $(filter-out meets,$(word 7,$(set.$1)))

backend_sources = $(CORE_SOURCES) $(sort $(wildcard $(addsuffix /*.c,$(dirs.$1))))
