#define SNOVA_SET_37_8_4
#include "snova/operations.h"
