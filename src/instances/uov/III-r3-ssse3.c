#define _OV256_193_72
#define UOV_BACKEND_HEADER "ssse3/backend.h"
#include "uov/operations.h"
