/* Runs a guest in Unicorn: once as it is, and then once for each glitch. All arguments are NAME=VALUE.
 *
 *   core                  thumb0, thumb3, thumb4, thumb33 or riscv
 *   image, ram            the files that fill its memory, from rom_at and from ram_at on
 *   start, stop           addresses
 *   first, end            the code whose instructions are counted and skipped
 *   output, output_len    the bytes to print after each run, and then those of more and more_len
 *   after, profile        files for the RAM after the plain run, and for the count of each address
 *   random                skip each instruction at its first, its last and so many random executions
 *   changed               also skip all that runs around each read of this byte, or of a copy of it
 *   flips                 also flip so many bits of the stack, each at a random time
 *   share, seed           take only so many in a thousand of the first, last and random executions
 *   whole                 but all of them below this address
 *   keccak, aes           functions that the host computes once the glitch is over, to save time
 *
 * The first line has figures of the plain run. Each further one is a glitch: its kind, its address, "ended"
 * or "crashed", and the output. A run that takes three times as long as the plain one counts as crashed. */
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier): for sigaction */
#include "emulated_core.h"

typedef uint64_t keccak_lane;
#include "keccak_rounds.h"
#include "m4/m4_aes.c" /* NOLINT(bugprone-suspicious-include) */

#include <inttypes.h>
#include <signal.h>
#include <sys/time.h>
#include <time.h>

#define BEFORE_READ 12
#define AFTER_READ 24
#define MOST_READS 256

static char **arguments;

static const char *text_of(const char *name) {
    for (char **word = arguments; *word != NULL; word++) {
        if (strncmp(*word, name, strlen(name)) == 0 && (*word)[strlen(name)] == '=') {
            return *word + strlen(name) + 1;
        }
    }
    return NULL;
}

static uint32_t number_of(const char *name) {
    return text_of(name) == NULL ? 0 : (uint32_t)strtoul(text_of(name), NULL, 0);
}

static uint64_t mix(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * 0x9e3779b97f4a7c15U + 1;
    return hash ^ hash >> 29;
}

/* The plain run */

static struct {
    uint32_t first, end, output, output_len, more, more_len, whole, random, flips, share, seed;
} plan;

static struct {
    uint32_t executions[ROM_BYTES / 2];
    uint8_t it_state[ROM_BYTES / 2 + 1]; /* of an instruction in one of Thumb's IT blocks */
    uint64_t steps, instructions, unaligned, path, addresses, products, other_products;
    uint32_t lowest_stack;
    int is_in_it_block;
    uint8_t *is_changed, changed_value;
    uint64_t reads[MOST_READS]; /* the steps that read the changed byte */
    size_t read_count;
} seen;

#define SLOT(address) (((address)-board.rom) / 2)

static int is_product(uint32_t address) {
    return plan.first <= address && address < plan.end;
}

static void note_it_block(uint32_t address) {
    uint32_t state = halfword_at(address) & 255;
    for (address += 2; state % 16 != 0; address += size_at(address)) {
        seen.it_state[SLOT(address)] = (uint8_t)state;
        state = (state & 0xe0) | (state << 1 & 0x1f);
    }
}

/* Thumb-2's 32-bit products have one hash, and every other multiplication and division the other. */
static void note_multiplier(uc_engine *engine, uint32_t address) {
    const uint32_t low = halfword_at(address);
    const uint32_t high = halfword_at(address + 2);
    uint64_t *hash =
        board.is_thumb && board.model != UC_CPU_ARM_CORTEX_M0 ? &seen.products : &seen.other_products;
    if (board.is_thumb && (low & 0xffc0) == 0x4340) {
        *hash = mix(mix(*hash, get(engine, low % 8)), get(engine, low / 8 % 8));
    } else if (board.is_thumb && low >> 8 == 0xfb) {
        hash = low & 0x80 ? &seen.other_products : hash;
        *hash = mix(mix(*hash, get(engine, low % 16)), get(engine, high % 16));
    } else if (!board.is_thumb && low % 128 == 0x33 && high >> 9 == 1) {
        *hash = mix(mix(*hash, get(engine, (low >> 15 | high << 1) % 32)), get(engine, high / 16 % 32));
    }
}

