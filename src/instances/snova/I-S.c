#define SNOVA_SET_I_S
#include "snova/operations.h"
