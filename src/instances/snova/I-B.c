#define SNOVA_SET_I_B
#include "snova/operations.h"
