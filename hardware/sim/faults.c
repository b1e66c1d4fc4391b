/* A host that stalls or misbehaves gets the right result or an error bit: no hang, and no stale VALID. */
#include "checks.h"
#include "example.h"

static uint32_t await_idle(void) {
    for (int polls = 0;; polls++) {
        const uint32_t status = read_status();
        CHECK(polls < 10000);
        if (!(status & UOV_HW_BUSY)) {
            return status;
        }
    }
}

/* After a fault the coprocessor still works, and VALID is left set for the next fault to clear. */
static void recover(const example *e) {
    host = (host_settings){0};
    CHECK(run(e, VERIFY) == 0 && (read_status() & UOV_HW_VALID));
}

static void expect_error(const example *e, operation op, uint32_t error) {
    CHECK(run(e, op) == -1 && (core.hw.status & (UOV_HW_ERRORS | UOV_HW_VALID | UOV_HW_BUSY)) == error);
    CHECK((read_status() & (UOV_HW_VALID | UOV_HW_SEEDED | UOV_HW_BUSY)) == 0);
}

void check_stalls(size_t rounds) {
    for (size_t round = 0; round < rounds; round++) {
        example *e = example_new(200 + round);
        e->msg_len = 300;
        example_sign_retrying(e, 1);
        host.stall_percent = (unsigned[]){50, 90, 10}[round % 3];
        for (operation op = first_operation(); op < OPERATIONS; op++) {
            CHECK(run(e, op) == 0);
        }
        e->msg[0] ^= 1;
        CHECK(run(e, VERIFY) == -1 && (core.hw.status & UOV_HW_ERRORS) == 0);
        example_free(e);
    }
}

static void wipe(void) {
    CHECK(host_write(UOV_HW_COMMAND, UOV_HW_WIPE, 0xf));
}

static void meddle(void) {
    CHECK(!host_write(UOV_HW_COMMAND, UOV_HW_VERIFY, 0xf) && !host_write(UOV_HW_SEED, 0, 0xf));
    CHECK(!host_write(UOV_HW_LENGTH_LOW, 0, 0xf));
}

void check_interruptions(size_t moments) {
    static const struct {
        void (*interrupt)(void);
        uint32_t error;
    } kinds[] = {{host_reset, UOV_HW_ERR_ABORTED}, {wipe, UOV_HW_ERR_ABORTED}, {meddle, UOV_HW_ERR_BUSY}};
    example *e = example_new(9);
    CHECK(moments >= 2);
    for (operation op = first_operation(); op < OPERATIONS; op++) {
        CHECK(run(e, op) == 0);
        const unsigned long cycles = core.hw.cycles;
        for (size_t i = 0; i < 3 * moments; i++) {
            /* From the first cycles to the last, when output is under way. */
            recover(e);
            host.interrupt = kinds[i % 3].interrupt;
            host.interrupt_at = (cycles - 15) * (i / 3) / (moments - 1);
            expect_error(e, op, kinds[i % 3].error);
            CHECK(kinds[i % 3].interrupt != meddle || core.hw.cycles == cycles);
        }
        CHECK(run(e, op) == 0);
    }
    example_free(e);
}

static void expect_wrong_length(const example *e, operation op, uov_hw_port port, long change) {
    recover(e);
    host.resize[port] = change;
    CHECK(run(e, op) == -1 && (core.hw.status & (UOV_HW_VALID | UOV_HW_BUSY)) == 0);
    CHECK((core.hw.status & UOV_HW_ERRORS) == (change < 0 ? UOV_HW_ERR_EARLY : UOV_HW_ERR_LATE));
    /* The rest of a long packet is dropped. */
    CHECK(port == UOV_HW_DATA || !host_left_input());
}

void check_framing(size_t unused) {
    (void)unused;
    example *e = example_new(10);
    const long entry = (long)core.entry_bytes;
    const long data_changes[] = {-47, -16, -1, 1, 40};
    const long key_changes[] = {-900 * entry, -2 * entry, -entry, -1, 1, entry, 2 * entry, 20 * entry};
    for (operation op = SIGN; op < OPERATIONS; op++) {
        const bool takes_key = op == VERIFY || !core.compact;
        for (size_t i = 0; i < sizeof data_changes / sizeof *data_changes; i++) {
            expect_wrong_length(e, op, UOV_HW_DATA, data_changes[i]);
        }
        for (size_t i = 0; takes_key && i < sizeof key_changes / sizeof *key_changes; i++) {
            expect_wrong_length(e, op, UOV_HW_KEY, key_changes[i]);
        }
        /* A packet that never comes leaves it to the platform to give up. */
        for (int lost = 0; lost <= takes_key; lost++) {
            recover(e);
            host = (host_settings){.withhold = {lost == 0, lost == 1}};
            host.patience = core.hw.cycles + 5000;
            expect_error(e, op, UOV_HW_BUSY);
        }
    }
    recover(e);
    CHECK(run(e, SIGN) == 0);
    example_free(e);
}

