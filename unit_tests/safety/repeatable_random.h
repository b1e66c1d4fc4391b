/* Takes the place of the system's randomness and clocks, so that a call can be made twice with one result. */
#ifndef PQOV_REPEATABLE_RANDOM_H
#define PQOV_REPEATABLE_RANDOM_H

#include "check.h"
#include "same_time_and_place.h"

static uint64_t random_state;

/* NOLINTNEXTLINE(misc-definitions-in-headers): each program includes this once */
int __wrap_pqov_internal_os_random(uint8_t *out, size_t len) {
    check_fill(&random_state, out, len);
    return 0;
}

#endif
