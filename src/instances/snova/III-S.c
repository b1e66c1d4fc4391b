#define SNOVA_SET_III_S
#include "snova/operations.h"
