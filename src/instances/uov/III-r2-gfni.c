#define _OV256_184_72
#define UOV_BACKEND_HEADER "gfni/backend.h"
#include "uov/operations.h"
