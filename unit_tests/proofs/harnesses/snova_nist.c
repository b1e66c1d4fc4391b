/* The NIST API over SNOVA's core, for messages of any length. */
#include "model/libc.h"

#include "snova/selection.h"

#include "contracts/snova.h"
#include "snova/api.h"

#define VARIANT_TYPE snova_variant
#define VARIANT SNOVA_VARIANT
#define STATICS \initialized(&PORTABLE->needs)
#include "contracts/nist.h"
#include "snova/nist.c"

/* That file ends by giving the plain names to one-line wrappers. The proof means the functions themselves. */
#define crypto_sign_keypair PQOV_NAMESPACE(keypair)
#define crypto_sign PQOV_NAMESPACE(sign)
#define crypto_sign_open PQOV_NAMESPACE(open)
#define crypto_sign_signature PQOV_NAMESPACE(signature)
#define crypto_sign_verify PQOV_NAMESPACE(verify)
