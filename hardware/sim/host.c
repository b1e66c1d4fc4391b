#include "host.h"

#include "check.h"
#include "model.h"
#include "randombytes.h"
#include "uov_hw_registers.h"

#include <string.h>

#define PORTS 2
#define HANG_CYCLES 100000 /* on the register bus */
#define HANG_POLLS 10000000UL

host_settings host;

typedef struct {
    uint8_t *bytes;
    size_t len, done;
} transfer;

static model_inputs in;
static model_outputs out;
static transfer sending[PORTS], receiving[PORTS];
static unsigned long since_command;
static uint64_t noise = 1;
static bool left_input, glimpse, wiped, has_output[PORTS];

static bool willing(void) {
    return host.stall_percent == 0 || check_random(&noise) % 100 >= host.stall_percent;
}

static void offer(int port) {
    model_beat *beat = &in.beat[port];
    const transfer *t = &sending[port];
    const size_t width = model_beat_bytes(port), left = t->len - t->done;
    if (beat->valid) {
        return;
    }
    memset(beat, 0, offsetof(model_beat, data) + width);
    if (host.stall_percent != 0) {
        check_fill(&noise, beat->data, width);
        beat->last = beat->data[0] & 1;
    }
    if (left != 0 && !host.withhold[port] && willing()) {
        beat->valid = true;
        beat->last = left <= width;
        beat->kept = beat->last ? left : width;
        memcpy(beat->data, t->bytes + t->done, beat->kept);
    }
}

static void take(int port, const model_beat *beat) {
    transfer *t = &receiving[port];
    CHECK(beat->kept <= t->len - t->done);
    memcpy(t->bytes + t->done, beat->data, beat->kept);
    t->done += beat->kept;
    CHECK(wiped || beat->last == (t->done == t->len));
}

static void watch_output(int port, const model_beat *before) {
    static const uint8_t zeros[MODEL_MAX_BEAT];
    const model_beat *now = &out.beat[port];
    /* Only a reset may withdraw a beat. */
    if (before->valid && !in.ready[port] && !in.reset) {
        CHECK(now->valid && now->last == before->last && memcmp(now->data, before->data, now->kept) == 0);
    }
    /* Over GF(16) the first element of a byte comes a cycle before the second. */
    has_output[port] |= now->valid;
    glimpse |= !has_output[port] && memcmp(before->data, zeros, before->kept) != 0;
}

/* Returns what the outputs were during the cycle. */
static const model_outputs *tick(void) {
    static model_outputs before;
    for (int port = 0; port < PORTS; port++) {
        offer(port);
        in.ready[port] = receiving[port].bytes != NULL && !host.deaf[port] && willing();
    }
    before = out;
    model_tick(&in, &out);
    since_command++;
    for (int port = 0; port < PORTS; port++) {
        if (in.beat[port].valid && before.ready[port]) {
            sending[port].done += in.beat[port].kept;
            in.beat[port].valid = false;
        }
        if (before.beat[port].valid && in.ready[port]) {
            take(port, &before.beat[port]);
        }
        watch_output(port, &before.beat[port]);
    }
    if (!in.reset) {
        CHECK(!before.bvalid || in.bready || (out.bvalid && out.bresp == before.bresp));
        CHECK(!before.rvalid || in.rready || (out.rvalid && out.rdata == before.rdata));
    }
    return &before;
}

void host_idle(unsigned long cycles) {
    while (cycles-- != 0) {
        tick();
    }
}

bool host_write(uint32_t offset, uint32_t value, uint8_t strobes) {
    bool address_sent = false, data_sent = false;
    if (offset == UOV_HW_COMMAND) {
        since_command = 0;
        wiped = value == UOV_HW_WIPE;
    }
    for (int cycles = 0;; cycles++) {
        CHECK(cycles < HANG_CYCLES);
        in.awvalid = !address_sent && (in.awvalid || willing());
        in.wvalid = !data_sent && (in.wvalid || willing());
        in.awaddr = in.awvalid ? (uint8_t)offset : 0;
        in.wdata = in.wvalid ? value : 0;
        in.wstrb = in.wvalid ? strobes : 0;
        in.bready = willing();
        const model_outputs *seen = tick();
        CHECK(!seen->bvalid || (address_sent && data_sent));
        address_sent |= in.awvalid && seen->awready;
        data_sent |= in.wvalid && seen->wready;
        if (seen->bvalid && in.bready) {
            return seen->bresp == 0;
        }
    }
}

