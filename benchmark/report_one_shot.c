/* Reports on pqov_keypair, pqov_sign and pqov_verify: against the peer, the floor and the other round. */
#include "compiler.h"
#include "floors.h"
#include "peer.h"
#include "reports.h"

#include <stdio.h>
#include <string.h>

/* pkc signs with the same key and code as classic, and pkc-skc verifies as pkc does. */
static const struct {
    const char *name;
    operation which;
    variant encoding;
} rows[] = {{"keygen, classic", KEYGEN, CLASSIC}, {"keygen, pkc", KEYGEN, PKC},
            {"keygen, pkc-skc", KEYGEN, PKC_SKC}, {"sign, expanded", SIGN, CLASSIC},
            {"sign, seed", SIGN, PKC_SKC},        {"verify, expanded", VERIFY, CLASSIC},
            {"verify, compact", VERIFY, PKC}};

static void open_set(subject s[VARIANTS], size_t set) {
    for (size_t v = 0; v < VARIANTS; v++) {
        s[v] = subject_new(set * VARIANTS + v);
    }
}

static void close_set(subject s[VARIANTS]) {
    for (size_t v = 0; v < VARIANTS; v++) {
        subject_free(&s[v]);
    }
}

void print_operation(const pqov_alg *alg, const char *name, double ours, double peer, double least) {
    printf("| %s | %s | %.0f | %.1f |", set_name(alg), name, ours, ours / ticks_per_second() * 1e6);
    printf(peer > 0 ? " %.0f | %.2f |" : " | |", peer, peer / ours);
    printf(least > 0 ? " %.0f | %.2f |\n" : " | |\n", least, least > 0 ? ours / least : 0);
}

void report_operations(size_t set) {
    subject s[VARIANTS];
    open_set(s, set);
    job pairs[2 * COUNT_OF(rows)];
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        pairs[2 * i] = (job){one_shot[rows[i].which], &s[rows[i].encoding], 0};
        pairs[2 * i + 1] = peer_job(&s[rows[i].encoding], rows[i].which);
    }
    rates r = time_jobs_and_rates(pairs, COUNT_OF(pairs), set);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        job *jobs = pairs + 2 * i;
        print_operation(s->alg, rows[i].name, jobs[0].ticks, jobs[1].ticks,
                        r.aes > 0 ? floor_ticks(set, &r, rows[i].which, rows[i].encoding) : 0);
        peer_job_free(&jobs[1]);
    }
    close_set(s);
}

void report_rates(size_t set) {
    rates r = time_jobs_and_rates(NULL, 0, set);
    printf("| %s | %.1f | %.1f | %.1f | %.1f | %.1f | %.1f | %.0f | %.0f | %.0f |\n",
           set_name(pqov_alg_at(set * VARIANTS)), r.read_sk, r.read_pk, r.read_compressed, r.aes,
           r.vector_products, r.matrix_products, r.keccak, r.keccak_side_by_side, r.randomness);
}

void report_odd_dimensions(size_t set) {
    const pqov_alg *alg = pqov_alg_at(set * VARIANTS);
    if (strstr(set_name(alg), "-r3") == NULL) {
        return;
    }
    size_t older = 0;
    while (pqov_alg_meets_level(pqov_alg_at(older * VARIANTS)) ||
           pqov_alg_level(pqov_alg_at(older * VARIANTS)) != pqov_alg_level(alg)) {
        older++;
    }
    subject s[2][VARIANTS];
    open_set(s[0], set);
    open_set(s[1], older);
    printf("| %s |", set_name(alg));
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const operation which = rows[i].which;
        const variant encoding = rows[i].encoding;
        job jobs[2] = {{one_shot[which], &s[0][encoding], 0}, {one_shot[which], &s[1][encoding], 0}};
        time_jobs(jobs, 2);
        printf(" %.2f |", jobs[0].ticks / field_products(set, which, encoding) /
                              (jobs[1].ticks / field_products(older, which, encoding)));
    }
    printf("\n");
    close_set(s[0]);
    close_set(s[1]);
}
