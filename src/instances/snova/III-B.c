#define SNOVA_SET_III_B
#include "snova/operations.h"
