#define _OV256_193_72
#define UOV_BACKEND_HEADER "uov/ref/work.h"
#include "uov/operations.h"