static void watch_instruction(uc_engine *engine, uint64_t wide_address, uint32_t size, void *unused) {
    const uint32_t address = (uint32_t)wide_address;
    (void)size;
    (void)unused;
    seen.steps++;
    seen.is_in_it_block = seen.it_state[SLOT(address)] != 0;
    seen.instructions += is_product(address);
    seen.path = mix(seen.path, address);
    if (seen.executions[SLOT(address)]++ == 0 && board.is_thumb && halfword_at(address) >> 8 == 0xbf) {
        note_it_block(address);
    }
    note_multiplier(engine, address);
}

static void watch_access(uc_engine *engine, uc_mem_type kind, uint64_t address, int size, int64_t value,
                         void *unused) {
    (void)unused;
    if (seen.is_in_it_block) {
        forget_it_state(engine);
    }
    seen.addresses = mix(seen.addresses, address);
    seen.unaligned += address % (uint64_t)MIN_OF(size, 4) != 0;
    if (!is_in_ram((uint32_t)address, (uint64_t)size)) {
        return;
    }
    seen.lowest_stack = MIN_OF(seen.lowest_stack, (uint32_t)address);
    const int is_near_read = seen.read_count > 0 && seen.steps < seen.reads[seen.read_count - 1] + AFTER_READ;
    for (int i = 0; i < size; i++) {
        uint8_t *is_changed = seen.is_changed + (address - board.ram) + i;
        if (kind == UC_MEM_WRITE) {
            *is_changed = is_near_read && (uint8_t)(value >> 8 * i) == seen.changed_value;
        } else if (*is_changed && seen.read_count < MOST_READS) {
            seen.reads[seen.read_count++] = seen.steps;
        }
    }
}

/* The glitches */

static core runner;
static uint8_t *plain_output;
static struct timeval time_limit;

static void stop_runner(int signal_number) {
    (void)signal_number;
    uc_emu_stop(runner.engine);
}

static void return_from_call(uc_engine *engine) {
    const uint32_t address = get(engine, LINK);
    MUST(uc_reg_write(engine, PC, &address));
}

/* With arguments that a glitch has made strange, the guest's own code runs. */
static void host_keccak(uc_engine *engine, uint64_t address, uint32_t size, void *unused) {
    const uint32_t lanes = get(engine, ARGUMENT(0));
    (void)address;
    (void)size;
    (void)unused;
    if (lanes % 8 == 0 && is_in_ram(lanes, 8 * KECCAK_LANES)) {
        keccak_rounds((uint64_t *)(runner.ram + (lanes - board.ram)));
        return_from_call(engine);
    }
}

static void host_aes(uc_engine *engine, uint64_t address, uint32_t size, void *unused) {
    static aes_ctr stream;
    const uint32_t keys = get(engine, ARGUMENT(0));
    const uint32_t out = get(engine, ARGUMENT(1));
    const uint64_t count = get(engine, ARGUMENT(3));
    (void)address;
    (void)size;
    (void)unused;
    if (count <= 1024 && is_in_ram(keys, sizeof stream.as.round_keys) && is_in_ram(out, 16 * count)) {
        memcpy(stream.as.round_keys, runner.ram + (keys - board.ram), sizeof stream.as.round_keys);
        routine_blocks(&stream, runner.ram + (out - board.ram), get(engine, ARGUMENT(2)), count);
        return_from_call(engine);
    }
}

/* Gives the runner the walker's state, to go on at an instruction with this IT state. */
static void copy_state(const core *walker, uint32_t it_state) {
    MUST(uc_context_restore(runner.engine, runner.at_reset));
    memcpy(runner.ram, walker->ram, board.ram_bytes);
    for (unsigned number = 0; number < REGISTERS; number++) {
        set(runner.engine, number, get(walker->engine, number));
    }
    if (board.is_thumb) {
        const uint32_t flags = 0xf80f0000;
        const uint32_t status = (value_of(runner.engine, UC_ARM_REG_CPSR) & ~flags) |
                                (value_of(walker->engine, UC_ARM_REG_CPSR) & flags) | it_state % 4 << 25 |
                                it_state / 4 << 10;
        MUST(uc_reg_write(runner.engine, UC_ARM_REG_CPSR, &status));
    }
}

