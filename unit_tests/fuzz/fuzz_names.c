/* Fuzzes the look-up of names against a plain list of every spelling that pqov.h allows. */
#include "fuzzing.h"

#include <strings.h>

/* The first spelling of each set is its name. */
static const char *const sets[][5] = {{"uov-Is", "OV(16,160,64)", "uov-Is-r2", "uov-Is-r3", "OV-Is"},
                                      {"uov-Ip-r2", "OV(256,112,44)"},
                                      {"uov-III-r2", "OV(256,184,72)"},
                                      {"uov-V-r2", "OV(256,244,96)"},
                                      {"uov-Ip-r3", "OV(256,119,45)"},
                                      {"uov-III-r3", "OV(256,193,72)"},
                                      {"uov-V-r3", "OV(256,259,96)"}};
static const char *const variants[] = {"", "-classic", "-pkc", "-pkc-skc"};

static const pqov_alg *listed(const char *set, const char *variant) {
    char name[40];
    snprintf(name, sizeof name, "%s%s", set, *variant == '\0' ? "-classic" : variant);
    size_t i = 0;
    while (pqov_alg_at(i) != NULL && strcmp(pqov_alg_name(pqov_alg_at(i)), name) != 0) {
        i++;
    }
    return pqov_alg_at(i);
}

static const pqov_alg *spelt(const char *name) {
    for (size_t i = 0; i < 5 * COUNT_OF(sets); i++) {
        const char *set = sets[i / 5][i % 5];
        for (size_t v = 0; set != NULL && strncasecmp(name, set, strlen(set)) == 0 && v < 4; v++) {
            if (strcasecmp(name + strlen(set), variants[v]) == 0) {
                return listed(sets[i / 5][0], variants[v]);
            }
        }
    }
    return NULL;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *name = (char *)check_alloc(size + 1);
    memcpy(name, data, size);
    name[size] = '\0';
    const pqov_alg *found = pqov_alg_by_name(name);
    for (char *c = name; (c = strpbrk(c, "_+")) != NULL;) {
        *c = '-';
    }
    CHECK(found == spelt(name));
    free(name);
    return 0;
}
