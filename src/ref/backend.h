#include "uov/ref/work.h"
