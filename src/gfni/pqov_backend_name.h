/* By itself, so that api.h can see the name and nothing else of the backend. */
#define PQOV_BACKEND_ID gfni
