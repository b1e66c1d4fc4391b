#define PQOV_LIBRARY
#define GF_Q 16
#include "neon/isa.h"
#include "neon/pqov_backend_name.h"

#include "snova/backend.h"
