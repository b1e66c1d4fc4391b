#define _OV256_259_96
#define UOV_BACKEND_HEADER "gfni/backend.h"
#include "uov/operations.h"
