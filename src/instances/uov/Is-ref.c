#define _OV16_160_64
#define UOV_BACKEND_HEADER "ref/backend.h"
#include "instances/uov_instance.h"
