/* The UOV team's functions on keys as structures, for the chosen set. Every variant's are in every build.
 *
 * Those that return int give 0 for success and -1 for failure, which includes a CPU that lacks the backend.
 */
#ifndef UOV_OV_H
#define UOV_OV_H

#include "api.h"

#include <stddef.h>
#include <stdint.h>

/* Unlike the NIST API's, these functions have no plain names to fall back on. */
#if defined(__has_include) && !defined(SUPERCOP) && !defined(PQOV_PREFIXED_API)
#error "ov.h needs the folder of the instance's backend on the include path, as in -Isrc/ref"
#endif

/* Bytes in wire order, without padding. */
typedef struct {
    unsigned char pk[UOV_PK_BYTES(UOV_CLASSIC)];
} pk_t;

typedef struct {
    unsigned char sk_seed[LEN_SKSEED];
    unsigned char O[UOV_O_BYTES];
    unsigned char P1[UOV_P1_BYTES];
    unsigned char S[UOV_P2_BYTES];
} sk_t;

typedef struct {
    unsigned char pk_seed[LEN_PKSEED];
    unsigned char P3[UOV_P3_BYTES];
} cpk_t;

typedef struct {
    unsigned char sk_seed[LEN_SKSEED];
} csk_t;

#define generate_keypair PQOV_NAMESPACE(generate_keypair)
#define generate_keypair_pkc PQOV_NAMESPACE(generate_keypair_pkc)
#define generate_keypair_pkc_skc PQOV_NAMESPACE(generate_keypair_pkc_skc)
#define expand_pk PQOV_NAMESPACE(expand_pk)
#define expand_sk PQOV_NAMESPACE(expand_sk)
#define ov_sign PQOV_NAMESPACE(ov_sign)
#define ov_expand_and_sign PQOV_NAMESPACE(ov_expand_and_sign)
#define ov_verify PQOV_NAMESPACE(ov_verify)
#define ov_expand_and_verify PQOV_NAMESPACE(ov_expand_and_verify)
#define ov_publicmap PQOV_NAMESPACE(ov_publicmap)
#define ov_publicmap_pkc PQOV_NAMESPACE(ov_publicmap_pkc)

#ifdef __cplusplus
extern "C" {
#endif

/* A seed is LEN_SKSEED bytes. */
int generate_keypair(pk_t *pk, sk_t *sk, const unsigned char *sk_seed);
int generate_keypair_pkc(cpk_t *pk, sk_t *sk, const unsigned char *sk_seed);
int generate_keypair_pkc_skc(cpk_t *pk, csk_t *sk, const unsigned char *sk_seed);

int expand_pk(pk_t *pk, const cpk_t *compact);
int expand_sk(sk_t *sk, const unsigned char *sk_seed);

/* A signature is OV_SIGNATUREBYTES, and its salt comes from randombytes. */
int ov_sign(uint8_t *signature, const sk_t *sk, const uint8_t *message, size_t len);
int ov_expand_and_sign(uint8_t *signature, const csk_t *sk, const uint8_t *message, size_t len);

int ov_verify(const uint8_t *message, size_t len, const uint8_t *signature, const pk_t *pk);
int ov_expand_and_verify(const uint8_t *message, size_t len, const uint8_t *signature, const cpk_t *pk);

/* z = P(w), for _PUB_N_BYTE bytes of w that are public. These cannot report a failure, so they need no heap,
 * but up to 200 KiB of stack, and stop the program where the others would fail. */
void ov_publicmap(unsigned char *z, const unsigned char *pk, const unsigned char *w);
void ov_publicmap_pkc(unsigned char *z, const cpk_t *pk, const unsigned char *w);

#ifdef __cplusplus
}
#endif

#endif
