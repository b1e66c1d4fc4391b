/* Times SNOVA beside its floors, the published figures of its team's code, and UOV. Arguments pick sets. */
#include "timer.h"

#include "ct.h"
#include "fixture.h"
#include "keccak.h"
#include "rounds.h"
#include "snova/kernels.h"
#include "snova/parts/chosen_kernels.h"
#include "snova_floors.h"

#define MESSAGE_BYTES 32
#define TOKENS MOST_TIMED_CALLS
#define BLOCKS 16

/* Thousands of core cycles for one-shot calls, from PQShield's nist-sigs-zoo, on a Xeon Platinum 8488C. */
static const struct {
    const char *name;
    double cycles[3];
} quoted[] = {
    {"snova-I-K", {166, 621, 232}},    {"snova-I-B", {290, 665, 212}},    {"snova-I-S", {230, 491, 188}},
    {"snova-III-K", {676, 1340, 484}}, {"snova-III-B", {583, 1460, 485}}, {"snova-III-S", {695, 1700, 502}},
    {"snova-V-K", {4300, 3550, 1040}}, {"snova-V-B", {5670, 3520, 797}},  {"snova-V-S", {6980, 3760, 789}}};

typedef struct {
    fixture f, out;
    pqov_signer *signer, *with_tokens;
    pqov_verifier *verifier;
} subject;

typedef struct {
    subject *s;
    int operation;
} call;

static int run_call(void *context, size_t number) {
    const call *c = context;
    const fixture *f = &c->s->f;
    const fixture *out = &c->s->out;
    const uint8_t *msg = f->msg + number % 200;
    switch (c->operation) {
    case KEYGEN:
        return pqov_keypair(f->alg, out->pk, f->pk_len, out->sk, f->sk_len);
    case SIGN:
        return pqov_sign(f->alg, out->sig, f->sig_len, msg, MESSAGE_BYTES, f->sk, f->sk_len);
    case VERIFY:
        return pqov_verify(f->alg, f->sig, f->sig_len, f->msg, MESSAGE_BYTES, f->pk, f->pk_len);
    case VERIFIER:
        return pqov_verifier_verify(c->s->verifier, f->sig, f->sig_len, f->msg, MESSAGE_BYTES);
    default:
        return pqov_signer_sign(c->operation == TOKEN ? c->s->with_tokens : c->s->signer, out->sig,
                                f->sig_len, msg, MESSAGE_BYTES);
    }
}

static subject subject_new(const pqov_alg *alg) {
    subject s = {.f = fixture_new(alg, 1), .out = fixture_empty(alg)};
    CHECK_OK(pqov_sign(alg, s.f.sig, s.f.sig_len, s.f.msg, MESSAGE_BYTES, s.f.sk, s.f.sk_len));
    CHECK_OK(pqov_signer_new(&s.signer, alg, s.f.sk, s.f.sk_len, 0));
    CHECK_OK(pqov_signer_new(&s.with_tokens, alg, s.f.sk, s.f.sk_len, 0));
    CHECK_OK(pqov_signer_precompute(s.with_tokens, TOKENS + 1));
    CHECK_OK(pqov_verifier_new(&s.verifier, alg, s.f.pk, s.f.pk_len, 0));
    return s;
}

static void subject_free(subject *s) {
    require(pqov_signer_tokens_left(s->with_tokens) > 0, "having enough tokens");
    pqov_signer_free(s->signer);
    pqov_signer_free(s->with_tokens);
    pqov_verifier_free(s->verifier);
    fixture_free(&s->f);
    fixture_free(&s->out);
}

/* Short loops on data in the first-level cache, and how many units of work each does. */
enum { CYCLE, SHAKE_BYTE, AES_BYTE, HASH, PRODUCT, SMALL_PRODUCT, RATES };
static const double units[RATES] = {KNOWN_CYCLES,
                                    4 * BLOCKS *SHAKE128_BLOCK_BYTES,
                                    4 * BLOCKS *SHAKE128_BLOCK_BYTES,
                                    16,
                                    8 * 24 * 64 * 96,
                                    8 * 8 * 8 * 32 * 64};

