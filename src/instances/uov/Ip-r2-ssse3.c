#define _OV256_112_44
#define UOV_BACKEND_HEADER "ssse3/backend.h"
#include "uov/operations.h"
