#define _OV256_259_96
#define PQOV_EXTENDED_ISA
#define UOV_BACKEND_HEADER "neon/backend.h"
#include "uov/operations.h"
