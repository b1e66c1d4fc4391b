/* A qemu-user plugin that logs how many instructions ran since the last getppid call of an AArch64 program.
 * Debian ships no qemu-plugin.h, so the few calls are declared here, as QEMU 6.0 to 8.2 have them. */
#include <inttypes.h>
#include <stdio.h>

#define GETPPID 173
#define INLINE_ADD 0

struct block;
void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t id, void (*call)(uint64_t, struct block *));
void qemu_plugin_register_vcpu_tb_exec_inline(struct block *block, int operation, void *counter,
                                              uint64_t amount);
void qemu_plugin_register_vcpu_syscall_ret_cb(uint64_t id,
                                              void (*call)(uint64_t, unsigned, int64_t, int64_t));
size_t qemu_plugin_tb_n_insns(const struct block *block);
void qemu_plugin_outs(const char *text);

const int qemu_plugin_version = 1;
static uint64_t instructions;

static void on_block(uint64_t id, struct block *block) {
    (void)id;
    qemu_plugin_register_vcpu_tb_exec_inline(block, INLINE_ADD, &instructions, qemu_plugin_tb_n_insns(block));
}

static void on_system_call(uint64_t id, unsigned cpu, int64_t number, int64_t result) {
    char line[32];
    (void)id;
    (void)cpu;
    (void)result;
    if (number == GETPPID) {
        snprintf(line, sizeof line, "%" PRIu64 "\n", instructions);
        qemu_plugin_outs(line);
        instructions = 0;
    }
}

int qemu_plugin_install(uint64_t id, const void *info, int argc, char **argv) {
    (void)info;
    (void)argc;
    (void)argv;
    qemu_plugin_register_vcpu_tb_trans_cb(id, on_block);
    qemu_plugin_register_vcpu_syscall_ret_cb(id, on_system_call);
    return 0;
}
