# The Python package. pip comes here too, through build_hook.py, for the extension module.

## make python            the Python package, importable with PYTHONPATH=build/python; pip install . installs it
## make bench-python      the time that the Python package adds to a call

PYTHON ?= python3
find_python_include = $(shell $(PYTHON) -c 'import sysconfig; print(sysconfig.get_path("include"))')
PYTHON_INCLUDE = $(eval PYTHON_INCLUDE := $$(find_python_include))$(PYTHON_INCLUDE)
PYTHON_DIR := $(BUILD)/python

NATIVE_FLAGS = $(KEYFILE_FLAGS) -isystem $(call quote,$(PYTHON_INCLUDE))
NATIVE_OBJECTS := $(call objects,python,$(sort $(wildcard apps/python/native/*.c)))
$(eval $(call object_rule,python,$$(NATIVE_FLAGS)))
tidy_flags.apps/python/native/ = $(NATIVE_FLAGS)

.PHONY: python python-needs bench-python
python-needs:
	@$(if $(HAVE_OPENSSL),:,echo 'The Python package needs pkg-config, and OpenSSL 3 or later with its headers (libssl-dev), that $(CC) can link.' >&2; exit 1)
	@test -f $(call quote,$(PYTHON_INCLUDE)/Python.h) || { echo 'The Python package needs Python.h (python3-dev).' >&2; exit 1; }
$(NATIVE_OBJECTS): | python-needs

# libpqov's names stay inside the module, so that another libpqov in the process cannot take their place.
ifdef APPLE
NATIVE_LINK_FLAGS := -bundle -undefined dynamic_lookup -Wl,-exported_symbol,_PyInit__native
else
NATIVE_LINK_FLAGS := -shared -Wl,--exclude-libs,ALL
endif

$(PYTHON_DIR)/pqov/_native.abi3.so: $(NATIVE_OBJECTS) $(KEYFILE_OBJECTS) $(STATIC_LIB) | python-needs
	$(call link,$(NATIVE_LINK_FLAGS) -pthread $(OPENSSL_LIBS))

PYTHON_FILES := $(patsubst apps/python/%,$(PYTHON_DIR)/%,$(wildcard $(addprefix apps/python/pqov/,*.py *.pyi py.typed)))
$(PYTHON_FILES): $(PYTHON_DIR)/%: apps/python/%
	@mkdir -p $(@D) && cp $< $@

python: $(PYTHON_DIR)/pqov/_native.abi3.so $(PYTHON_FILES)

# What the tests and the benchmark load beside the package.
$(eval $(call object_rule,python-tools,-Isrc/lib -Iprograms -Iutils -fvisibility=default))

$(PYTHON_DIR)/scripted_random.so: $(call objects,python-tools,apps/python/tests/scripted_random.c programs/kat_drbg.c)
	$(call link,-shared)

$(PYTHON_DIR)/c_loops.so: $(call objects,python-tools,apps/python/bench/c_loops.c) $(STATIC_LIB)
	$(call link,-shared -pthread)

bench-python:
	@$(MAKE) -s $(PARALLEL) python $(PYTHON_DIR)/c_loops.so >&2
	@PYTHONPATH=$(PYTHON_DIR) $(PYTHON) apps/python/bench/call_overhead.py $(PYTHON_DIR)/c_loops.so
