/* A plugin for qemu-user that prints a digest of every block executed and every address read or written. */
#include "trace_marks.h"

#include <inttypes.h>
#include <stdio.h>

/* The part of qemu's plugin interface that is used here. Debian ships no header for it. */
struct block;
struct instruction;
enum { NO_REGISTERS = 0, READS_AND_WRITES = 3 };
void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t id, void (*callback)(uint64_t, struct block *));
void qemu_plugin_register_vcpu_tb_exec_cb(struct block *block, void (*callback)(unsigned, void *), int flags,
                                          void *data);
void qemu_plugin_register_vcpu_mem_cb(struct instruction *instruction,
                                      void (*callback)(unsigned, uint32_t, uint64_t, void *), int flags,
                                      int kinds, void *data);
void qemu_plugin_register_vcpu_syscall_cb(uint64_t id,
                                          void (*callback)(uint64_t, unsigned, int64_t, uint64_t));
uint64_t qemu_plugin_tb_vaddr(const struct block *block);
size_t qemu_plugin_tb_n_insns(const struct block *block);
struct instruction *qemu_plugin_tb_get_insn(const struct block *block, size_t index);

#ifndef PLUGIN_VERSION
#define PLUGIN_VERSION 1 /* up to qemu 8; 2 from qemu 9 on */
#endif
const int qemu_plugin_version = PLUGIN_VERSION;

static uint64_t digest, blocks, accesses;

static void record(uint64_t address) {
    digest = (digest ^ digest >> 32 ^ address) * 0x9e3779b97f4a7c15U;
}

static void on_block(unsigned cpu, void *address) {
    (void)cpu;
    blocks++;
    record((uintptr_t)address);
}

static void on_access(unsigned cpu, uint32_t kind, uint64_t address, void *data) {
    (void)cpu, (void)kind, (void)data;
    accesses++;
    record(address);
}

static void on_translation(uint64_t id, struct block *block) {
    (void)id;
    void *address = (void *)(uintptr_t)qemu_plugin_tb_vaddr(block); /* NOLINT(performance-no-int-to-ptr) */
    qemu_plugin_register_vcpu_tb_exec_cb(block, on_block, NO_REGISTERS, address);
    for (size_t i = 0; i < qemu_plugin_tb_n_insns(block); i++) {
        qemu_plugin_register_vcpu_mem_cb(qemu_plugin_tb_get_insn(block, i), on_access, NO_REGISTERS,
                                         READS_AND_WRITES, NULL);
    }
}

/* qemu passes seven more arguments, which every calling convention of a host lets a function ignore. */
static void on_system_call(uint64_t id, unsigned cpu, int64_t number, uint64_t argument) {
    (void)id, (void)cpu, (void)number;
    if ((int32_t)argument == TRACE_START) {
        digest = blocks = accesses = 0;
    } else if ((int32_t)argument == TRACE_END) {
        printf("trace %" PRIu64 " %" PRIu64 " %016" PRIx64, blocks, accesses, digest);
        fflush(stdout);
    }
}

int qemu_plugin_install(uint64_t id, const void *info, int argc, char **argv) {
    (void)info, (void)argc, (void)argv;
    qemu_plugin_register_vcpu_tb_trans_cb(id, on_translation);
    qemu_plugin_register_vcpu_syscall_cb(id, on_system_call);
    return 0;
}
