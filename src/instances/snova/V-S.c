#define SNOVA_SET_V_S
#include "snova/operations.h"
