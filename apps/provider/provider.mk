# The OpenSSL provider. It has libpqov linked in, and exports nothing but its entry point.

## make provider          only build/pqovprovider.so; make install puts it in MODULESDIR=LIBDIR/ossl-modules

PROVIDER := $(BUILD)/pqovprovider$(suffix $(SHARED_LIB))
MODULESDIR ?= $(LIBDIR)/ossl-modules
ifdef APPLE
PROVIDER_LINK_FLAGS := -bundle -Wl,-exported_symbol,_OSSL_provider_init
else
PROVIDER_LINK_FLAGS := -shared -Wl,--exclude-libs,ALL
endif

PROVIDER_PARTS := $(call objects,keyfile,$(sort $(wildcard apps/provider/*.c))) $(KEYFILE_OBJECTS) $(STATIC_LIB)

$(PROVIDER): $(PROVIDER_PARTS) $(BUILD)/link.stamp
	$(call link,$(PROVIDER_LINK_FLAGS) $(OPENSSL_LIBS))
tidy_flags.apps/provider/ = $(KEYFILE_FLAGS)

.PHONY: provider
provider: $(PROVIDER)

OPENSSL_APPS += $(PROVIDER)
OPENSSL_INSTALL_FILES += 755:$(PROVIDER):MODULESDIR

$(BUILD)/tests/provider_test: $(call objects,keyfile,unit_tests/provider_test.c) $(STATIC_LIB)
	$(call link,-pthread $(shell $(PKG_CONFIG) --libs libssl libcrypto))

$(BUILD)/tests/standin.so: $(call objects,keyfile,unit_tests/provider_standin.c)
	$(call link,-shared $(OPENSSL_LIBS))
