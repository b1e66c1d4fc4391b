/* UOV's incremental verifier. Another scheme's folder, such as -Isrc/snova, goes before this one on the
 * include path, and has an incremental.h of its own. */
#include "uov/incremental.h"
