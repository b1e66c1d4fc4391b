/* The isa.h of the backend that is being compiled. The include path picks a single instance's. */
#ifndef PQOV_CHOSEN_ISA_H
#define PQOV_CHOSEN_ISA_H

#ifdef PQOV_ISA_HEADER
#include PQOV_ISA_HEADER
#else
#include "isa.h"
#endif

#endif
