#define _OV16_160_64
#define UOV_BACKEND_HEADER "uov/ref/work.h"
#include "uov/operations.h"
