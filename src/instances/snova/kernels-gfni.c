#define PQOV_LIBRARY
#define GF_Q 16
#include "gfni/isa.h"
#include "gfni/pqov_backend_name.h"

#include "snova/backend.h"
