#define _OV256_112_44
#define UOV_BACKEND_HEADER "gfni/backend.h"
#include "uov/operations.h"
