/* What the test programs use of QEMU's mps2-an386 board. The library uses none of it. */
#ifndef PQOV_BOARD_H
#define PQOV_BOARD_H

#include <stdint.h>

/* The exit status after a fault. */
#define BOARD_FAULT 70

/* Since reset, in steps of 40. Under `-icount shift=0` a nanosecond is one instruction. Must be read at
 * least once in 171 seconds. */
uint64_t board_nanoseconds(void);

/* Objects declared with BOARD_KEYS start uninitialised. After this call they are read-only, like the code. */
#define BOARD_KEYS __attribute__((section(".keys")))
void board_protect_keys(void);

/* Writes to the LEDs, which a QEMU plugin can see. */
void board_signal(uint32_t value);

#endif
