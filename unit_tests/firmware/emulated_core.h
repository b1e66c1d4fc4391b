/* A microcontroller's core in Unicorn, with its flash and its RAM. Flash cannot be written, nor RAM executed.
 */
#ifndef EMULATED_CORE_H
#define EMULATED_CORE_H

#include "check.h"

#include <string.h>
#include <unicorn/unicorn.h>

#define ROM_BYTES 0x40000
#define STACK_BYTES 0x20000
#define IT_STATE_BITS 0x0600fc00U
#define THUMB_STATE_BIT 0x20U

/* What is the same for every core of a run. */
static struct {
    int is_thumb, model;
    uint32_t rom, ram, ram_bytes, start, stop;
    uint8_t image[ROM_BYTES];
    uint8_t *first_ram;
} board;

typedef struct {
    uc_engine *engine;
    uc_context *at_reset;
    uint8_t *ram;
} core;

#define MUST(call) CHECK((call) == UC_ERR_OK)
#define ON_EVERYTHING 1, 0
#define PC (board.is_thumb ? (int)UC_ARM_REG_PC : (int)UC_RISCV_REG_PC)
#define SP (board.is_thumb ? 13 : 2)
#define LINK (board.is_thumb ? 14 : 1)
#define ARGUMENT(i) (board.is_thumb ? (i) : 10 + (i))
#define REGISTERS (board.is_thumb ? 15U : 32U)

static int register_id(unsigned number) {
    if (!board.is_thumb) {
        return UC_RISCV_REG_X0 + (int)number;
    }
    return number < 13 ? UC_ARM_REG_R0 + (int)number : number == 13 ? UC_ARM_REG_SP : UC_ARM_REG_LR;
}

static uint32_t value_of(uc_engine *engine, int id) {
    uint32_t value = 0;
    MUST(uc_reg_read(engine, id, &value));
    return value;
}

static uint32_t get(uc_engine *engine, unsigned number) {
    return value_of(engine, register_id(number));
}

static void set(uc_engine *engine, unsigned number, uint32_t value) {
    MUST(uc_reg_write(engine, register_id(number), &value));
}

static int is_in_ram(uint32_t address, uint64_t len) {
    return address >= board.ram && address - board.ram + len <= board.ram_bytes;
}

/* Before it calls a hook for an access in an IT block, Unicorn 2.1.4 stores that block's state, and never
 * takes it back. It would then apply to the code after the next branch. */
static void forget_it_state(uc_engine *engine) {
    const uint32_t status = value_of(engine, UC_ARM_REG_CPSR) & ~IT_STATE_BITS;
    MUST(uc_reg_write(engine, UC_ARM_REG_CPSR, &status));
}

/* Unicorn's stores are four times as fast to a page that it knows to have no code. */
static bool permit(uc_engine *engine, uint64_t address, uc_mem_type access, uc_tlb_entry *page,
                   void *unused) {
    (void)unused;
    if (board.is_thumb && access != UC_MEM_FETCH) {
        forget_it_state(engine);
    }
    page->paddr = address;
    page->perms = UC_PROT_READ | (is_in_ram((uint32_t)address, 1) ? UC_PROT_WRITE : UC_PROT_EXEC);
    return true;
}

#define HOOK(on, kind, function, ...)                                                                        \
    MUST(uc_hook_add((on)->engine, &(uc_hook){0}, kind, (void *)(function), on, __VA_ARGS__))

static void open_core(core *out) {
    MUST(board.is_thumb ? uc_open(UC_ARCH_ARM, UC_MODE_THUMB, &out->engine)
                        : uc_open(UC_ARCH_RISCV, UC_MODE_RISCV32, &out->engine));
    MUST(uc_ctl_set_cpu_model(out->engine, board.model));
    MUST(uc_ctl_tlb_mode(out->engine, UC_TLB_VIRTUAL));
    HOOK(out, UC_HOOK_TLB_FILL, permit, ON_EVERYTHING);
    out->ram = aligned_alloc(4096, board.ram_bytes);
    CHECK(out->ram != NULL);
    memcpy(out->ram, board.first_ram, board.ram_bytes);
    MUST(uc_mem_map(out->engine, board.rom, ROM_BYTES, UC_PROT_READ | UC_PROT_EXEC));
    MUST(uc_mem_write(out->engine, board.rom, board.image, ROM_BYTES));
    MUST(uc_mem_map_ptr(out->engine, board.ram, board.ram_bytes, UC_PROT_READ | UC_PROT_WRITE, out->ram));
    set(out->engine, SP, board.ram + STACK_BYTES);
    MUST(uc_context_alloc(out->engine, &out->at_reset));
    MUST(uc_context_save(out->engine, out->at_reset));
}

/* Returns whether the guest came to its end. A jump to an even address is a fault on a Cortex-M. Unicorn goes
 * on in ARM's other instruction set, and can reach the end by chance. */
static int run_from(core *on, uint32_t address) {
    return uc_emu_start(on->engine, address | (uint32_t)board.is_thumb, board.stop, 0, 0) == UC_ERR_OK &&
           value_of(on->engine, PC) == board.stop &&
           (!board.is_thumb || value_of(on->engine, UC_ARM_REG_CPSR) & THUMB_STATE_BIT);
}

static uint32_t halfword_at(uint32_t address) {
    return board.image[address - board.rom] | (uint32_t)board.image[address - board.rom + 1] << 8;
}

static uint32_t size_at(uint32_t address) {
    return (board.is_thumb ? halfword_at(address) >= 0xe800 : halfword_at(address) % 4 == 3) ? 4 : 2;
}

#endif
