/* The NIST API over UOV's core, for messages of any length. */
#include "model/libc.h"

#define PQOV_ISA_HEADER "ref/isa.h"
#include "api.h"
#include "contracts/uov.h"

#define VARIANT_TYPE uov_variant
#define VARIANT UOV_VARIANT
#define STATICS \true
#include "contracts/nist.h"
#include "uov/nist.c"
