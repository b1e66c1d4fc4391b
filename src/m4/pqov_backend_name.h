/* The backend's name by itself, so that api.h can see that and nothing else of it. */
#define PQOV_BACKEND_NAME "m4"
#define PQOV_BACKEND_ID m4
