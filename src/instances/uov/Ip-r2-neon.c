#define _OV256_112_44
#define UOV_BACKEND_HEADER "neon/backend.h"
#include "uov/operations.h"
