/* No peer: what `make bench` links in place of liboqs. */
#include "peer.h"

const char *peer_name(void) {
    return NULL;
}

job peer_job(subject *s, operation which) {
    (void)s;
    (void)which;
    return (job){0};
}

void peer_job_free(job *finished) {
    (void)finished;
}
