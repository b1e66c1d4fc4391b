/* A QEMU plugin that hashes a run of the board, from one board_signal to the next. For each run it writes
 * `instructions hash-of-the-path hash-of-the-data-addresses` to QEMU's log.
 *
 * Debian ships no qemu-plugin.h, so the few calls are declared here, as QEMU 6.0 to 8.2 have them. */
#include <inttypes.h>
#include <stdio.h>

#define SIGNAL_ADDRESS 0x40028000
enum { NO_REGISTERS = 0, READS_AND_WRITES = 3 };

struct block;
struct instruction;
void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t id, void (*call)(uint64_t, struct block *));
void qemu_plugin_register_vcpu_tb_exec_cb(struct block *block, void (*call)(unsigned, void *), int flags,
                                          void *data);
void qemu_plugin_register_vcpu_mem_cb(struct instruction *instruction,
                                      void (*call)(unsigned, uint32_t, uint64_t, void *), int flags,
                                      int accesses, void *data);
size_t qemu_plugin_tb_n_insns(const struct block *block);
uint64_t qemu_plugin_tb_vaddr(const struct block *block);
struct instruction *qemu_plugin_tb_get_insn(const struct block *block, size_t i);
void qemu_plugin_outs(const char *text);

const int qemu_plugin_version = 1;

static uint64_t instructions, path, addresses;
static int running;

static uint64_t mixed(uint64_t hash, uint64_t value) {
    return (hash ^ hash >> 32 ^ value) * 0x9e3779b97f4a7c15U + 1;
}

/* A block is a run of instructions without a branch. data is its address times 1024, plus its length. */
static void on_block(unsigned cpu, void *data) {
    (void)cpu;
    instructions += (uintptr_t)data % 1024;
    path = mixed(path, (uintptr_t)data);
}

static void on_access(unsigned cpu, uint32_t kind, uint64_t address, void *data) {
    (void)cpu;
    (void)data;
    addresses = mixed(addresses, (uint64_t)kind << 32 | address);
    if (address == SIGNAL_ADDRESS) {
        char line[64];
        snprintf(line, sizeof line, "%" PRIu64 " %" PRIx64 " %" PRIx64 "\n", instructions, path, addresses);
        if (running) {
            qemu_plugin_outs(line);
        }
        running = !running;
        instructions = path = addresses = 0;
    }
}

static void on_translation(uint64_t id, struct block *block) {
    const size_t count = qemu_plugin_tb_n_insns(block);
    const uintptr_t data = qemu_plugin_tb_vaddr(block) * 1024 + count;
    (void)id;
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): QEMU only hands it back */
    qemu_plugin_register_vcpu_tb_exec_cb(block, on_block, NO_REGISTERS, (void *)data);
    for (size_t i = 0; i < count; i++) {
        qemu_plugin_register_vcpu_mem_cb(qemu_plugin_tb_get_insn(block, i), on_access, NO_REGISTERS,
                                         READS_AND_WRITES, NULL);
    }
}

int qemu_plugin_install(uint64_t id, const void *info, int argc, char **argv) {
    (void)info;
    (void)argc;
    (void)argv;
    qemu_plugin_register_vcpu_tb_trans_cb(id, on_translation);
    return 0;
}
