/* The prefix that keeps internal symbols apart from an application's and from other instances'. */
#ifndef PQOV_NAMESPACE_H
#define PQOV_NAMESPACE_H

#include "instance_config.h"

#ifdef SUPERCOP
#define PQOV_SYMBOL(name) CRYPTO_NAMESPACE(name)
#elif defined(_4ROUND_AES_) && !defined(PQOV_SHARED_KERNELS)
/* Linked beside a normal instance, neither may get the other's AES. */
#define PQOV_SYMBOL(name) pqov_internal_aes4_##name
#else
#define PQOV_SYMBOL(name) pqov_internal_##name
#endif

#define PQOV_JOIN(a, b) PQOV_JOIN_EXPANDED(a, b)
#define PQOV_JOIN_EXPANDED(a, b) a##b
#define PQOV_STRING(text) PQOV_STRING_EXPANDED(text)
#define PQOV_STRING_EXPANDED(text) #text

#endif
