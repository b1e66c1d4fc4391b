#define PQOV_EXTENDED_ISA
#define PQOV_LIBRARY
#define GF_Q 16
#include "avx512/isa.h"
#include "avx512/pqov_backend_name.h"

#include "snova/backend.h"
