/* The block of RAM through which a check gives a guest program its inputs and takes its results.
 * helpers/firmware_support.py has the same layout. */
#ifndef GUEST_EXCHANGE_H
#define GUEST_EXCHANGE_H

#include "pqov_firmware.h"

#define MOST_MESSAGE_BYTES 2048

enum { KEYPAIR, SIGN, VERIFY, IN_PIECES, CHECK_KEY, SIGN_ATTACHED, OPEN, SIGN_IN_PLACE };
enum { STARTED = 100 }; /* the status once the boot loader has started the firmware */

typedef struct {
    uint32_t operation, message_len;
    uint32_t failing_call; /* of the hooks and randombytes, counted from 1 */
    uint32_t calls;
    uint8_t random[48], fingerprint[32];
    int32_t status;
    uint32_t output_len;
    /* These three follow each other as in the boot loader's flash. */
    uint8_t signature[CRYPTO_BYTES], pk[CRYPTO_PUBLICKEYBYTES], message[MOST_MESSAGE_BYTES];
    uint8_t signed_message[CRYPTO_BYTES + MOST_MESSAGE_BYTES], sk[CRYPTO_SECRETKEYBYTES];
} guest_exchange;

extern guest_exchange exchange;

/* What the board runs. Its result becomes the status. */
int guest_main(void);
_Noreturn void board_exit(int status);

#endif
