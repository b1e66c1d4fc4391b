# The Go module that has the C code inside it.

## make go-module         the Go module, as build/go/, with the sets and backends that make lib would keep; needs Python
##     GO_MODULE= another path for it than pqov, such as the address where you will publish it

GO_MODULE := pqov

.PHONY: go-module
go-module:
	$(call say,GEN $(BUILD)/go)
	$(if $(VERIFY_ONLY),$(error the Go module signs too, so it cannot be made with VERIFY_ONLY=1))
	$(Q)$(PYTHON) -B mk/go_module.py $(BUILD)/go $(call quote,$(GO_MODULE)) $(VERSION) $(LEFT_OUT) $(LIB_SOURCES)
