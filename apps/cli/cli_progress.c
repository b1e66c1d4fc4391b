/* A progress bar on standard error, for a terminal and for long work only. */
#include "cli.h"

#include <string.h>
#include <time.h>
#include <unistd.h>

#define QUIET_SECONDS 0.5
#define SECONDS_BETWEEN_DRAWINGS 0.1
#define MIB 1048576.0
enum { BAR_CELLS = 24, MAX_WIDTH = 79 };

double seconds_now(void) {
    struct timespec now = {0, 0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

progress progress_start(int fd, uint64_t total, int index, int count) {
    double now = seconds_now();
    return (progress){.total = total,
                      .index = index,
                      .count = count,
                      .enabled = !is_quiet() && sys_is_terminal(STDERR_FILENO) && !sys_is_terminal(fd),
                      .started = now,
                      .next_drawing = now + QUIET_SECONDS};
}

/* Only carriage returns and spaces, which every terminal has. A line that wrapped could not be redrawn. */
static void draw(progress *bar, const char *line) {
    int columns = sys_terminal_width(STDERR_FILENO);
    int room = columns > 0 && columns <= MAX_WIDTH ? columns - 1 : MAX_WIDTH;
    int width = (int)strlen(line) > bar->drawn_width ? (int)strlen(line) : bar->drawn_width;
    bar->drawn_width = width < room ? width : room;
    fprintf(stderr, "\r%-*.*s%s", bar->drawn_width, bar->drawn_width, line, line[0] == '\0' ? "\r" : "");
    fflush(stderr);
}

void progress_update(progress *bar, uint64_t done) {
    double now = bar->enabled ? seconds_now() : 0;
    if (now < bar->next_drawing || done == 0) {
        return;
    }
    bar->next_drawing = now + SECONDS_BETWEEN_DRAWINGS;
    double rate = (double)done / (now - bar->started);
    char which[32] = "", line[160];
    if (bar->count > 1) {
        snprintf(which, sizeof which, "%d/%d ", bar->index + 1, bar->count);
    }
    if (done > bar->total) {
        snprintf(line, sizeof line, "%s%.0f MiB read, %.0f MiB/s", which, (double)done / MIB, rate / MIB);
    } else {
        double part = (double)done / (double)bar->total;
        char cells[BAR_CELLS + 1] = "";
        memset(cells, '#', (size_t)(part * BAR_CELLS));
        snprintf(line, sizeof line, "%s%3d%% [%-*s] of %.0f MiB, %.0f MiB/s, %.0f s left", which,
                 (int)(100 * part), BAR_CELLS, cells, (double)bar->total / MIB, rate / MIB,
                 (double)(bar->total - done) / rate);
    }
    draw(bar, line);
}

void progress_end(progress *bar) {
    if (bar->drawn_width > 0) {
        draw(bar, "");
    }
}
