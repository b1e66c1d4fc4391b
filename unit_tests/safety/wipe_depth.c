/* wipe_depth ALGORITHM... requires that each wipe of the dead stack reaches well below all that was written
 * since the one before. The search for residue would notice too short a wipe only once a secret lay there. */
#include "api_calls.h"
#include "wipe.h"

enum { PAINT = 0xa5, SEARCHED_BYTES = 64 * 1024 };
/* Room for flags that are not tested here, such as -march=native, which has added 800 bytes. */
enum { MARGIN_BYTES = 1024 };

static volatile uint8_t *bottom;
static size_t painted, wipes;
static const api_call *current;
static const pqov_alg *alg;

static NO_INLINE void find_bottom(void) {
    uint8_t room[SEARCHED_BYTES];
    wipe(room, sizeof room);
    bottom = (uint8_t *)__builtin_frame_address(0) - SEARCHED_BYTES;
}

static NO_INLINE size_t untouched_bytes(void) {
    size_t count = 0;
    while (bottom[count] == PAINT) {
        count++;
    }
    return count;
}

/* It leaves out its own frame and the red zone below that. */
static NO_INLINE void paint_dead_stack(void) {
    painted = (size_t)((uint8_t *)__builtin_frame_address(0) - 256 - bottom);
    for (size_t i = 0; i < painted; i++) {
        bottom[i] = PAINT;
    }
}

void __real_pqov_internal_wipe_dead_stack(void);

void __wrap_pqov_internal_wipe_dead_stack(void) {
    if (current == NULL) {
        return;
    }
    const size_t below_the_work = untouched_bytes();
    /* A function that has wiped below itself answers for its own frame, which may be larger than a wipe. */
    const int went_deeper = below_the_work < painted;
    paint_dead_stack();
    __real_pqov_internal_wipe_dead_stack();
    const size_t below_the_wipe = untouched_bytes();
    if (went_deeper && below_the_work < below_the_wipe + MARGIN_BYTES) {
        printf("a wipe has %td bytes to spare in %s with %s\n", (ptrdiff_t)(below_the_work - below_the_wipe),
               current->name, alg->name);
        exit(EXIT_FAILURE);
    }
    wipes++;
    paint_dead_stack();
}

int main(int argc, char **argv) {
    find_bottom();
    for (int i = 1; i < argc; i++) {
        CHECK((alg = pqov_alg_by_name(argv[i])) != NULL);
        call_arguments a = arguments_empty(alg);
        arguments_fill(&a, 1);
        a.before = paint_dead_stack;
        FOR_EACH_CALL(call, alg) {
            /* The first time, the dynamic linker adds frames of its own. */
            CHECK_OK(call->run(&a));
            current = call;
            CHECK_OK(call->run(&a));
            current = NULL;
        }
        arguments_free(&a);
    }
    CHECK(wipes > 0);
    print_routines();
    return 0;
}
