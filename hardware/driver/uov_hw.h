/* A driver for the UOV coprocessor, with the meaning of the NIST API. It allocates nothing, and needs only
 * memcpy, memmove and memset. SPDX-License-Identifier: CC0-1.0 OR Apache-2.0
 *
 * The keys are pkc-skc's for a build with compact keys, and classic's for one with expanded keys. Functions
 * return 0 or -1. Each wipes the coprocessor after it has used a secret, and after any error.
 * One thread at a time may use a coprocessor. */
#ifndef UOV_HW_H
#define UOV_HW_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum { UOV_HW_DATA, UOV_HW_KEY } uov_hw_port;

typedef struct {
    const uint8_t *bytes;
    size_t len; /* may be 0 */
} uov_hw_piece;

/* What the platform supplies. Transfers run in the background, as DMA does, at most one on each stream, and
 * their buffers may be on the stack. */
typedef struct {
    void *context;
    uint32_t (*read)(void *context, uint32_t offset);
    void (*write)(void *context, uint32_t offset, uint32_t value);
    /* Starts to send the pieces as one packet. The array itself is not kept. */
    void (*send)(void *context, uov_hw_port port, const uov_hw_piece *pieces, size_t count);
    /* Starts to receive a packet of len bytes. After a wipe that is one beat, which may lack TLAST. */
    void (*receive)(void *context, uov_hw_port port, uint8_t *bytes, size_t len);
    /* Stops all transfers, once what has arrived is in memory. Returns 0 if all were complete. */
    int (*finish)(void *context);
    /* Passes time while the coprocessor is busy; polls counts from 0 in each wait. Returns 0, or else the
     * driver gives up. */
    int (*wait)(void *context, unsigned long polls);
    /* Secure random bytes. Returns 0 on success. */
    int (*random)(void *context, uint8_t *bytes, size_t len);
} uov_hw_platform;

/* To be read, not written. */
typedef struct {
    uov_hw_platform platform;
    uint32_t build; /* the BUILD register */
    size_t public_key_bytes, secret_key_bytes, signature_bytes;
    /* The registers at the end of the last operation, before any wipe; 0 if it was refused unstarted. */
    uint32_t status, cycles;
} uov_hw;

/* Finds the coprocessor, learns its sizes and wipes it. */
int uov_hw_init(uov_hw *hw, const uov_hw_platform *platform);

/* Ends any operation, and erases the seed and all that came from it. It takes and drops the output beats that
 * were on offer. If the platform cannot, it fails with the secrets erased, and must be called again. */
int uov_hw_wipe(uov_hw *hw);

/* Needs a build with compact keys. After a failure both keys are zero. */
int uov_hw_keypair(uov_hw *hw, unsigned char *pk, unsigned char *sk);

/* sm becomes m followed by the signature, and may overlap m. After a failure only the length, 0, is written.
 */
int uov_hw_sign(uov_hw *hw, unsigned char *sm, unsigned long long *smlen, const unsigned char *m,
                unsigned long long mlen, const unsigned char *sk);

/* Writes m only once the signature has been accepted. */
int uov_hw_open(uov_hw *hw, unsigned char *m, unsigned long long *mlen, const unsigned char *sm,
                unsigned long long smlen, const unsigned char *pk);

int uov_hw_signature(uov_hw *hw, unsigned char *sig, unsigned long long *siglen, const unsigned char *m,
                     unsigned long long mlen, const unsigned char *sk);

int uov_hw_verify(uov_hw *hw, const unsigned char *sig, unsigned long long siglen, const unsigned char *m,
                  unsigned long long mlen, const unsigned char *pk);

#ifdef __cplusplus
}
#endif

#endif
