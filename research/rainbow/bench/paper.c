/* Prints the tables of Shim, Lee and Koo (TCHES 2022) beside our own figures, and times the solvers alone. */
#include "paper.h"

#define GF_Q 256
#define MOST_SIDE 100
#include "simd/solver.h"

#include "blocks.h"
#include "shake256.h"

#include <stdio.h>

extern const contestant rainbow_I, rainbow_III, rainbow_V, uov_Ip_r3, uov_III_r3, uov_V_r3;

static column L[MOST_SIDE + 1]; /* the last is the right-hand side */
static column x;

static int run_solver_alone(int measure, size_t side) {
    static factored tree;
    int solved = 1;
    for (size_t i = 0; i < REPEATS; i++) {
        solved &=
            solve(x, (uint8_t *)L, sizeof L[0], L[MOST_SIDE], side, (unsigned)(measure - ELIMINATION), tree);
    }
    return !solved;
}

/* With this matrix no block is singular, so nothing falls back to elimination. */
static void set_up_solvers(void) {
    shake256 hash;
    shake256_init(&hash);
    require(shake256_finish(&hash, (uint8_t *)L, sizeof L) == 0, "making a matrix");
}

static void check_solvers(size_t side) {
    static factored tree;
    column expected;
    require(solve_by_elimination(expected, (uint8_t *)L, sizeof L[0], L[MOST_SIDE], side) != 0,
            "elimination");
    for (unsigned depth = 1; depth <= 2 && side % (1U << depth) == 0; depth++) {
        require(factor(tree, 0, (uint8_t *)L, sizeof L[0], side, depth) != 0, "block inversion");
        require(run_solver_alone(ELIMINATION + (int)depth, side) == 0 && memcmp(x, expected, side) == 0,
                "agreeing with elimination");
    }
}

static const contestant solvers = {set_up_solvers, run_solver_alone};

/* Mean cycles on a Core i9-10900X with AVX2, from the paper's tables 2, 4, 5 and 6. It has no figure for a 0.
 */
static const struct {
    const char *name;
    const contestant *ours;
    size_t side;
    double paper[MEASURES];
} rows[] = {
    {"Rainbow I", &rainbow_I, 0, {11575144, 46857, 68203, 0, 0, 37212, 31973}},
    {"Rainbow III", &rainbow_III, 0, {65099975, 151466, 322799, 270731, 271986, 173204, 142179}},
    {"Rainbow V", &rainbow_V, 0, {214977689, 395259, 807309, 650400, 639965, 508890, 278511}},
    {"uov-Ip-r3", &uov_Ip_r3, 0, {29077126, 125312, 201834, 176884, 0, 189224, 11788}},
    {"uov-III-r3", &uov_III_r3, 0, {98870925, 222012, 707959, 563519, 535660, 690586, 19439}},
    {"uov-V-r3", &uov_V_r3, 0, {161016435, 485344, 1486775, 1004704, 981351, 1460168, 23133}},
    {"Solver, 46", &solvers, 46, {[ELIMINATION] = 94033, 72302}},
    {"Solver, 48", &solvers, 48, {[ELIMINATION] = 101498, 75136, 72479}},
    {"Solver, 50", &solvers, 50, {[ELIMINATION] = 142243, 82768}},
    {"Solver, 56", &solvers, 56, {[ELIMINATION] = 175195, 103357, 99445}},
    {"Solver, 64", &solvers, 64, {[ELIMINATION] = 225081, 87150, 70091}},
    {"Solver, 68", &solvers, 68, {[ELIMINATION] = 322315, 187947, 170788}},
    {"Solver, 72", &solvers, 72, {[ELIMINATION] = 355173, 208355, 190480}},
    {"Solver, 96", &solvers, 96, {[ELIMINATION] = 713462, 252538, 226627}},
    {"Solver, 100", &solvers, 100, {[ELIMINATION] = 923489, 453441, 391747}},
};

typedef struct {
    size_t row;
    int measure;
} cell;

static int run_cell(void *context, size_t number) {
    const cell *c = context;
    (void)number;
    return rows[c->row].ours->run(c->measure, rows[c->row].side);
}

static void print_row(size_t row) {
    cell cells[MEASURES];
    job jobs[MEASURES + 1] = {[MEASURES] = {run_known_cycles, NULL, 0}};
    rows[row].ours->set_up();
    if (rows[row].side != 0) {
        check_solvers(rows[row].side);
    }
    for (int measure = 0; measure < MEASURES; measure++) {
        cells[measure] = (cell){row, measure};
        jobs[measure] =
            (job){rows[row].side == 0 || rows[row].paper[measure] > 0 ? run_cell : NULL, &cells[measure], 0};
    }
    time_jobs(jobs, COUNT_OF(jobs));
    printf("| %s |", rows[row].name);
    for (int measure = 0; measure < MEASURES; measure++) {
        const double cycles = jobs[measure].ticks / jobs[MEASURES].ticks * KNOWN_CYCLES /
                              (measure == KEY_GENERATION ? 1 : REPEATS);
        printf(cycles == 0                     ? " |"
               : rows[row].paper[measure] == 0 ? " %.1f |"
                                               : " %.1f (%.0f) |",
               cycles / 1000, rows[row].paper[measure] / 1000);
    }
    printf("\n");
}

int main(void) {
    puts("Rainbow is broken (ePrint 2022/214). Never sign with it.\n\n"
         "Thousands of core cycles with " PQOV_BACKEND_NAME
         ", and in brackets the paper's, from another CPU.\n\n"
         "| | Key generation | Verification | Elimination | Depth 1 | Depth 2 | Offline | Online |\n"
         "|---|--:|--:|--:|--:|--:|--:|--:|");
    for (size_t row = 0; row < COUNT_OF(rows); row++) {
        print_row(row);
    }
    return 0;
}
