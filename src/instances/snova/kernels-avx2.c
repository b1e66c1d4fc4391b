#define PQOV_LIBRARY
#define GF_Q 16
#include "avx2/isa.h"
#include "avx2/pqov_backend_name.h"

#include "snova/backend.h"
