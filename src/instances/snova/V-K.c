#define SNOVA_SET_V_K
#include "snova/operations.h"
