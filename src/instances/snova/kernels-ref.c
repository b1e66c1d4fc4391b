#include "ref/pqov_backend_name.h"

#include "snova/backend.h"
