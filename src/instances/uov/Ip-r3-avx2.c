#define _OV256_119_45
#define UOV_BACKEND_HEADER "avx2/backend.h"
#include "uov/operations.h"
