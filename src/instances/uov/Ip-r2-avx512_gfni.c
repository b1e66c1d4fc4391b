#define _OV256_112_44
#define PQOV_EXTENDED_ISA
#define UOV_BACKEND_HEADER "avx512/backend.h"
#include "uov/operations.h"
