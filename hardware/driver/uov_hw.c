#include "uov_hw.h"

#include "uov_hw_registers.h"

#include <string.h>

#define SEED_BYTES 32
#define PK_SEED_BYTES 16
#define SALT_BYTES 16
#define MAX_SIGNATURE_BYTES 275
#define MAX_ENTRY_BYTES 96

static uint32_t get(const uov_hw *hw, uint32_t offset) {
    return hw->platform.read(hw->platform.context, offset);
}

static void put(const uov_hw *hw, uint32_t offset, uint32_t value) {
    hw->platform.write(hw->platform.context, offset, value);
}

static void send(const uov_hw *hw, uov_hw_port port, const uov_hw_piece *pieces, size_t count) {
    hw->platform.send(hw->platform.context, port, pieces, count);
}

static void receive(const uov_hw *hw, uov_hw_port port, uint8_t *bytes, size_t len) {
    hw->platform.receive(hw->platform.context, port, bytes, len);
}

static int is_compact(const uov_hw *hw) {
    return (hw->build & UOV_HW_BUILD_COMPACT) != 0;
}

/* Of so many elements. */
static size_t packed(const uov_hw *hw, size_t count) {
    return count * UOV_HW_BUILD_BITS(hw->build) / 8;
}

static size_t oil_bytes(const uov_hw *hw) {
    const size_t n = UOV_HW_BUILD_N(hw->build), m = UOV_HW_BUILD_M(hw->build);
    return packed(hw, (n - m) * m);
}

static void put_seed(const uov_hw *hw, const uint8_t *seed) {
    for (const uint8_t *p = seed; p < seed + SEED_BYTES; p += 4) {
        put(hw, UOV_HW_SEED, p[0] | (uint32_t)p[1] << 8 | (uint32_t)p[2] << 16 | (uint32_t)p[3] << 24);
    }
}

static void put_length(const uov_hw *hw, unsigned long long len) {
    put(hw, UOV_HW_LENGTH_LOW, (uint32_t)len);
    put(hw, UOV_HW_LENGTH_HIGH, (uint32_t)(len >> 32));
}

/* Returns the status once the coprocessor is idle, or is still busy when the platform gives up.
 * Each retry needs the key, if there is one, once more. */
static uint32_t await_idle(const uov_hw *hw, const uov_hw_piece *key) {
    uint32_t retries = 0;
    for (unsigned long polls = 0;; polls++) {
        const uint32_t status = get(hw, UOV_HW_STATUS);
        if (!(status & UOV_HW_BUSY) || hw->platform.wait(hw->platform.context, polls) != 0) {
            return status;
        }
        if (key != NULL && UOV_HW_RETRIES(status) > retries) {
            retries++;
            send(hw, UOV_HW_KEY, key, 1);
        }
    }
}

int uov_hw_wipe(uov_hw *hw) {
    const int interrupts = (get(hw, UOV_HW_STATUS) & UOV_HW_BUSY) != 0;
    uint8_t byte, entry[MAX_ENTRY_BYTES];
    put(hw, UOV_HW_COMMAND, UOV_HW_WIPE);
    if (interrupts) {
        /* The wipe ends only when each beat that was on offer has been taken. There may be none. The read
         * makes sure that the command has arrived, so that no more follow. */
        (void)get(hw, UOV_HW_STATUS);
        receive(hw, UOV_HW_DATA, &byte, 1);
        if (is_compact(hw)) {
            receive(hw, UOV_HW_KEY, entry, packed(hw, UOV_HW_BUILD_M(hw->build)));
        }
    }
    const uint32_t status = await_idle(hw, NULL);
    if (interrupts) {
        (void)hw->platform.finish(hw->platform.context);
    }
    return status & UOV_HW_BUSY ? -1 : 0;
}

/* Runs an operation whose transfers have been started. */
static int run(uov_hw *hw, uint32_t command, const uov_hw_piece *key) {
    put(hw, UOV_HW_COMMAND, command);
    hw->status = await_idle(hw, key);
    hw->cycles = get(hw, UOV_HW_CYCLES);
    int failed = hw->platform.finish(hw->platform.context) != 0;
    failed |= (hw->status & (UOV_HW_BUSY | UOV_HW_ERRORS)) != 0;
    if (failed || command != UOV_HW_VERIFY) {
        failed |= uov_hw_wipe(hw) != 0;
    }
    return failed ? -1 : 0;
}

/* For a call that starts no operation, so that an earlier one's VALID is not taken for its own. */
static int refuse(uov_hw *hw) {
    hw->status = hw->cycles = 0;
    return -1;
}

int uov_hw_init(uov_hw *hw, const uov_hw_platform *platform) {
    *hw = (uov_hw){.platform = *platform};
    if (get(hw, UOV_HW_ID) != UOV_HW_ID_VALUE) {
        return -1;
    }
    hw->build = get(hw, UOV_HW_BUILD);
    const size_t n = UOV_HW_BUILD_N(hw->build), m = UOV_HW_BUILD_M(hw->build);
    const size_t all = packed(hw, m) * (n * (n + 1) / 2), p3 = packed(hw, m) * (m * (m + 1) / 2);
    hw->public_key_bytes = is_compact(hw) ? PK_SEED_BYTES + p3 : all;
    hw->secret_key_bytes = SEED_BYTES + (is_compact(hw) ? 0 : oil_bytes(hw) + all - p3);
    hw->signature_bytes = packed(hw, n) + SALT_BYTES;
    const int fits = hw->signature_bytes <= MAX_SIGNATURE_BYTES && packed(hw, m) <= MAX_ENTRY_BYTES;
    return fits ? uov_hw_wipe(hw) : -1;
}

