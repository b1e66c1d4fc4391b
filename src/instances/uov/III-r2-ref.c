#define _OV256_184_72
#define UOV_BACKEND_HEADER "uov/ref/work.h"
#include "uov/operations.h"
