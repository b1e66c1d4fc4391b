#define SNOVA_SET_III_K
#include "snova/operations.h"
