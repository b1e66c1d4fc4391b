/* Rainbow's three sets of round 3, chosen by RAINBOW_I, RAINBOW_III or RAINBOW_V, and the layout of a secret
 * key.
 *
 * There are v vinegar variables, and o1 and o2 oil variables in the two layers. An entry holds one
 * coefficient of each equation. Matrices of entries are stored row by row, and those of single elements
 * column by column. */
#ifndef RAINBOW_PARAMS_H
#define RAINBOW_PARAMS_H

#include "compiler.h"
#include "namespace.h"

#include <stddef.h>
#include <stdint.h>

#if defined(RAINBOW_I)
#define RAINBOW_SET(each) each(I, 16, 36, 32, 32, 256)
#elif defined(RAINBOW_III)
#define RAINBOW_SET(each) each(III, 256, 68, 32, 48, 384)
#elif defined(RAINBOW_V)
#define RAINBOW_SET(each) each(V, 256, 96, 36, 64, 512)
#else
#error "Define RAINBOW_I, RAINBOW_III or RAINBOW_V."
#endif

#define RAINBOW_PREFIX_OF(name, q, v, o1, o2, sha) pqov_rainbow_##name
#define RAINBOW_Q_OF(name, q, v, o1, o2, sha) q
#define RAINBOW_TITLE_OF(name, q, v, o1, o2, sha) "RAINBOW(" #q "," #v "," #o1 "," #o2 ") - classic"
#define RAINBOW_HASH_OF(name, q, v, o1, o2, sha) "SHA" #sha
#define RAINBOW_NUMBERS_OF(name, q, v, o1, o2, sha) V = (v), O1 = (o1), O2 = (o2), HASH_BYTES = (sha) / 8

#define RAINBOW_SYMBOL(name) PQOV_JOIN(RAINBOW_SET(RAINBOW_PREFIX_OF), _##name)
#define GF_Q RAINBOW_SET(RAINBOW_Q_OF)

#define BYTES(elements) ((size_t)(elements) / (GF_Q == 16 ? 2 : 1))
#define TRIANGLE(side) ((size_t)(side) * ((side) + 1) / 2)

enum { RAINBOW_SET(RAINBOW_NUMBERS_OF), M = O1 + O2, N = V + M, SEED_BYTES = 32, SALT_BYTES = 16 };

/* The central map takes a, b and c, of v, o1 and o2 elements. F is its first layer, and G its second. */
typedef struct {
    uint8_t seed[SEED_BYTES];
    uint8_t S1[O2 * BYTES(O1)], T1[O1 * BYTES(V)], T4[O2 * BYTES(V)], T3[O2 * BYTES(O1)];
    uint8_t Faa[TRIANGLE(V) * BYTES(O1)], Fab[BYTES(O1) * V * O1];
    uint8_t Gaa[TRIANGLE(V) * BYTES(O2)], Gab[BYTES(O2) * V * O1], Gac[BYTES(O2) * V * O2];
    uint8_t Gbb[TRIANGLE(O1) * BYTES(O2)], Gbc[BYTES(O2) * O1 * O2];
} rainbow_secret_key;

#endif
