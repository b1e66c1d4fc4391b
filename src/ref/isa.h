/* Plain C, a machine word at a time, for any CPU. */
#ifndef PQOV_ISA_H
#define PQOV_ISA_H

#include "pqov_backend_name.h"

#define ISA_COMPILES
#define ISA_NEEDS 0

#include "field/isa_contract.h"

#endif
