#define _OV256_193_72
#define UOV_BACKEND_HEADER "gfni/backend.h"
#include "uov/operations.h"
