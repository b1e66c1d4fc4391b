# libpqov. `make help` lists the targets and variables. Written for GNU make 3.81 and later.

## make                   the programs of the default instance, then libpqov, the command and the provider in build/
## make demo [FILE=...]   sign and verify a file
## make lib               libpqov, static and shared; SCHEMES=, SETS= and BACKENDS= keep only some, and VERIFY_ONLY=1 no signing
## make clean             also removes *.rsp and *.req
##     CC CFLAGS CPPFLAGS LDFLAGS as usual, after our own -O3; BUILD= another folder than build; V=1 shows the commands
##     ASAN=1 UBSAN=1 DEBUG=1 GPROF=1 VALGRIND=1   build for that tool

.PHONY: all help clean
all: programs

include mk/tables.mk     # sets, variants and backends
include $(wildcard research/*/facts.mk)
include mk/toolchain.mk  # the compiler, and the rules that compile and link
include mk/library.mk    # libpqov
include mk/instance.mk   # one instance behind the NIST API
include mk/firmware.mk   # one algorithm as two files for a microcontroller
include mk/apps.mk       # the command, the OpenSSL provider and the Python package
include mk/js.mk         # the npm package
include mk/go.mk         # the Go module
include mk/install.mk
include mk/check.mk      # for packagers
include mk/hardware.mk   # the coprocessor
include mk/variables.mk  # warns of a variable that nothing reads
include benchmark/bench.mk benchmark/interfaces/interfaces.mk unit_tests/targets.mk unit_tests/lint.mk $(wildcard research/*/targets.mk)

# Asking for an instance means just that instance.
ifndef INSTANCE_CHOSEN
# Other goals come first, or with -j two makes would write the same objects.
all: $(filter lib apps keyfile provider python $(BUILD)/%,$(MAKECMDGOALS))
	$(call say,The programs are ready. Next: libpqov$(if $(HAVE_APPS),$(comma) the command and the provider).)
	@$(MAKE) --no-print-directory $(PARALLEL) lib apps
endif

help:
	@sed -n 's/^## \{0,1\}//p' Makefile $(filter %.mk,$(MAKEFILE_LIST)) submission/submission.mk

clean:
	rm -rf $(BUILD) $(ALL_PROGRAMS) $(OWN_PROGRAMS) *.rsp *.req

-include $(wildcard $(BUILD)/obj/*/*/*.d $(BUILD)/obj/*/*/*/*.d $(BUILD)/obj/*/*/*/*/*.d)
