/* The one list of parameter sets. The compiler, make and the scripts all read it, the latter line by line. */
#ifndef UOV_SETS_H
#define UOV_SETS_H

/* A set's PARAM and its first and last NIST round are what make knows it by. The attack is the cost in bits
 * of the best known one, or 0 if the set meets its level. */
/* clang-format off */
#define UOV_SETS(UOV_SET)                                                                      \
    /*      name      q    n    m   PARAM  rounds  level  attack  other names */               \
    UOV_SET("Is",     16,  160, 64, 1,     2, 3,   1,     0,      "uov-Is-r2 uov-Is-r3 OV-Is") \
    UOV_SET("Ip-r2",  256, 112, 44, 3,     2, 2,   1,     128,    "")                          \
    UOV_SET("III-r2", 256, 184, 72, 4,     2, 2,   3,     182,    "")                          \
    UOV_SET("V-r2",   256, 244, 96, 5,     2, 2,   5,     223,    "")                          \
    UOV_SET("Ip-r3",  256, 119, 45, 3,     3, 3,   1,     0,      "")                          \
    UOV_SET("III-r3", 256, 193, 72, 4,     3, 3,   3,     0,      "")                          \
    UOV_SET("V-r3",   256, 259, 96, 5,     3, 3,   5,     0,      "")                          \
    /* end of the sets */
/* clang-format on */

#endif
