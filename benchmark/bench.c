/* Times libpqov, and liboqs if it is linked, and prints Markdown tables. Arguments pick reports and sets. */
#include "timer.h"

#include "aes_ctr.h"
#include "peer.h"
#include "reports.h"
#include "shake256.h"

#include <stdio.h>
#include <string.h>

static const struct {
    const char *name, *title, *columns;
    void (*rows)(size_t set);
} reports[] = {
    {"operations", "One-shot operations", OPERATION_COLUMNS, report_operations},
    {"rates", "Rates behind the floors",
     "Read sk, B/tick | Read pk, B/tick | Read compressed, B/tick | AES, B/tick | Vector products/tick | "
     "Matrix products/tick | Keccak, ticks | Side by side, ticks each | Randomness, ticks",
     report_rates},
    {"odd", "Ticks per field product, round 3 over round 2",
     "Keygen, classic | Keygen, pkc | Keygen, pkc-skc | Sign, expanded | Sign, seed | Verify, expanded | "
     "Verify, compact",
     report_odd_dimensions},
    {"prepared", "Prepared keys, beside the peer's ordinary calls on expanded keys", OPERATION_COLUMNS,
     report_prepared},
    {"preparing", "Making and freeing a prepared key, from a compact one",
     "Signer | Verifier | Compressed | Compressed / keygen | Calls to repay, against one-shot | Against a "
     "verifier",
     report_preparing},
    {"threads", "Two threads over one, sharing an object",
     "Signer | Verifier | Compressed | Tokens | Tokens, a signer each", report_threads},
    {"keys", "Verifying with 256 keys in turn",
     "Expanded | Peer / ours | Compact | Peer / ours | Compressed | Peer's expanded / ours",
     report_many_keys},
    {"online", "Offline and online signing",
     "Bytes a token | Online | Peer's signing / online | Making a token / our signing | Median of 10,000 | "
     "99th percentile",
     report_online},
};

static int is_report(const char *word) {
    for (size_t i = 0; i < COUNT_OF(reports); i++) {
        if (strcmp(word, reports[i].name) == 0) {
            return 1;
        }
    }
    return 0;
}

static int is_set(const char *word) {
    for (size_t i = 0; pqov_alg_at(i) != NULL; i++) {
        if (strcmp(word, set_name(pqov_alg_at(i))) == 0) {
            return 1;
        }
    }
    return 0;
}

/* Whether the words name this one, or none of its kind. */
static int is_wanted(const char *name, int (*of_kind)(const char *), char **words) {
    char own[32];
    int others = 0;
    snprintf(own, sizeof own, "%s", name);
    for (; *words != NULL; words++) {
        if (strcmp(*words, own) == 0) {
            return 1;
        }
        others |= of_kind(*words);
    }
    return !others;
}

static void print_heading(const char *title, const char *columns) {
    printf("\n### %s\n\n| Set | %s |\n|---|--:|", title, columns);
    for (; (columns = strchr(columns, '|')) != NULL; columns++) {
        printf("--:|");
    }
    printf("\n");
}

int main(int argc, char **argv) {
    for (int i = 1; i < argc; i++) {
        if (!is_report(argv[i]) && !is_set(argv[i])) {
            fprintf(stderr, "%s is neither a set, such as Is or Ip-r3, nor one of these reports:", argv[i]);
            for (size_t r = 0; r < COUNT_OF(reports); r++) {
                fprintf(stderr, " %s", reports[r].name);
            }
            fprintf(stderr, "\n");
            return 2;
        }
    }
    /* The floors use this program's own copy of AES, which must choose as the library's does. */
    uint64_t start = timer_ticks();
    if (strcmp(pqov_backend(), "avx512") == 0) {
        aes_ctr_allow_512_bits();
    }
    require(aes_ctr_routine() != NULL && shake256_routine() != NULL, "choosing routines");
    double first_use = (double)(timer_ticks() - start);

    setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
    fputs(TIMER_WARNING, stdout);
    printf("libpqov %s, backend=%s aes=%s; peer: %s; times in %s, %.3g a second.\n", pqov_version(),
           pqov_backend(), aes_ctr_routine(), peer_name() == NULL ? "none" : peer_name(), timer_name(),
           ticks_per_second());
    printf("Choosing and checking the routines at first use took %.0f µs.\n",
           first_use / ticks_per_second() * 1e6);
    for (size_t r = 0; r < COUNT_OF(reports); r++) {
        if (is_wanted(reports[r].name, is_report, argv + 1)) {
            print_heading(reports[r].title, reports[r].columns);
            for (size_t set = 0; pqov_alg_at(set * VARIANTS) != NULL; set++) {
                if (is_wanted(set_name(pqov_alg_at(set * VARIANTS)), is_set, argv + 1)) {
                    reports[r].rows(set);
                }
            }
        }
    }
    return 0;
}
