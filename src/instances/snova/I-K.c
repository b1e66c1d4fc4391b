#define SNOVA_SET_I_K
#include "snova/operations.h"
