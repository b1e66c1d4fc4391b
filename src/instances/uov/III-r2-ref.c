#define _OV256_184_72
#define UOV_BACKEND_HEADER "ref/backend.h"
#include "instances/uov_instance.h"
