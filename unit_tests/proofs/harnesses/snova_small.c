/* SNOVA without a heap, as the m4 backend compiles it, but over the portable kernels. */
#include "snova_core.h"
