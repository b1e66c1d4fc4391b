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

/* Fills a subject with keys and signatures of another scheme, such as "ML-DSA-44", and gives the peer's calls
 * on it. Only the real peer has this. */
void peer_other_scheme(job jobs[OPERATIONS], subject *s, const char *name);

#endif