static int run_rate(void *context, size_t number) {
    static SNOVA_MATRIX(left, 64, 64);
    static SNOVA_MATRIX(right, 256, 96);
    static SNOVA_MATRIX(out, 256, 96);
    static SNOVA_FACTORS(room, 24, 64);
    static uint64_t lanes[KECCAK_LANES];
    static aes_ctr aes;
    const snova_kernels *kernels = chosen_kernels();
    const int rate = ((const call *)context)->operation;
    if (aes.routine == NULL) {
        aes_ctr_init(&aes, left[0]);
    }
    if (rate == CYCLE) {
        return run_known_cycles(NULL, number);
    }
    for (size_t i = 0; i < 16; i++) {
        if (rate == SHAKE_BYTE && i < 4) {
            kernels->stream(out[0], left[0], 0, BLOCKS);
        } else if (rate == AES_BYTE && i < 4) {
            aes_ctr_blocks(&aes, out[0], 0, BLOCKS * SHAKE128_BLOCK_BYTES / AES_BLOCK_BYTES);
        } else if (rate == HASH) {
            keccak_permute(lanes);
        } else if (rate == PRODUCT && i < 8) {
            kernels->multiply((snova_view){out[0], 96}, &(snova_factors){room, 24, 64, 0, 64, 0},
                              (snova_view){right[0], 96}, 96, 0);
        } else if (rate == SMALL_PRODUCT && i < 8) {
            kernels->multiply_each(&(snova_lanes){out[0], 2048, 64}, &(snova_lanes){left[0], 512, 64},
                                   &(snova_lanes){right[0], 2048, 64}, &(snova_shape){8, 8, 32, 64});
        }
    }
    return 0;
}

static void print_row(const pqov_alg *alg, const job *jobs, const double *ticks_each, const double *theirs) {
    printf("| %s |", pqov_alg_name(alg));
    for (int op = 0; op < OPERATIONS; op++) {
        const double thousands = jobs[op].ticks / ticks_each[CYCLE] / 1000;
        printf(" %.*f", thousands < 20, thousands);
        if (theirs != NULL) {
            printf(" (%.1f)", theirs[op == KEYGEN ? 0 : op == VERIFY || op == VERIFIER ? 2 : 1] / thousands);
        }
        if (is_snova(alg)) {
            const snova_work work = work_of(alg, op);
            const double floor =
                (double)work.stream_bytes *
                    ticks_each[strcmp(pqov_alg_variant(alg), "aes") == 0 ? AES_BYTE : SHAKE_BYTE] +
                (double)work.hashes * ticks_each[HASH] + (double)work.products * ticks_each[PRODUCT] +
                (double)work.small_products * ticks_each[SMALL_PRODUCT];
            printf(" [%.2f]", jobs[op].ticks / floor);
        }
        printf(" |");
    }
    printf(" %.2f |\n", ticks_per_second() / ticks_each[CYCLE] / 1e9);
}

/* Up to two algorithms, in the same rounds as the rates. */
static void report(const pqov_alg *const *algs, size_t count) {
    subject subjects[2];
    call calls[RATES + 2 * OPERATIONS];
    job jobs[COUNT_OF(calls)];
    double ticks_each[RATES];
    const double *theirs = NULL;
    for (size_t i = 0; i < COUNT_OF(quoted); i++) {
        theirs = strcmp(quoted[i].name, pqov_alg_name(algs[0])) == 0 ? quoted[i].cycles : theirs;
    }
    for (size_t i = 0; i < count; i++) {
        subjects[i] = subject_new(algs[i]);
    }
    for (size_t i = 0; i < RATES + count * OPERATIONS; i++) {
        calls[i] = i < RATES ? (call){NULL, (int)i}
                             : (call){&subjects[(i - RATES) / OPERATIONS], (int)((i - RATES) % OPERATIONS)};
        jobs[i] = (job){i < RATES ? run_rate : run_call, &calls[i], 0};
    }
    time_jobs(jobs, RATES + count * OPERATIONS);
    for (size_t i = 0; i < RATES; i++) {
        ticks_each[i] = jobs[i].ticks / units[i];
    }
    for (size_t i = 0; i < count; i++) {
        print_row(algs[i], jobs + RATES + i * OPERATIONS, ticks_each, theirs);
        subject_free(&subjects[i]);
    }
}

int main(int argc, char **argv) {
    for (int i = 1; i < argc; i++) {
        require(pqov_alg_by_name(argv[i]) != NULL, "finding an algorithm, such as snova-I-K,");
    }
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
    fputs(TIMER_WARNING, stdout);
    print_routines();
    puts("Thousands of core cycles (the team's quoted one-shot cycles over ours) [ours over the floor]\n\n"
         "| Algorithm | Keygen | Sign | Verify | Signer | Verifier | Token | GHz "
         "|\n|---|--:|--:|--:|--:|--:|--:|--:|");
    for (int i = 1; i < argc; i++) {
        report((const pqov_alg *[]){pqov_alg_by_name(argv[i])}, 1);
    }
    for (size_t i = 0; argc == 1 && pqov_alg_of_scheme("snova", i) != NULL; i += 2) {
        report((const pqov_alg *[]){pqov_alg_of_scheme("snova", i), pqov_alg_of_scheme("snova", i + 1)}, 2);
    }
    if (argc == 1 && pqov_alg_by_name("uov-Is") != NULL) {
        report((const pqov_alg *[]){pqov_alg_by_name("uov-Is-pkc-skc")}, 1);
    }
    return 0;
}
