#define _OV16_160_64
#define UOV_BACKEND_HEADER "ssse3/backend.h"
#include "uov/operations.h"