int uov_hw_keypair(uov_hw *hw, unsigned char *pk, unsigned char *sk) {
    if (!is_compact(hw) || hw->platform.random(hw->platform.context, sk, SEED_BYTES) != 0) {
        refuse(hw);
    } else {
        put_seed(hw, sk);
        receive(hw, UOV_HW_DATA, pk, PK_SEED_BYTES);
        receive(hw, UOV_HW_KEY, pk + PK_SEED_BYTES, hw->public_key_bytes - PK_SEED_BYTES);
        if (run(hw, UOV_HW_KEYGEN, NULL) == 0) {
            return 0;
        }
    }
    memset(pk, 0, hw->public_key_bytes);
    memset(sk, 0, hw->secret_key_bytes);
    return -1;
}

/* Into a buffer of the driver's, so that nothing of a failed attempt reaches the caller's. */
static int sign(uov_hw *hw, uint8_t sig[MAX_SIGNATURE_BYTES], const uint8_t *m, unsigned long long mlen,
                const uint8_t *sk) {
    const size_t s_len = hw->signature_bytes - SALT_BYTES;
    if (mlen > SIZE_MAX - MAX_SIGNATURE_BYTES ||
        hw->platform.random(hw->platform.context, sig + s_len, SALT_BYTES) != 0) {
        return refuse(hw);
    }
    const uov_hw_piece data[] = {{m, (size_t)mlen}, {sig + s_len, SALT_BYTES}};
    put_seed(hw, sk);
    put_length(hw, mlen);
    receive(hw, UOV_HW_DATA, sig, s_len);
    send(hw, UOV_HW_DATA, data, 2);
    if (is_compact(hw)) {
        return run(hw, UOV_HW_SIGN, NULL);
    }
    /* P1 and S. The coprocessor takes O from the seed. */
    const size_t skipped = SEED_BYTES + oil_bytes(hw);
    const uov_hw_piece key = {sk + skipped, hw->secret_key_bytes - skipped};
    send(hw, UOV_HW_KEY, &key, 1);
    return run(hw, UOV_HW_SIGN, &key);
}

int uov_hw_signature(uov_hw *hw, unsigned char *sig, unsigned long long *siglen, const unsigned char *m,
                     unsigned long long mlen, const unsigned char *sk) {
    uint8_t made[MAX_SIGNATURE_BYTES];
    *siglen = 0;
    if (sign(hw, made, m, mlen, sk) != 0) {
        return -1;
    }
    memcpy(sig, made, hw->signature_bytes);
    *siglen = hw->signature_bytes;
    return 0;
}

int uov_hw_sign(uov_hw *hw, unsigned char *sm, unsigned long long *smlen, const unsigned char *m,
                unsigned long long mlen, const unsigned char *sk) {
    uint8_t made[MAX_SIGNATURE_BYTES];
    *smlen = 0;
    if (sign(hw, made, m, mlen, sk) != 0) {
        return -1;
    }
    if (mlen != 0) {
        memmove(sm, m, (size_t)mlen);
    }
    memcpy(sm + mlen, made, hw->signature_bytes);
    *smlen = mlen + hw->signature_bytes;
    return 0;
}

int uov_hw_verify(uov_hw *hw, const unsigned char *sig, unsigned long long siglen, const unsigned char *m,
                  unsigned long long mlen, const unsigned char *pk) {
    if (siglen != hw->signature_bytes || mlen > SIZE_MAX - MAX_SIGNATURE_BYTES) {
        return refuse(hw);
    }
    const size_t s_len = hw->signature_bytes - SALT_BYTES, seed_len = is_compact(hw) ? PK_SEED_BYTES : 0;
    const uov_hw_piece data[] = {{pk, seed_len}, {sig, s_len}, {m, (size_t)mlen}, {sig + s_len, SALT_BYTES}};
    const uov_hw_piece key = {pk + seed_len, hw->public_key_bytes - seed_len};
    put_length(hw, mlen);
    send(hw, UOV_HW_DATA, data, 4);
    send(hw, UOV_HW_KEY, &key, 1);
    return run(hw, UOV_HW_VERIFY, NULL) == 0 && (hw->status & UOV_HW_VALID) ? 0 : -1;
}

int uov_hw_open(uov_hw *hw, unsigned char *m, unsigned long long *mlen, const unsigned char *sm,
                unsigned long long smlen, const unsigned char *pk) {
    const unsigned long long len = smlen - hw->signature_bytes;
    *mlen = 0;
    if (smlen < hw->signature_bytes || smlen > SIZE_MAX - 1) {
        return refuse(hw);
    }
    if (uov_hw_verify(hw, sm + len, hw->signature_bytes, sm, len, pk) != 0) {
        return -1;
    }
    if (len != 0) {
        memmove(m, sm, (size_t)len);
    }
    *mlen = len;
    return 0;
}
