#define _OV256_244_96
#define UOV_BACKEND_HEADER "uov/ref/work.h"
#include "uov/operations.h"
