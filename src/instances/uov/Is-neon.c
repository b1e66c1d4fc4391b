#define _OV16_160_64
#define UOV_BACKEND_HEADER "neon/backend.h"
#include "uov/operations.h"
