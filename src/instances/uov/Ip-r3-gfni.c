#define _OV256_119_45
#define UOV_BACKEND_HEADER "gfni/backend.h"
#include "uov/operations.h"
