#define _OV256_244_96
#define UOV_BACKEND_HEADER "avx2/backend.h"
#include "uov/operations.h"
