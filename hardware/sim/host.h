/* The system around the simulated coprocessor: a bus manager and DMA, as the driver's platform. It checks the
 * AXI rules in every cycle, and can misbehave on request. */
#ifndef UOV_HOST_H
#define UOV_HOST_H

#include "uov_hw.h"

#include <stdbool.h>

typedef struct {
    unsigned stall_percent;     /* on every channel, with noise on the idle ones */
    long resize[2];             /* bytes added to each packet sent */
    bool withhold[2];           /* the packet is never sent */
    bool deaf[2];               /* no output is taken */
    unsigned long patience;     /* polls before the driver gives up; with 0 a hang ends the program */
    void (*interrupt)(void);    /* called once, between polls, */
    unsigned long interrupt_at; /* this many cycles after the command */
    const uint8_t *random;      /* the next random bytes; NULL takes randombytes() */
    bool no_random;
} host_settings;

extern host_settings host;
extern const uov_hw_platform host_platform;

/* Return whether the access was answered with OKAY. */
bool host_write(uint32_t offset, uint32_t value, uint8_t strobes);
bool host_read(uint32_t offset, uint32_t *value);

/* For one cycle. It resets the DMA too. */
void host_reset(void);

void host_idle(unsigned long cycles);

/* Whether an output stream has a beat on offer. */
bool host_offered(uov_hw_port port);

/* Whether the last finish() found bytes that the coprocessor had not taken. */
bool host_left_input(void);

/* Whether, since the last call, an output stream showed anything but zeros before its first beat. */
bool host_take_glimpse(void);

#endif