/* The host checks in every cycle that the beat stays as it is. */
static void leave_untaken(const example *e, operation op, uov_hw_port port, bool by_reset) {
    host = (host_settings){0};
    CHECK(run(e, op) == 0);
    host.deaf[port] = true;
    host.patience = core.hw.cycles + 5000;
    CHECK(run(e, op) == -1 && host_offered(port) && read_status() == (UOV_HW_BUSY | UOV_HW_ERR_ABORTED));
    CHECK(uov_hw_wipe(&core.hw) == -1 && host_offered(port));
    host = (host_settings){0};
    if (by_reset) {
        host_reset();
        CHECK(!host_offered(port));
    }
    CHECK(uov_hw_wipe(&core.hw) == 0 && !host_offered(port));
    CHECK(run(e, op) == 0);
}

void check_untaken(size_t unused) {
    (void)unused;
    example *e = example_new(13);
    for (int by_reset = 0; by_reset < 2; by_reset++) {
        leave_untaken(e, SIGN, UOV_HW_DATA, by_reset);
        if (core.compact) {
            leave_untaken(e, KEYGEN, UOV_HW_KEY, by_reset);
        }
    }
    if (core.compact) {
        leave_untaken(e, KEYGEN, UOV_HW_DATA, false);
    }
    example_free(e);
}

static void expect_refusal(const example *e, uint32_t offset, uint32_t value, uint8_t strobes,
                           uint32_t error) {
    recover(e);
    CHECK(!host_write(offset, value, strobes) && read_status() == error);
}

static void write_seed_words(size_t count, uint32_t word) {
    for (size_t i = 0; i < count; i++) {
        CHECK(host_write(UOV_HW_SEED, word, 0xf));
    }
}

void check_registers(size_t unused) {
    (void)unused;
    example *e = example_new(11);
    expect_refusal(e, UOV_HW_COMMAND, 0, 0xf, UOV_HW_ERR_INVALID);
    expect_refusal(e, UOV_HW_COMMAND, 0x100 | UOV_HW_VERIFY, 0xf, UOV_HW_ERR_INVALID);
    expect_refusal(e, UOV_HW_COMMAND, UOV_HW_VERIFY, 0x1, UOV_HW_ERR_INVALID);
    expect_refusal(e, UOV_HW_STATUS, UOV_HW_VALID, 0xf, UOV_HW_ERR_INVALID);
    expect_refusal(e, 0x20, 0, 0xf, UOV_HW_ERR_INVALID);
    expect_refusal(e, UOV_HW_COMMAND, UOV_HW_SIGN, 0xf, UOV_HW_ERR_NO_SEED);
    expect_refusal(e, UOV_HW_COMMAND, UOV_HW_KEYGEN, 0xf,
                   core.compact ? UOV_HW_ERR_NO_SEED : UOV_HW_ERR_INVALID);

    /* No address shows the seed: all read the same with another. */
    uint32_t seen[2][64];
    for (uint32_t k = 0; k < 2; k++) {
        write_seed_words(8, 0 - k);
        for (uint32_t offset = 0; offset < 64; offset++) {
            CHECK(host_read(offset, &seen[k][offset]) == (offset % 4 == 0 && offset <= UOV_HW_CYCLES));
        }
    }
    CHECK(memcmp(seen[0], seen[1], sizeof seen[0]) == 0 && (seen[0][UOV_HW_STATUS] & UOV_HW_SEEDED));

    /* Nor can a part of it be replaced. */
    write_seed_words(7, 0);
    CHECK(!host_write(UOV_HW_COMMAND, UOV_HW_SIGN, 0xf) && !(read_status() & UOV_HW_SEEDED));

    /* The high word of the length counts: this packet ends 2^32 bytes early. */
    const uov_hw_piece data = {e->msg, 48};
    write_seed_words(1, 0);
    CHECK(host_write(UOV_HW_LENGTH_LOW, 32, 0xf) && host_write(UOV_HW_LENGTH_HIGH, 1, 0xf));
    host_platform.send(NULL, UOV_HW_DATA, &data, 1);
    CHECK(host_write(UOV_HW_COMMAND, UOV_HW_SIGN, 0xf) && await_idle() == (UOV_HW_ERR_EARLY | UOV_HW_SEEDED));

    /* The seed stays, and serves one signature after another. */
    CHECK(host_platform.finish(NULL) == 0 && uov_hw_wipe(&core.hw) == 0 && read_status() == 0);
    for (size_t i = 0; i < PQOV_SEED_BYTES; i += 4) {
        uint32_t word;
        memcpy(&word, e->seed + i, 4);
        write_seed_words(1, word);
    }
    for (int round = 0; round < 2; round++) {
        const size_t s_len = core.hw.signature_bytes - PQOV_SALT_BYTES;
        const size_t skipped = PQOV_SEED_BYTES + core.v * core.entry_bytes;
        const uov_hw_piece pieces[] = {{e->msg, e->msg_len}, {e->salt, sizeof e->salt}};
        uint8_t s[MAX_SIGNATURE];
        example_sign_retrying(e, 0);
        CHECK(host_write(UOV_HW_LENGTH_LOW, 32, 0xf) && host_write(UOV_HW_LENGTH_HIGH, 0, 0xf));
        CHECK(host_write(UOV_HW_COMMAND, UOV_HW_SIGN, 0xf));
        host_platform.send(NULL, UOV_HW_DATA, pieces, 2);
        if (!core.compact) {
            host_platform.send(NULL, UOV_HW_KEY,
                               &(uov_hw_piece){e->sk + skipped, core.hw.secret_key_bytes - skipped}, 1);
        }
        host_platform.receive(NULL, UOV_HW_DATA, s, s_len);
        host_idle(core.hw.cycles);
        CHECK(await_idle() == UOV_HW_SEEDED && host_platform.finish(NULL) == 0 &&
              memcmp(s, e->sig, s_len) == 0);
    }

    recover(e);
    host_reset();
    CHECK(read_status() == (UOV_HW_BUSY | UOV_HW_ERR_ABORTED) && await_idle() == UOV_HW_ERR_ABORTED);
    example_free(e);
}

