/* Starts a guest and hands the exchange back: on a board by semihosting, as the file "exchange", and on a PC
 * from standard input to standard output. Nothing initialises static data on a board. */
#include "exchange.h"

#if __STDC_HOSTED__
#include <stdio.h>

guest_exchange exchange;

int main(void) {
    if (fread(&exchange, sizeof exchange, 1, stdin) != 1) {
        return 1;
    }
    exchange.status = guest_main();
    return fwrite(&exchange, sizeof exchange, 1, stdout) != 1;
}
#else
enum { SYS_OPEN = 1, SYS_WRITE = 5, SYS_EXIT = 0x18, WRITE_BINARY = 5, SUCCESS = 0x20026, FAILURE = 0x20023 };

static uintptr_t semihost(uintptr_t operation, uintptr_t argument) {
#ifdef __riscv
    register uintptr_t result __asm__("a0") = operation;
    register uintptr_t block __asm__("a1") = argument;
    __asm__ volatile(
        ".balign 16\n.option push\n.option norvc\nslli x0, x0, 31\nebreak\nsrai x0, x0, 7\n.option pop"
        : "+r"(result)
        : "r"(block)
        : "memory");
#else
    register uintptr_t result __asm__("r0") = operation;
    register uintptr_t block __asm__("r1") = argument;
    __asm__ volatile("bkpt 0xab" : "+r"(result) : "r"(block) : "memory");
#endif
    return result;
}

__attribute__((aligned(4))) _Noreturn void board_fault(void) {
    for (;;) {
        semihost(SYS_EXIT, FAILURE);
    }
}

/* The emulator stops here. */
__attribute__((noinline)) _Noreturn void board_stop(void) {
    volatile uintptr_t block[3];
    block[0] = (uintptr_t) "exchange";
    block[1] = WRITE_BINARY;
    block[2] = sizeof "exchange" - 1;
    block[0] = semihost(SYS_OPEN, (uintptr_t)block);
    block[1] = (uintptr_t)&exchange;
    block[2] = sizeof exchange;
    semihost(SYS_WRITE, (uintptr_t)block);
    for (;;) {
        semihost(SYS_EXIT, SUCCESS);
    }
}

void board_exit(int status) {
    exchange.status = status;
    board_stop();
}

/* And starts here. */
_Noreturn void board_start(void) {
    board_exit(guest_main());
}

#ifdef __riscv
__asm__(
    ".section .start, \"ax\"\n la sp, stack_top\n la t0, board_fault\n"
    " .word 0x30529073\n" /* csrw mtvec, t0, which needs an extension's name that assemblers disagree on */
    " j board_start\n.previous");
#else
extern char stack_top[];
static const struct {
    char *stack;
    void (*handlers[3])(void);
} vectors __attribute__((section(".start"), used)) = {stack_top, {board_start, board_fault, board_fault}};
#endif
#endif
