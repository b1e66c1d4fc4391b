/* os_random over system calls that are interrupted, give too little, fail or are missing. With the argument
 * "planted", a function that trusts one call takes its place. */
#define _DEFAULT_SOURCE
#include "fixture.h"
#include "os.h"

#include <errno.h>
#include <sys/random.h>
#include <unistd.h>

/* What successive calls do: a positive number gives at most so many bytes, and a negative one is an errno.
 * The last is repeated. */
typedef struct {
    int steps[4];
    size_t calls;
} script;

enum { END_OF_FILE = 9999, PLAIN_FILE = 9998, WORKS = 1000 };

static script kernel, opening, reading;
static uint8_t next_byte;
static int device = -1;

static int next_step(script *s) {
    size_t at = MIN_OF(s->calls, COUNT_OF(s->steps) - 1);
    CHECK(++s->calls < 10000);
    while (at > 0 && s->steps[at] == 0) {
        at--;
    }
    errno = -s->steps[at];
    return s->steps[at];
}

/* Counts upwards, so that a gap or a repeat shows. */
static ssize_t give(script *s, uint8_t *out, size_t len) {
    const int step = next_step(s);
    if (step < 0 || step == END_OF_FILE) {
        return step < 0 ? -1 : 0;
    }
    len = MIN_OF(len, (size_t)step);
    for (size_t i = 0; i < len; i++) {
        out[i] = next_byte++;
    }
    return (ssize_t)len;
}

ssize_t __wrap_getrandom(void *out, size_t len, unsigned flags) {
    CHECK(flags == 0);
    return give(&kernel, out, len);
}

ssize_t __wrap_read(int descriptor, void *out, size_t len) {
    CHECK(descriptor == device);
    return give(&reading, out, len);
}

int __real_open(const char *path, int flags, ...);
static const char *plain_file;

int __wrap_open(const char *path, int flags, ...) {
    const int step = next_step(&opening);
    CHECK(strcmp(path, "/dev/urandom") == 0);
    return device = step < 0 ? -1 : __real_open(step == PLAIN_FILE ? plain_file : path, flags);
}

static int trust_one_call(uint8_t *out, size_t len) {
    return getrandom(out, len, 0) < 0 ? -1 : 0;
}

static const struct {
    script kernel, opening, reading;
    int succeeds;
} cases[] = {
    {{{WORKS}, 0}, {{0}, 0}, {{0}, 0}, 1},
    {{{1, 7}, 0}, {{0}, 0}, {{0}, 0}, 1},
    {{{-EINTR, 5, -EINTR, WORKS}, 0}, {{0}, 0}, {{0}, 0}, 1},
    {{{5, -EIO}, 0}, {{0}, 0}, {{0}, 0}, 0},
    {{{5, END_OF_FILE}, 0}, {{0}, 0}, {{0}, 0}, 0},
    {{{-ENOSYS}, 0}, {{WORKS}, 0}, {{WORKS}, 0}, 1},
    {{{-EPERM}, 0}, {{-EINTR, WORKS}, 0}, {{3, -EINTR, 1, 50}, 0}, 1},
    {{{-ENOSYS}, 0}, {{-ENOENT}, 0}, {{0}, 0}, 0},
    {{{-ENOSYS}, 0}, {{PLAIN_FILE}, 0}, {{WORKS}, 0}, 0},
    {{{-ENOSYS}, 0}, {{WORKS}, 0}, {{9, END_OF_FILE}, 0}, 0},
    {{{-ENOSYS}, 0}, {{WORKS}, 0}, {{9, -EIO}, 0}, 0},
};

int main(int argc, char **argv) {
    int (*const draw)(uint8_t *, size_t) =
        argc > 1 && strcmp(argv[1], "planted") == 0 ? trust_one_call : os_random;
    plain_file = argv[0];
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        uint8_t out[600];
        kernel = cases[i].kernel;
        opening = cases[i].opening;
        reading = cases[i].reading;
        next_byte = 1;
        CHECK(draw(memset(out, 0x77, sizeof out), sizeof out) == (cases[i].succeeds ? 0 : -1));
        for (size_t at = 0; at < sizeof out; at++) {
            CHECK(out[at] == (cases[i].succeeds ? (uint8_t)(at + 1) : 0));
        }
        CHECK((opening.calls > 0) == (opening.steps[0] != 0));
        CHECK(device < 0 || close(device) != 0);
        device = -1;
    }
    return 0;
}
