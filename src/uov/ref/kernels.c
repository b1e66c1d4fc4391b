/* UOV's portable kernels. They go through a key a row at a time, and multiply a machine word at a time. */
#include "ref_derive.h"
#include "ref_forms.h"
#include "ref_seed.h"
#include "ref_solve.h"

#include "ref/gf_words.c" /* NOLINT(bugprone-suspicious-include): this instance's own copy */

/* Plain C needs nothing of the CPU, and there is nothing to fall back to. */
int uov_self_test(void) {
    return 1;
}
