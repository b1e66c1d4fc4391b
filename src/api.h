/* The NIST API of a single instance of UOV. Another scheme's folder, such as -Isrc/snova, goes before this
 * one on the include path, and has an api.h of its own. */
#include "uov/api.h"
