/* simulator CHECK COUNT [+FAULT] runs one check of the driver and the coprocessor. */
#include "checks.h"
#include "example.h"
#include "model.h"

static const struct {
    const char *name;
    void (*run)(size_t count);
} checks[] = {
    {"kat", write_kat},
    {"cycles", print_cycles},
    {"seeds", check_seeds},
    {"lengths", check_lengths},
    {"retries", check_retries},
    {"pivots", check_pivots},
    {"systems", check_systems},
    {"exhaustion", check_exhaustion},
    {"forgeries", check_forgeries},
    {"stalls", check_stalls},
    {"interruptions", check_interruptions},
    {"framing", check_framing},
    {"untaken", check_untaken},
    {"registers", check_registers},
    {"driver", check_driver},
    {"traces", check_traces},
    {"wipes", check_wipes},
};

int main(int argc, char **argv) {
    for (size_t i = 0; argc >= 3 && i < sizeof checks / sizeof *checks; i++) {
        if (strcmp(argv[1], checks[i].name) == 0) {
            model_open(argc, argv);
            subject_open();
            checks[i].run(strtoul(argv[2], NULL, 10));
            return fflush(stdout) != 0;
        }
    }
    fputs("usage: simulator CHECK COUNT [+FAULT]\n", stderr);
    return 2;
}
