# What needs OpenSSL. Each program has libpqov and the key-file module linked in, and so runs wherever it is installed.

## make keyfile           only libpqov-keyfile, static and shared
## make provider          only build/pqovprovider.so; make install puts it in MODULESDIR=LIBDIR/ossl-modules
## make manuals           rewrite the manual page and the reference in docs/cli.md from the command's help
## make python            the Python package, importable with PYTHONPATH=build/python; pip install . installs it

APP_FLAGS = -Iapps/keyfile -Iapps/system -Iinclude $(OPENSSL_CFLAGS)
CLI_FLAGS = $(APP_FLAGS) -D_DEFAULT_SOURCE -D_FILE_OFFSET_BITS=64 -pthread
NATIVE_FLAGS = $(APP_FLAGS) -isystem $(call quote,$(PYTHON_INCLUDE))
PYTHON_INCLUDE = $(shell $(PYTHON) -c 'import sysconfig; print(sysconfig.get_path("include"))')
$(BUILD)/obj/apps/%.o: FLAGS = $(APP_FLAGS)
$(BUILD)/obj/cli/%.o: FLAGS = $(CLI_FLAGS)
$(BUILD)/obj/keyfile/%.o: FLAGS = $(APP_FLAGS)
$(BUILD)/obj/keyfile-dll/%.o: FLAGS = $(APP_FLAGS) '-DPQOV_KEYFILE_API=__declspec(dllexport)'
$(BUILD)/obj/python-cli/%.o: FLAGS = $(CLI_FLAGS) -Dmain=pqov_command
$(BUILD)/obj/python/%.o: FLAGS = $(NATIVE_FLAGS)

KEYFILE_OBJECTS := $(call objects,apps,$(sort $(wildcard apps/keyfile/*.c apps/keyfile/der/*.c)))
FILE_OBJECTS := $(call objects,apps,$(sort $(wildcard apps/system/*files*.c)))
KEYFILE_PARTS := $(KEYFILE_OBJECTS) $(STATIC_LIB)
keyfile_library = $(call objects,$1,apps/keyfile/library/pqov_keyfile.c) $(KEYFILE_OBJECTS) $(FILE_OBJECTS)
CLI_PARTS := $(call objects,cli,$(sort $(wildcard apps/cli/*.c apps/system/process_*.c))) $(FILE_OBJECTS) $(KEYFILE_PARTS)
PROVIDER_PARTS := $(call objects,apps,$(sort $(wildcard apps/provider/*.c))) $(KEYFILE_PARTS)
NATIVE_OBJECTS := $(call objects,python,$(sort $(wildcard bindings/python/native/*.c))) $(call objects,python-cli,apps/cli/cli_main.c)

# A module exports only its entry point $1, so that another libpqov in the process cannot take the place of its own.
module_flags = $(if $(APPLE),-bundle -Wl$(comma)-exported_symbol$(comma)_$1,-shared -Wl$(comma)--exclude-libs$(comma)ALL)
PROVIDER := $(BUILD)/pqovprovider$(suffix $(SHARED_LIB))
PYTHON_DIR := $(BUILD)/python

HAVE_APPS := $(if $(VERIFY_ONLY),,$(HAVE_OPENSSL))

.PHONY: apps apps-left-out keyfile provider python python-needs manuals
apps: $(if $(HAVE_APPS),$(BUILD)/pqov$(EXE) keyfile $(if $(WINDOWS),,$(PROVIDER)),apps-left-out)
keyfile: $(BUILD)/libpqov-keyfile.a $(call shared_lib,pqov-keyfile)
provider: $(PROVIDER)

manuals: $(BUILD)/pqov
	$(PYTHON) -B apps/cli/manuals.py $<

apps-left-out:
	@echo 'note: left out pqov, libpqov-keyfile and $(notdir $(PROVIDER)): $(if $(VERIFY_ONLY),they need more than VERIFY_ONLY=1 keeps,pkg-config finds no OpenSSL 3 or later that $(CC) can link).' >&2

$(BUILD)/libpqov-keyfile.a: $(call keyfile_library,keyfile) $(BUILD)/link.stamp
	$(archive)

# Over the shared libpqov, so that an algorithm is the same object in both.
$(call shared_lib,pqov-keyfile): $(call keyfile_library,keyfile$(if $(WINDOWS),-dll)) $(SHARED_LIB)
	$(call link_shared,pqov-keyfile,$(SHARED_LIB) $(OPENSSL_LIBS))

$(BUILD)/pqov$(EXE): $(CLI_PARTS)
	$(call link,$(if $(WINDOWS),-municode -l:libwinpthread.a,-pthread) $(OPENSSL_LIBS))

$(PROVIDER): $(PROVIDER_PARTS)
	$(call link,$(call module_flags,OSSL_provider_init) $(OPENSSL_LIBS))

# pip comes here too, through build_hook.py.
$(PYTHON_DIR)/pqov/_native.abi3.so: $(NATIVE_OBJECTS) $(filter-out %/cli_main.o,$(CLI_PARTS)) | python-needs
	$(call link,$(call module_flags,PyInit__native) $(if $(APPLE),-undefined dynamic_lookup) -pthread $(OPENSSL_LIBS))

PYTHON_FILES := $(patsubst bindings/python/%,$(PYTHON_DIR)/%,$(wildcard $(addprefix bindings/python/pqov/,*.py *.pyi py.typed)))
$(PYTHON_FILES): $(PYTHON_DIR)/%: bindings/python/%
	@mkdir -p $(@D) && cp $< $@

python: $(PYTHON_DIR)/pqov/_native.abi3.so $(PYTHON_FILES)

$(NATIVE_OBJECTS): | python-needs
python-needs:
	@$(if $(HAVE_OPENSSL),:,echo 'The Python package needs pkg-config, and OpenSSL 3 or later with its headers (libssl-dev), that $(CC) can link.' >&2; exit 1)
	@test -f $(call quote,$(PYTHON_INCLUDE)/Python.h) || { echo 'The Python package needs Python.h (python3-dev).' >&2; exit 1; }