bool host_read(uint32_t offset, uint32_t *value) {
    bool address_sent = false;
    for (int cycles = 0;; cycles++) {
        CHECK(cycles < HANG_CYCLES);
        in.arvalid = !address_sent && (in.arvalid || willing());
        in.araddr = in.arvalid ? (uint8_t)offset : 0;
        in.rready = willing();
        const model_outputs *seen = tick();
        CHECK(!seen->rvalid || address_sent);
        address_sent |= in.arvalid && seen->arready;
        if (seen->rvalid && in.rready) {
            *value = seen->rdata;
            return seen->rresp == 0;
        }
    }
}

static int finish(void *context) {
    (void)context;
    bool left_output = false;
    left_input = false;
    for (int port = 0; port < PORTS; port++) {
        left_input |= sending[port].done != sending[port].len;
        left_output |= receiving[port].done != receiving[port].len;
        free(sending[port].bytes);
        sending[port] = receiving[port] = (transfer){0};
        in.beat[port].valid = false;
    }
    return left_input || left_output;
}

void host_reset(void) {
    finish(NULL);
    in.reset = true;
    tick();
    in.reset = false;
}

bool host_offered(uov_hw_port port) {
    return out.beat[port].valid;
}

bool host_left_input(void) {
    return left_input;
}

bool host_take_glimpse(void) {
    const bool taken = glimpse;
    glimpse = has_output[0] = has_output[1] = false;
    return taken;
}

static uint32_t read_register(void *context, uint32_t offset) {
    (void)context;
    uint32_t value;
    CHECK(host_read(offset, &value));
    return value;
}

/* The driver learns of a refusal from the status. */
static void write_register(void *context, uint32_t offset, uint32_t value) {
    (void)context;
    host_write(offset, value, 0xf);
}

static void send(void *context, uov_hw_port port, const uov_hw_piece *pieces, size_t count) {
    (void)context;
    transfer *t = &sending[port];
    size_t len = 0;
    CHECK(t->done == t->len);
    for (size_t i = 0; i < count; i++) {
        len += pieces[i].len;
    }
    const size_t room = len + (size_t)labs(host.resize[port]);
    free(t->bytes);
    *t = (transfer){.bytes = check_alloc(room), .len = len + (size_t)host.resize[port]};
    memset(t->bytes, 0, room);
    for (size_t i = 0, at = 0; i < count; at += pieces[i++].len) {
        if (pieces[i].len != 0) {
            memcpy(t->bytes + at, pieces[i].bytes, pieces[i].len);
        }
    }
}

static void receive(void *context, uov_hw_port port, uint8_t *bytes, size_t len) {
    (void)context;
    receiving[port] = (transfer){.bytes = bytes, .len = len};
}

static int wait_for(void *context, unsigned long polls) {
    (void)context;
    CHECK(polls < HANG_POLLS);
    if (host.interrupt != NULL && since_command >= host.interrupt_at) {
        void (*interrupt)(void) = host.interrupt;
        host.interrupt = NULL;
        interrupt();
    }
    return host.patience != 0 && polls >= host.patience;
}

static int draw(void *context, uint8_t *bytes, size_t len) {
    (void)context;
    if (host.no_random) {
        return -1;
    }
    if (host.random == NULL) {
        return randombytes(bytes, len);
    }
    memcpy(bytes, host.random, len);
    return 0;
}

const uov_hw_platform host_platform = {.read = read_register,
                                       .write = write_register,
                                       .send = send,
                                       .receive = receive,
                                       .finish = finish,
                                       .wait = wait_for,
                                       .random = draw};
