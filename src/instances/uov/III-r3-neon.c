#define _OV256_193_72
#define UOV_BACKEND_HEADER "neon/backend.h"
#include "uov/operations.h"