static int finish_run(uint32_t address, struct timeval limit) {
    /* The timer repeats, since a request to stop is lost if a hook sets the PC just then. */
    const struct itimerval timer = {.it_value = limit, .it_interval = {.tv_usec = 1000}};
    CHECK(setitimer(ITIMER_VIRTUAL, &timer, NULL) == 0);
    const int ended = run_from(&runner, address);
    CHECK(setitimer(ITIMER_VIRTUAL, &(struct itimerval){0}, NULL) == 0);
    return ended;
}

static void print_output(const uint8_t *ram) {
    for (uint32_t i = 0; i < plan.output_len; i++) {
        printf("%02x", ram[plan.output - board.ram + i]);
    }
    for (uint32_t i = 0; i < plan.more_len; i++) {
        printf("%02x", ram[plan.more - board.ram + i]);
    }
    putchar('\n');
}

static void report(const char *kind, uint32_t address, int ended) {
    printf("%s %" PRIx32 " %s ", kind, address, ended ? "ended" : "crashed");
    print_output(runner.ram);
}

static void skip(const core *walker, const char *kind, uint32_t address) {
    static unsigned runs;
    /* Now and then, that going on without a glitch gives the plain result. A busy host may take its time. */
    if (runs++ % (seen.it_state[SLOT(address)] != 0 ? 4 : 128) == 0) {
        copy_state(walker, seen.it_state[SLOT(address)]);
        CHECK(finish_run(address, (struct timeval){.tv_sec = 60}));
        CHECK(memcmp(runner.ram + (plan.output - board.ram), plain_output, plan.output_len) == 0);
    }
    const uint32_t next = address + size_at(address);
    copy_state(walker, seen.it_state[SLOT(address)] == 0 ? 0 : seen.it_state[SLOT(next)]);
    report(kind, address, finish_run(next, time_limit));
}

/* In the product's own frames: its workspaces, and its saved registers and return addresses. */
static void flip(const core *walker, uint32_t address, uint32_t caller_stack, uint64_t choice) {
    const uint32_t lowest = get(walker->engine, SP) - board.ram;
    copy_state(walker, seen.it_state[SLOT(address)]);
    const uint64_t at = choice / 8 % (caller_stack - board.ram - lowest);
    runner.ram[lowest + at] ^= (uint8_t)(1 << choice % 8);
    char name[32];
    snprintf(name, sizeof name, "flip:%d", (int)(at * 8 + choice % 8));
    report(name, address, finish_run(address, time_limit));
}

static const char *reason_to_skip(uint32_t address, uint32_t execution, uint64_t step) {
    static size_t read;
    while (read < seen.read_count && step > seen.reads[read] + AFTER_READ) {
        read++;
    }
    if (read < seen.read_count && step + BEFORE_READ >= seen.reads[read]) {
        return "suited";
    }
    const uint32_t executions = seen.executions[SLOT(address)];
    const uint64_t choice = mix(mix(plan.seed, address), plan.seed);
    const char *reason = execution == 0 ? "first" : execution + 1 == executions ? "last" : NULL;
    for (uint32_t i = 0; reason == NULL && i < plan.random; i++) {
        reason = (mix(choice, i) >> 32) * executions >> 32 == execution ? "random" : NULL;
    }
    return address < plan.whole || mix(~choice, execution) % 1000 < plan.share ? reason : NULL;
}

static void glitch_instruction(uc_engine *engine, uint64_t wide_address, uint32_t size, void *walker) {
    static uint32_t executions[ROM_BYTES / 2];
    static uint64_t step, next_flip;
    const uint32_t address = (uint32_t)wide_address;
    static uint32_t caller_stack;
    (void)size;
    const uint32_t execution = executions[SLOT(address)]++;
    step++;
    if (!is_product(address)) {
        return;
    }
    caller_stack = caller_stack == 0 ? get(engine, SP) : caller_stack;
    const char *reason = reason_to_skip(address, execution, step);
    if (reason != NULL) {
        skip(walker, reason, address);
    }
    if (plan.flips > 0 && step >= next_flip && get(engine, SP) < caller_stack) {
        flip(walker, address, caller_stack, mix(mix(plan.seed, step), 1) >> 8);
        next_flip = step + 1 + mix(mix(plan.seed, step), 2) % (2 * seen.steps / plan.flips);
    }
}

