# A misspelt variable would otherwise do nothing, and a sanitizer job pass without its sanitizer.

KNOWN_VARIABLES := $(INSTANCE_VARIABLES) ASAN UBSAN DEBUG GPROF VALGRIND CPU AVX AVX2 SCHEMES SETS BACKENDS VERIFY_ONLY VARIANTS HARDENED HOOKS \
    CC CFLAGS CPPFLAGS INCPATH LD LDFLAGS LDLIBS LIBS LIBPATH AR PKG_CONFIG PYTHON PYTHON_INCLUDE WASM_CC GO_MODULE BUILD V FILE PROGRAM RUN \
    PREFIX DESTDIR BINDIR LIBDIR INCLUDEDIR DATADIR MANDIR MAN1DIR COMPLETIONSDIR PKGCONFIGDIR CMAKEDIR MODULESDIR INSTALL $(GNU_FOLDERS) \
    PYTEST PYTEST_ADDOPTS ONLY TIER AFTER STRICT FUZZ_SECONDS ALG COMPARE SAMPLES OQS_DIR BUILDS HARDWARE_TOOLS
# make's own, those that it hands on to other programs, those that rpm and debhelper give every package, and the entries of mk/tables.mk.
OTHERS_VARIABLES := MAKE% SHELL PATH PQOV_% PKG_CONFIG_% CCACHE_% %SAN_OPTIONS VERBOSE AM_UPDATE_INFO_DIR CXX CXXFLAGS flags.% extra.% arch.%

UNKNOWN_VARIABLES := $(filter-out $(KNOWN_VARIABLES) $(OTHERS_VARIABLES), \
    $(foreach v,$(.VARIABLES),$(if $(filter command,$(origin $v)),$v)))

# Once, and not again in the makes that this one starts.
ifndef PQOV_VARIABLES_CHECKED
export PQOV_VARIABLES_CHECKED := yes
$(foreach v,$(UNKNOWN_VARIABLES),$(warning warning: nothing here reads $v. `make help` lists the variables.))
endif
