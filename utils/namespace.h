/* The prefix that keeps internal symbols apart from an application's and from other instances'. */
#ifndef UOV_NAMESPACE_H
#define UOV_NAMESPACE_H

#include "instance_config.h"

#ifdef SUPERCOP
#define UOV_SYMBOL(name) CRYPTO_NAMESPACE(name)
#else
#define UOV_SYMBOL(name) pqov_internal_##name
#endif

#endif
