#include "uov/m4/work.h"
