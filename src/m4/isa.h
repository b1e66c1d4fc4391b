/* The Cortex-M4: 32-bit words, little memory, and a few loops in assembly. The C loops run anywhere. */
#ifndef PQOV_ISA_H
#define PQOV_ISA_H

#include "pqov_backend_name.h"

#define ISA_COMPILES
#define ISA_NEEDS 0
#define ISA_MICROCONTROLLER

#include "field/isa_contract.h"

#endif
