#define _OV256_119_45
#define UOV_BACKEND_HEADER "uov/ref/work.h"
#include "uov/operations.h"
