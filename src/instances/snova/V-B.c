#define SNOVA_SET_V_B
#include "snova/operations.h"
