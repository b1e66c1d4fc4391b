/* A value that a caller leaves in a scratch register must not reach the stack by way of the wipe. x86-64. */
#include "check.h"
#include "wipe.h"

#define MARK 0x5ec2e75ec2e75ec2U
#define DEAD_WORDS 2048

#define WITH_MARKED_REGISTERS(name, call)                                                                    \
    static NO_INLINE void name(void) {                                                                       \
        __asm__ volatile("movabs %0, %%rax\n mov %%rax, %%rcx\n mov %%rax, %%rdx\n mov %%rax, %%rsi\n"       \
                         "mov %%rax, %%rdi\n mov %%rax, %%r8\n mov %%rax, %%r9\n mov %%rax, %%r10\n"         \
                         "mov %%rax, %%r11"                                                                  \
                         :                                                                                   \
                         : "i"(MARK)                                                                         \
                         : "rax", "rcx", "rdx", "rsi", "rdi", "r8", "r9", "r10", "r11", "memory");           \
        call;                                                                                                \
        __asm__ volatile("" : : : "memory"); /* not a tail call */                                           \
    }

WITH_MARKED_REGISTERS(wipes_registers, wipe_registers())
WITH_MARKED_REGISTERS(wipes_stack, wipe_stack())
WITH_MARKED_REGISTERS(planted, __asm__ volatile("mov %%rax, -256(%%rsp)" : : : "memory"))

/* Read only after the call, or a callee could save the search's own copy of the mark on the stack. */
static const volatile uint64_t inverted_mark = ~MARK;

static NO_INLINE int leaves_mark(void (*volatile function)(void)) {
    volatile uint64_t *top;
    __asm__ volatile("mov %%rsp, %0" : "=r"(top));
    function();
    int found = 0;
    for (size_t i = 1; i <= DEAD_WORDS; i++) {
        found |= ~*(top - i) == inverted_mark;
    }
    return found;
}

int main(void) {
    CHECK(!leaves_mark(wipes_registers));
    CHECK(!leaves_mark(wipes_stack));
    CHECK(leaves_mark(planted));
    return 0;
}
