# libpqov. `make help` lists the targets and variables. Written for GNU make 3.81 and later.

.PHONY: all help clean
all: programs

include src/sources.mk
include mk/toolchain.mk
include mk/library.mk
include mk/m4.mk
include mk/instance.mk
include mk/lint.mk
include $(sort $(wildcard unit_tests/*.mk benchmark/*.mk submission/*.mk apps/*.mk apps/*/*.mk))

# For targets that call make again: use every core, unless the user has chosen a number.
PARALLEL = $(if $(filter -j% --jobserver%,$(MAKEFLAGS)),,-j$(shell getconf _NPROCESSORS_ONLN 2>/dev/null || echo 1))

help:
	@sed -n 's/^## \{0,1\}//p' Makefile $(filter %.mk,$(MAKEFILE_LIST))

clean:
	rm -rf $(BUILD) $(ALL_PROGRAMS)

## make                   libpqov, the command and the provider in build/, and the programs of the default instance
## make PARAM= PROJ= ...  only the programs of that instance: sign_api-test, sign_api-benchmark, rec-sign-benchmark
##     PARAM=1|3|4|5        Is, Ip (default), III, V
##     ROUND=2|3            the NIST round's parameters; 2 is the default, and weakened except for Is
##     VARIANT=1..6         classic (default), pkc, pkc-skc; 4, 5, 6 the same with 4-round AES
##     PROJ=ref|avx2|gfni|neon|m4
##     AES=openssl|aesni|armv8|bitsliced, or for m4 tables   SHAKE=openssl|builtin
##     KAT=1                also PQCgenKAT_sign
##     CC CFLAGS CPPFLAGS LDFLAGS as usual; BUILD= another folder than build; V=1 shows the commands
## make lib               libpqov, static and shared
## make demo [FILE=...]   sign and verify a file
## make clean

# Asking for an instance means just that instance.
ifeq ($(filter-out file undefined,$(foreach v,PARAM ROUND VARIANT PROJ KAT,$(origin $v)) $(CHOSEN_ROUTINES)),)
all: lib $(APPS)
endif
