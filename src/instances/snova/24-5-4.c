#define SNOVA_SET_24_5_4
#include "snova/operations.h"
