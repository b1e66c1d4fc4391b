/* The incremental verifier, under the name that programs include it by. */
#include "uov/m4/incremental_api.h"
