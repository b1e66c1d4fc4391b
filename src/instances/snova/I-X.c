#define SNOVA_SET_I_X
#include "snova/operations.h"
