/* No secret shows in time, in an address or on an idle port, and none outlasts a wipe. */
#include "checks.h"
#include "example.h"
#include "model.h"

/* The message is secret here too. Each run follows the wipe that ends the one before. */
static void compare_traces(operation op, unsigned retries, size_t secrets) {
    uint32_t first_cycles = 0;
    uint64_t first_addresses = 0;
    for (size_t number = 0; number < secrets; number++) {
        example *e = example_new(300 + number);
        example_sign_retrying(e, retries);
        model_take_trace();
        host_take_glimpse();
        CHECK(run(e, op) == 0);
        const uint64_t addresses = model_take_trace();
        if (number == 0) {
            first_cycles = core.hw.cycles;
            first_addresses = addresses;
        }
        CHECK(core.hw.cycles == first_cycles);
        CHECK(addresses == first_addresses);
        CHECK(!host_take_glimpse());
        example_free(e);
    }
}

void check_traces(size_t secrets) {
    CHECK(secrets >= 2);
    compare_traces(SIGN, 0, secrets);
    compare_traces(SIGN, 1, secrets);
    if (core.compact) {
        compare_traces(KEYGEN, 0, secrets);
    }
}

static uint64_t state_before, state_after;
static bool by_reset;

/* In place of the driver's own wipe, which follows. */
static void wipe_and_look(void) {
    state_before = model_state();
    if (by_reset) {
        host_reset();
    } else {
        CHECK(host_write(UOV_HW_COMMAND, UOV_HW_WIPE, 0xf));
        host_idle(2); /* takes the beat that is on offer */
        host_platform.finish(NULL);
    }
    while (read_status() & UOV_HW_BUSY) {
    }
    state_after = model_state();
}

/* Two secrets must leave the whole model in the same state. */
void check_wipes(size_t moments) {
    example *e[] = {example_new(400), example_new(401)};
    for (operation op = first_operation(); op <= SIGN; op++) {
        uint64_t before[2], after[2];
        for (int k = 0; k < 2; k++) {
            CHECK(run(e[k], op) == 0);
            after[k] = model_state();
        }
        CHECK(after[0] == after[1]);

        const unsigned long cycles = core.hw.cycles;
        for (size_t i = 0; i < 2 * moments; i++) {
            for (int k = 0; k < 2; k++) {
                by_reset = i % 2;
                host.interrupt = wipe_and_look;
                host.interrupt_at = (cycles - 15) * (i / 2 + 1) / moments;
                CHECK(run(e[k], op) == -1);
                before[k] = state_before;
                after[k] = state_after;
            }
            CHECK(before[0] != before[1] && after[0] == after[1]);
        }
    }
    example_free(e[0]);
    example_free(e[1]);
}
