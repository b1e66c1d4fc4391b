#define _OV256_193_72
#define UOV_BACKEND_HEADER "avx512/backend.h"
#include "uov/operations.h"
