#define _OV16_160_64
#define PQOV_EXTENDED_ISA
#define UOV_BACKEND_HEADER "neon/backend.h"
#include "uov/operations.h"