static uint32_t read_nothing(void *context, uint32_t offset) {
    (void)context;
    (void)offset;
    return 0xffffffffU;
}

void check_driver(size_t unused) {
    (void)unused;
    example *e = example_new(12);
    const size_t sig_len = core.hw.signature_bytes;
    uint8_t sm[32 + MAX_SIGNATURE + 1], opened[32] = {0};
    unsigned long long len;

    /* In place, and overlapping. */
    memcpy(sm + 1, e->msg, 32);
    host.random = e->salt;
    CHECK(uov_hw_sign(&core.hw, sm, &len, sm + 1, 32, e->sk) == 0 && len == 32 + sig_len);
    CHECK(memcmp(sm, e->msg, 32) == 0 && memcmp(sm + 32, e->sig, sig_len) == 0);
    CHECK(uov_hw_open(&core.hw, sm, &len, sm, 32 + sig_len, e->pk) == 0 && len == 32);
    sm[0] ^= 1;
    CHECK(uov_hw_open(&core.hw, opened, &len, sm, 32 + sig_len, e->pk) == -1 && len == 0);
    CHECK(memcmp(opened, (uint8_t[32]){0}, 32) == 0);

    CHECK(uov_hw_sign(&core.hw, sm, &len, NULL, 0, e->sk) == 0 && len == sig_len);
    CHECK(uov_hw_open(&core.hw, NULL, &len, sm, sig_len, e->pk) == 0 && len == 0);

    /* What the driver refuses itself leaves no earlier VALID in its status. */
    CHECK(uov_hw_open(&core.hw, opened, &len, sm, sig_len - 1, e->pk) == -1 && core.hw.status == 0);
    recover(e);
    CHECK(uov_hw_verify(&core.hw, e->sig, sig_len - 1, e->msg, 32, e->pk) == -1 && core.hw.status == 0);
    CHECK(uov_hw_verify(&core.hw, e->sig, sig_len + 1, e->msg, 32, e->pk) == -1);
    recover(e);
    CHECK(uov_hw_sign(&core.hw, sm, &len, e->msg, ~0ULL, e->sk) == -1 && len == 0 && core.hw.status == 0);
    recover(e);
    CHECK(core.compact || (uov_hw_keypair(&core.hw, e->pk, e->sk) == -1 && core.hw.status == 0));
    host.no_random = true;
    CHECK(run(e, SIGN) == -1 && (!core.compact || run(e, KEYGEN) == -1));

    uov_hw absent;
    uov_hw_platform empty_bus = host_platform;
    empty_bus.read = read_nothing;
    CHECK(uov_hw_init(&absent, &empty_bus) == -1);
    example_free(e);
}
