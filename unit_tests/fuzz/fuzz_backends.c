/* Fuzzes each kernel of every backend that this CPU runs against ref's, on operands of the fuzzer's making.
 */
#include "algorithms.h"
#include "cpu.h"
#include "fuzzing.h"
#include "instances/catalogue.h"
#include "kernel_calls.h"

#define DECLARE(id, q, n, m)                                                                                 \
    extern const kernel_calls UOV_SYMBOL_OF(q, n, m, id, kernel_calls);                                      \
    extern const backend_facts UOV_SYMBOL_OF(q, n, m, id, backend);
#define UOV_BUILT_SET(symbol, q, n, m) PQOV_EACH_BACKEND(DECLARE, q, n, m)
UOV_BUILT_SETS
#undef UOV_BUILT_SET

#define ROW(id, q, n, m) {&UOV_SYMBOL_OF(q, n, m, id, kernel_calls), &UOV_SYMBOL_OF(q, n, m, id, backend)},
#define UOV_BUILT_SET(symbol, q, n, m) {q, (n) - (m), m, {PQOV_EACH_BACKEND(ROW, q, n, m)}},
typedef struct {
    size_t q, v, m;
    struct {
        const kernel_calls *calls;
        const backend_facts *table;
    } backends[8];
} set_kernels;
static const set_kernels sets[] = {UOV_BUILT_SETS};

/* Random bytes under a mask, since few values give zero pivots and equal scalars, and then changed. */
static uint8_t *take_operand(fuzz_input *input, size_t len) {
    uint64_t state = take_byte(input);
    const uint8_t mask = (uint8_t)~take_byte(input);
    const uint8_t offset = take_byte(input);
    uint8_t *bytes = check_alloc(len);
    /* A prime period, far quicker than drawing every byte. */
    const size_t period = MIN_OF(len, 9221);
    for (size_t i = 0; i < period; i++) {
        bytes[i] = (uint8_t)((check_random(&state) & mask) ^ offset);
    }
    for (size_t at = period; at < len; at += period) {
        memcpy(bytes + at, bytes, MIN_OF(period, len - at));
    }
    for (size_t changes = take_byte(input); changes > 0 && input->left > 0; changes--) {
        const size_t at = take_below(input, len);
        bytes[at] = take_byte(input);
    }
    return bytes;
}

enum { SOLVE, INVERT, APPLY_OIL, FROM_KEY, FROM_SEED, EVALUATE, DERIVE_PUBLIC, DERIVE_SECRET };

typedef struct {
    int kernel, streamed;
    size_t P3_len;
    uint8_t *system, *s, *O, *P, *P3, *pk_seed;
} operands;

/* out is long enough for any result, and starts as the same bytes for each backend. */
static void run_kernel(const kernel_calls *calls, const operands *in, uint8_t *out, size_t entry) {
    const uint8_t *P = in->streamed ? NULL : in->P;
    switch (in->kernel) {
    case SOLVE:
    case INVERT:
        if ((in->kernel == SOLVE ? calls->solve : calls->solve_by_inverse)(out, in->system) == 0) {
            memset(out, 0, entry + 1);
        }
        break;
    case APPLY_OIL:
        calls->apply_oil(out, in->O, in->s);
        break;
    case FROM_KEY:
        calls->system_from_key(out, in->s, in->P);
        break;
    case FROM_SEED:
        calls->system_from_seed(out, in->s, in->O, in->pk_seed);
        break;
    case EVALUATE:
        calls->evaluate(out, in->s, P, in->pk_seed, in->P3);
        break;
    case DERIVE_PUBLIC:
        calls->derive_public(out, in->O, P, in->pk_seed);
        break;
    default:
        calls->derive_secret(in->streamed ? NULL : out, out + in->P3_len, in->O, in->P);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_input input = {data, size};
    const size_t index = take_below(&input, COUNT_OF(sets));
    const set_kernels *set = &sets[index];
    const size_t entry = UOV_PACKED(set->q, set->m);
    const size_t P2_len = set->v * set->m * entry;

    /* A derivation costs as much as a hundred of the others, and so comes up less often. */
    const uint8_t choice = take_byte(&input);
    operands in = {.kernel = choice >= 254 ? DERIVE_PUBLIC + choice % 2 : choice % DERIVE_PUBLIC,
                   .streamed = take_byte(&input) % 2,
                   .P3_len = UOV_TRIANGLE(set->m) * entry};
    in.system = take_operand(&input, (set->m + 1) * entry);
    in.s = take_operand(&input, UOV_PACKED(set->q, set->v + set->m));
    in.O = take_operand(&input, set->v * entry);
    in.P = take_operand(&input, UOV_TRIANGLE(set->v) * entry + P2_len);
    in.P3 = take_operand(&input, in.P3_len);
    in.pk_seed = take_operand(&input, UOV_PK_SEED_BYTES);

    const size_t len = in.P3_len + P2_len;
    uint8_t *start = take_operand(&input, len);
    uint8_t *results[2] = {check_alloc(len), check_alloc(len)};
    for (size_t b = 0, ran = 0; set->backends[b].calls != NULL; b++) {
        if (cpu_has(set->backends[b].table->needs)) {
            run_kernel(set->backends[b].calls, &in, memcpy(results[ran > 0], start, len), entry);
            CHECK(ran++ == 0 || memcmp(results[0], results[1], len) == 0);
        }
    }
    uint8_t *blocks[] = {in.system, in.s, in.O, in.P, in.P3, in.pk_seed, start, results[0], results[1]};
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        free(blocks[i]);
    }
    return 0;
}
