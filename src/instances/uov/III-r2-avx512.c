#define _OV256_184_72
#define UOV_BACKEND_HEADER "avx512/backend.h"
#include "uov/operations.h"
