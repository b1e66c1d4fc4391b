#define PQOV_LIBRARY
#define GF_Q 16
#include "ssse3/isa.h"
#include "ssse3/pqov_backend_name.h"

#include "snova/backend.h"
