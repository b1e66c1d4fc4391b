#define SNOVA_SET_60_10_4
#include "snova/operations.h"