static void run_glitches(void) {
    core walker;
    open_core(&walker);
    open_core(&runner);
    if (number_of("keccak") != 0) {
        HOOK(&runner, UC_HOOK_CODE, host_keccak, number_of("keccak"), number_of("keccak"));
    }
    if (number_of("aes") != 0) {
        HOOK(&runner, UC_HOOK_CODE, host_aes, number_of("aes"), number_of("aes"));
    }
    const clock_t before = clock();
    CHECK(run_from(&runner, board.start));
    const long limit = 3 * (clock() - before) + 10000;
    time_limit = (struct timeval){limit / 1000000, limit % 1000000};
    CHECK(sigaction(SIGVTALRM, &(struct sigaction){.sa_handler = stop_runner}, NULL) == 0);
    HOOK(&walker, UC_HOOK_CODE, glitch_instruction, ON_EVERYTHING);
    CHECK(run_from(&walker, board.start));
}

static size_t read_file(const char *name, uint8_t *out, size_t room) {
    FILE *file = fopen(text_of(name), "rb");
    CHECK(file != NULL);
    const size_t len = fread(out, 1, room, file);
    CHECK(len < room && fclose(file) == 0);
    return len;
}

static void write_file(const char *name, const void *bytes, size_t len) {
    if (text_of(name) != NULL) {
        FILE *file = fopen(text_of(name), "wb");
        CHECK(file != NULL && fwrite(bytes, 1, len, file) == len && fclose(file) == 0);
    }
}

static void read_arguments(void) {
    static uint8_t ram[16 << 20];
    const char *name = text_of("core");
    board.is_thumb = strcmp(name, "riscv") != 0;
    board.model = !board.is_thumb               ? (int)UC_CPU_RISCV32_SIFIVE_E31
                  : strcmp(name, "thumb0") == 0 ? UC_CPU_ARM_CORTEX_M0
                  : strcmp(name, "thumb3") == 0 ? UC_CPU_ARM_CORTEX_M3
                  : strcmp(name, "thumb4") == 0 ? UC_CPU_ARM_CORTEX_M4
                                                : UC_CPU_ARM_CORTEX_M33;
    board.rom = number_of("rom_at");
    board.ram = number_of("ram_at");
    board.start = number_of("start");
    board.stop = number_of("stop");
    read_file("image", board.image, ROM_BYTES);
    const size_t len = read_file("ram", ram, sizeof ram);
    board.first_ram = ram;
    board.ram_bytes = (uint32_t)ROUND_UP(len, 4096);
    plan.first = number_of("first");
    plan.end = number_of("end");
    plan.output = number_of("output");
    plan.output_len = number_of("output_len");
    plan.more = number_of("more");
    plan.more_len = number_of("more_len");
    plan.whole = number_of("whole");
    plan.random = number_of("random");
    plan.flips = number_of("flips");
    plan.share = number_of("share");
    plan.seed = number_of("seed");
    seen.lowest_stack = board.ram + STACK_BYTES;
    seen.is_changed = memset(check_alloc(board.ram_bytes), 0, board.ram_bytes);
    if (number_of("changed") != 0) {
        seen.is_changed[number_of("changed") - board.ram] = 1;
        seen.changed_value = ram[number_of("changed") - board.ram];
    }
}

int main(int argc, char **argv) {
    core plain;
    (void)argc;
    arguments = argv;
    read_arguments();
    open_core(&plain);
    HOOK(&plain, UC_HOOK_CODE, watch_instruction, ON_EVERYTHING);
    HOOK(&plain, UC_HOOK_MEM_READ | UC_HOOK_MEM_WRITE, watch_access, ON_EVERYTHING);
    CHECK(run_from(&plain, board.start));
    printf("instructions=%" PRIu64 " stack=%" PRIu32 " unaligned=%" PRIu64 " path=%" PRIu64
           " addresses=%" PRIu64 " products=%" PRIu64 " other_products=%" PRIu64 "\n",
           seen.instructions, board.ram + STACK_BYTES - seen.lowest_stack, seen.unaligned, seen.path,
           seen.addresses, seen.products, seen.other_products);
    write_file("after", plain.ram, board.ram_bytes);
    write_file("profile", seen.executions, sizeof seen.executions);
    plain_output = plain.ram + (plan.output - board.ram);
    if (text_of("share") != NULL) {
        run_glitches();
    }
    return EXIT_SUCCESS;
}
