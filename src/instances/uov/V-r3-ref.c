#define _OV256_259_96
#define UOV_BACKEND_HEADER "uov/ref/work.h"
#include "uov/operations.h"
