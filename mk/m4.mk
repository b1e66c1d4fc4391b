# The sources and flags of PROJ=m4. The rules that depend on the instance are in m4_rules.mk.

## make PROJ=m4 ...       build/libpqov-m4.a and images for qemu-system-arm; with CC=gcc, the same loops for this machine
## make PROJ=m4 report    instructions, RAM and code size of every instance, under emulation

M4_CPU := -mcpu=cortex-m4 -mthumb
# src/ref comes last, since it has a backend.h too.
M4_FLAGS := -idirafter src/ref -Iboard -Iprograms -DUOV_NO_HEAP

tidy_flags.src/m4/ = $(call header_flags,Ip-r3,m4) $(M4_FLAGS) -D_OV_PKC
tidy_flags.board/ = $(tidy_flags.src/m4/) --target=arm-none-eabi -mcpu=cortex-m4 \
    -isystem $(dir $(shell arm-none-eabi-gcc -print-file-name=libc.a))../include
tidy_flags.unit_tests/m4_secrets_test.c = $(tidy_flags.board/) -DUOV_WIPED_STACK_BYTES=2560
$(foreach f,unit_tests/m4_incremental_test.c examples/boot_loader.c, $(eval tidy_flags.$f = $$(tidy_flags.src/m4/)))

ifeq ($(PROJ),m4)
ifneq ($(filter lib demo install,$(MAKECMDGOALS)),)
$(error libpqov has no m4 backend. A plain `make PROJ=m4` builds $(TOP_BUILD)/libpqov-m4.a)
endif
ifeq ($(TARGET),)
$(error PROJ=m4 needs $(CC). On Debian: apt-get install gcc-arm-none-eabi libnewlib-arm-none-eabi qemu-system-arm)
endif

AES_CHOICES := tables
option.AES.tables := UOV_AES_TABLES
SHAKE_CHOICES := builtin
HAVE_OPENSSL :=

NIST_SOURCES += src/m4/incremental.c
UTILS_SOURCES := $(addprefix utils/,aes_ctr.c cpu.c keccak.c shake256.c wipe.c) src/m4/m4_aes.c
backend_sources = $(addprefix src/,keygen.c sign.c verify.c ref/ref_seed.c) \
    $(filter-out $(NIST_SOURCES) $(UTILS_SOURCES),$(sort $(wildcard src/m4/*.c)))

ifdef BARE_METAL
# Scheduling before register allocation only causes spills on a core that runs in order.
CODE_FLAGS := $(M4_CPU) -ffunction-sections -fdata-sections -fno-schedule-insns $(M4_FLAGS) \
    -DUOV_BOARD_TIMER -DUOV_WIPED_STACK_BYTES=2560
IMAGE_FLAGS := $(M4_CPU) --specs=rdimon.specs -nostartfiles -Tboard/mps2_an386.ld -Wl,--gc-sections
$(foreach p,$(PROGRAMS),$(eval sources.$p := programs/$p.c board/host_randombytes.c))
START_SOURCES := board/board.c
else
CODE_FLAGS += $(M4_FLAGS)
START_SOURCES := utils/os_random.c
endif
endif
