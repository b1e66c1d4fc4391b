# One algorithm as a C file and a header for any microcontroller.

## make firmware ALG=uov-Is-pkc   build/firmware/pqov_firmware.c and .h, hardened against glitches; needs Python
##     VERIFY_ONLY=1 only the incremental verifier;  HOOKS='aes keccak' your own primitives;  HARDENED=0

HARDENED := 1
hook.aes := PQOV_AES_HOOK
hook.keccak := PQOV_KECCAK_HOOK
FIRMWARE_HOOKS := $(subst $(comma), ,$(call on_command_line,HOOKS))

ifneq ($(filter firmware,$(MAKECMDGOALS)),)
$(if $(ALG_GIVEN),,$(error make firmware needs an algorithm, such as ALG=uov-Is-pkc or ALG=snova-I-S))
$(if $(wildcard $(SCHEME_FOLDER)/firmware.h),,$(error ALG=$(ALG) has no firmware))
$(call choose,HARDENED,0 1)
$(if $(filter-out aes keccak,$(FIRMWARE_HOOKS)),$(call refuse,HOOKS,aes keccak))
endif

ifneq ($(and $(filter lib demo install,$(MAKECMDGOALS)),$(filter %-none-eabi %-none-eabihf %-unknown-elf %-none-elf,$(TARGET))),)
$(error libpqov needs a heap and an operating system, and $(TARGET) has neither. Use `make firmware ALG=NAME`: see docs/cortex-m4.md)
endif

.PHONY: firmware
firmware: standing
	$(call say,GEN $(or $(TOP_BUILD),$(BUILD))/firmware/pqov_firmware.c and .h)
	$(Q)$(PYTHON) -B -m mk.firmware $(or $(TOP_BUILD),$(BUILD))/firmware $(SET) $(VARIANT_NAME) $(if $(filter 1,$(HARDENED)),PQOV_HARDENED) \
	    $(filter PQOV_VERIFY_ONLY,$(LIB_OPTIONS:-D%=%)) $(foreach h,$(FIRMWARE_HOOKS),$(hook.$h))
