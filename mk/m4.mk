# What PROJ=m4 changes in an instance.

## make PROJ=m4 ...       build/libpqov-m4.a and images for qemu-system-arm; with CC=gcc, the same loops for this machine

ifneq ($(filter lib demo install,$(MAKECMDGOALS)),)
$(error libpqov has no m4 backend. A plain `make PROJ=m4` builds $(TOP_BUILD)/libpqov-m4.a)
endif
ifeq ($(TARGET),)
$(error PROJ=m4 needs $(CC). On Debian: apt-get install gcc-arm-none-eabi libnewlib-arm-none-eabi qemu-system-arm)
endif

AES_CHOICES := tables
option.AES.tables := PQOV_AES_TABLES
SHAKE_CHOICES := builtin

INCREMENTAL_SOURCE = $(wildcard $(SCHEME_FOLDER)/m4/incremental.c)
UTILS_SOURCES := $(addprefix utils/,aes_ctr.c cpu.c shake256.c wipe.c) src/m4/m4_aes.c src/m4/m4_keccak.c

M4_CPU := -mcpu=cortex-m4 -mthumb
ifneq ($(filter %-eabi %-none-eabihf,$(TARGET)),)
# Scheduling before register allocation only causes spills on a core that runs in order.
CODE_FLAGS := $(M4_CPU) -ffunction-sections -fdata-sections -fno-schedule-insns -DPQOV_NO_HEAP \
    -DPQOV_BOARD_TIMER
# As deep as a scheme's frames go.
WIPED_STACK := $(if $(filter uov,$(SCHEME)),2560,4096)
IMAGE_FLAGS := $(M4_CPU) --specs=rdimon.specs -nostartfiles -Tsupport/mps2_an386.ld -Wl,--gc-sections
RANDOM_SOURCE := support/host_randombytes.c
START_SOURCES := support/board.c
RUN := qemu-system-arm -M mps2-an386 -nographic -semihosting -kernel
else
CODE_FLAGS := -DPQOV_NO_HEAP
START_SOURCES := utils/os_random.c
endif
