/* Start-up, faults, the timer and memory protection on QEMU's mps2-an386. Files, the console, the arguments
 * and the exit status go to the host by semihosting, mostly through newlib. */
#include "board.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define REGISTER(address) (*(volatile uint32_t *)(address)) /* NOLINT(performance-no-int-to-ptr) */
#define TIMER_CONTROL REGISTER(0x40000000)
#define TIMER_VALUE REGISTER(0x40000004)
#define TIMER_RELOAD REGISTER(0x40000008)
#define LEDS REGISTER(0x40028000)
#define COPROCESSOR_ACCESS REGISTER(0xe000ed88)
#define MPU_CONTROL REGISTER(0xe000ed94)
#define MPU_REGION REGISTER(0xe000ed98)
#define MPU_BASE REGISTER(0xe000ed9c)
#define MPU_ATTRIBUTES REGISTER(0xe000eda0)

#define TICK_NANOSECONDS 40
#define FLASH_SIZE_LOG2 22
#define KEYS_SIZE_LOG2 23
#define MAX_ARGUMENTS 16

enum { SYS_WRITE0 = 0x04, SYS_GET_CMDLINE = 0x15, SYS_EXIT_EXTENDED = 0x20, APPLICATION_EXIT = 0x20026 };

extern char board_data[], board_data_end[], board_data_image[], board_bss[], board_bss_end[], board_keys[];
int main(int argc, char **argv);
void initialise_monitor_handles(void);
int _rename(const char *from, const char *to);

static int semihost(int operation, const void *argument) {
    register int r0 __asm__("r0") = operation;
    register const void *r1 __asm__("r1") = argument;
    __asm__ volatile("bkpt 0xab" : "+r"(r0) : "r"(r1) : "memory");
    return r0;
}

/* Without the C library, whose state may be what broke. */
static _Noreturn void stop(const char *message, uint32_t status) {
    const uint32_t reason[2] = {APPLICATION_EXIT, status};
    semihost(SYS_WRITE0, message);
    for (;;) {
        semihost(SYS_EXIT_EXTENDED, reason);
    }
}

static void fault(void) {
    stop("The processor faulted.\n", BOARD_FAULT);
}

uint64_t board_nanoseconds(void) {
    static uint64_t ticks;
    ticks += (uint32_t)(~TIMER_VALUE - (uint32_t)ticks);
    return ticks * TICK_NANOSECONDS;
}

static void protect(uint32_t region, uintptr_t start, unsigned size_log2) {
    const uint32_t read_only_memory = 6U << 24 | 1U << 17;
    MPU_REGION = region;
    MPU_BASE = start;
    MPU_ATTRIBUTES = read_only_memory | (size_log2 - 1) << 1 | 1;
    MPU_CONTROL = 5; /* on, with the default map behind the regions */
    __asm__ volatile("dsb\n\tisb" : : : "memory");
}

void board_protect_keys(void) {
    protect(1, (uintptr_t)board_keys, KEYS_SIZE_LOG2);
}

void board_signal(uint32_t value) {
    LEDS = value;
}

/* newlib's own goes through link(), which semihosting lacks. */
int rename(const char *from, const char *to) {
    return _rename(from, to);
}

/* The image's path and the words of -append. */
static int read_arguments(char *argv[MAX_ARGUMENTS + 1]) {
    static char line[4096];
    uintptr_t request[2] = {(uintptr_t)line, sizeof line};
    int argc = 0;
    if (semihost(SYS_GET_CMDLINE, request) != 0) {
        stop("The command line is too long.\n", 2);
    }
    for (char *word = strtok(line, " "); word != NULL; word = strtok(NULL, " ")) {
        if (argc == MAX_ARGUMENTS) {
            stop("There are too many arguments.\n", 2);
        }
        argv[argc++] = word;
    }
    return argc;
}

_Noreturn void board_reset(void) {
    static char *argv[MAX_ARGUMENTS + 1];
    COPROCESSOR_ACCESS = 15U << 20; /* for hard-float builds */
    protect(0, 0, FLASH_SIZE_LOG2);
    memcpy(board_data, board_data_image, (uintptr_t)board_data_end - (uintptr_t)board_data);
    memset(board_bss, 0, (uintptr_t)board_bss_end - (uintptr_t)board_bss);
    TIMER_RELOAD = TIMER_VALUE = UINT32_MAX;
    TIMER_CONTROL = 1;
    initialise_monitor_handles();
    const int status = main(read_arguments(argv), argv);
    exit(status);
}

/* After the initial stack pointer: reset, NMI and hard fault, which every other fault becomes. */
__attribute__((section(".handlers"), used)) static void (*const handlers[])(void) = {board_reset, fault,
                                                                                     fault};
