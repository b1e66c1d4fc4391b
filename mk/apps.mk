# What needs OpenSSL. Each has libpqov and the key-file module linked in, and so runs wherever it is installed.

## make provider          only build/pqovprovider.so; make install puts it in MODULESDIR=LIBDIR/ossl-modules
## make python            the Python package, importable with PYTHONPATH=build/python; pip install . installs it

APP_FLAGS = -Iapps/keyfile -Isrc/lib $(OPENSSL_CFLAGS)
CLI_FLAGS = $(APP_FLAGS) -D_DEFAULT_SOURCE -D_FILE_OFFSET_BITS=64
NATIVE_FLAGS = $(APP_FLAGS) -isystem $(call quote,$(PYTHON_INCLUDE))
PYTHON_INCLUDE = $(shell $(PYTHON) -c 'import sysconfig; print(sysconfig.get_path("include"))')
$(BUILD)/obj/apps/%.o: FLAGS = $(APP_FLAGS)
$(BUILD)/obj/cli/%.o: FLAGS = $(CLI_FLAGS)
$(BUILD)/obj/python/%.o: FLAGS = $(NATIVE_FLAGS)

KEYFILE_PARTS := $(call objects,apps,$(sort $(wildcard apps/keyfile/*.c))) $(STATIC_LIB)
CLI_PARTS := $(call objects,cli,$(sort $(wildcard apps/cli/*.c))) $(KEYFILE_PARTS)
PROVIDER_PARTS := $(call objects,apps,$(sort $(wildcard apps/provider/*.c))) $(KEYFILE_PARTS)
NATIVE_OBJECTS := $(call objects,python,$(sort $(wildcard apps/python/native/*.c)))

# A module exports only its entry point $1, so that another libpqov in the process cannot take the place of its own.
module_flags = $(if $(APPLE),-bundle -Wl$(comma)-exported_symbol$(comma)_$1,-shared -Wl$(comma)--exclude-libs$(comma)ALL)
PROVIDER := $(BUILD)/pqovprovider$(suffix $(SHARED_LIB))
PYTHON_DIR := $(BUILD)/python

.PHONY: apps openssl-left-out provider python python-needs
apps: $(if $(HAVE_OPENSSL),$(BUILD)/pqov $(PROVIDER),openssl-left-out)
provider: $(PROVIDER)

openssl-left-out:
	@echo 'note: left out pqov and $(notdir $(PROVIDER)): pkg-config finds no OpenSSL 3 or later that $(CC) can link.' >&2

$(BUILD)/pqov: $(CLI_PARTS)
	$(call link,$(OPENSSL_LIBS))

$(PROVIDER): $(PROVIDER_PARTS)
	$(call link,$(call module_flags,OSSL_provider_init) $(OPENSSL_LIBS))

# pip comes here too, through build_hook.py.
$(PYTHON_DIR)/pqov/_native.abi3.so: $(NATIVE_OBJECTS) $(KEYFILE_PARTS) | python-needs
	$(call link,$(call module_flags,PyInit__native) $(if $(APPLE),-undefined dynamic_lookup) -pthread $(OPENSSL_LIBS))

PYTHON_FILES := $(patsubst apps/python/%,$(PYTHON_DIR)/%,$(wildcard $(addprefix apps/python/pqov/,*.py *.pyi py.typed)))
$(PYTHON_FILES): $(PYTHON_DIR)/%: apps/python/%
	@mkdir -p $(@D) && cp $< $@

python: $(PYTHON_DIR)/pqov/_native.abi3.so $(PYTHON_FILES)

$(NATIVE_OBJECTS): | python-needs
python-needs:
	@$(if $(HAVE_OPENSSL),:,echo 'The Python package needs pkg-config, and OpenSSL 3 or later with its headers (libssl-dev), that $(CC) can link.' >&2; exit 1)
	@test -f $(call quote,$(PYTHON_INCLUDE)/Python.h) || { echo 'The Python package needs Python.h (python3-dev).' >&2; exit 1; }
