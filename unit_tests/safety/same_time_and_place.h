/* Fixes the time and the processor's number, which are public but would make two runs differ. */
#ifndef PQOV_SAME_TIME_AND_PLACE_H
#define PQOV_SAME_TIME_AND_PLACE_H

#include "os.h"

/* NOLINTNEXTLINE(misc-definitions-in-headers): each program includes this once */
void __wrap_pqov_internal_os_moment_now(os_moment *out) {
    *out = (os_moment){0};
}

/* NOLINTNEXTLINE(misc-definitions-in-headers) */
size_t __wrap_pqov_internal_os_processor(void) {
    return 0;
}

#endif
