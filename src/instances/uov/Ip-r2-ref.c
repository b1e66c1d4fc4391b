#define _OV256_112_44
#define UOV_BACKEND_HEADER "uov/ref/work.h"
#include "uov/operations.h"
