#define _OV16_160_64
#define UOV_EXTENDED_ISA
#define UOV_BACKEND_HEADER "neon/backend.h"
#include "instances/uov_instance.h"
