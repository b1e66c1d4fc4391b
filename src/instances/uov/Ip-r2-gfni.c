#define _OV256_112_44
#define UOV_BACKEND_HEADER "gfni/backend.h"
#include "instances/uov_instance.h"
