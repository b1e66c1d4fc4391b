/* The steps of a portable AES routine, and for WP its loop over any number of blocks. */
#include "any.h"
#include "model/libc.h"

#include "contracts/aes.h"

#ifdef PQOV_AES_TABLES

#define KEYS_BYTES ((AES_ROUNDS + 1) * AES_BLOCK_BYTES)
/* clang-format off */
#define SHARED(shared)                                                                                       \
    (\valid_read(shared) && \initialized(SPAN(&(shared)->after_two[0], 4)) &&                                \
     \initialized(&(shared)->after_one) && \initialized(&(shared)->key_byte) && (shared)->key_byte < 256)
/* clang-format on */

#include "m4/m4_aes.c"

/*@ requires \valid(shared) && READABLE(keys, KEYS_BYTES);
    assigns *shared \from \nothing;
    ensures SHARED(shared); */
static void share_rounds(shared_rounds *shared, const uint8_t *keys, size_t block);

/*@ requires OUTPUT(out, AES_BLOCK_BYTES) && READABLE(keys, KEYS_BYTES) && SHARED(shared) && last_byte < 256;
    assigns *SPAN(out, AES_BLOCK_BYTES) \from \nothing;
    ensures WRITTEN(out, AES_BLOCK_BYTES); */
INLINE void encrypt_block(uint8_t *out, const uint8_t *keys, const shared_rounds *shared, size_t last_byte);

/*@ requires first <= end <= 256 && OUTPUT(out, (end - first) * AES_BLOCK_BYTES);
    requires READABLE(keys, KEYS_BYTES) && SHARED(shared);
    requires \separated(shared, SPAN(keys, KEYS_BYTES), SPAN(out, (end - first) * AES_BLOCK_BYTES));
    assigns *SPAN(out, (end - first) * AES_BLOCK_BYTES);
    ensures WRITTEN(out, (end - first) * AES_BLOCK_BYTES); */
static void encrypt_run(uint8_t *out, const uint8_t *keys, const shared_rounds *shared, size_t first,
                        size_t end);

ANY_BYTES(any_keys, KEYS_BYTES);
extern const shared_rounds any_shared;

static void encrypt_any(void) {
    uint8_t out[AES_BLOCK_BYTES];
    shared_rounds shared;
    share_rounds(&shared, any_keys, any_number);
    GO_ON_IF(any_shared.key_byte < 256);
    encrypt_block(out, any_keys, &any_shared, any_below(256));
}

#else

#define GROUP_BYTES (sizeof(size_t) * 8)

/*@ requires KEYED(stream) && OUTPUT(out, GROUP_BYTES);
    assigns *SPAN(out, GROUP_BYTES) \from \nothing;
    ensures WRITTEN(out, GROUP_BYTES); */
static void encrypt_group(const aes_ctr *stream, uint8_t *out, size_t first);

#include "aes_bitsliced.c"

extern const aes_ctr any_stream;

static void encrypt_any(void) {
    uint8_t out[GROUP_BYTES];
    encrypt_group(&any_stream, out, any_number);
}

#endif

ANY_BYTES(any_key, AES_KEY_BYTES);

void prove_aes_steps(void) {
    aes_ctr stream;
    stream.routine = &AES_ROUTINE;
    stream.failed = 0;
    routine_init(&stream, any_key);
    expect(stream.routine == &AES_ROUTINE && stream.failed == 0);
    encrypt_any();
    Frama_C_show_each_end();
}
