/* liboqs, as the peer to be timed beside libpqov. peer_none.c stands in where it is not built. */
#ifndef PQOV_PEER_H
#define PQOV_PEER_H

#include "rounds.h"
#include "subject.h"

/* "liboqs", its version and its backend, or NULL. */
const char *peer_name(void);

/* The peer's call on the subject's own keys and signatures; a job without a function if it has no such
 * algorithm. */
job peer_job(subject *s, operation which);
void peer_job_free(job *finished);

/* Prints the peer's times for other signature schemes. */
void peer_report_others(void);

#endif
