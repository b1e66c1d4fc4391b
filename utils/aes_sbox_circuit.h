/* The AES S-box as Boyar and Peralta's circuit (ePrint 2009/191), over the including file's type slice. */
#ifndef PQOV_AES_SBOX_CIRCUIT_H
#define PQOV_AES_SBOX_CIRCUIT_H

#include "compiler.h"

/* The circuit leaves this constant out. It passes through MixColumns unchanged, so the round keys carry it.
 */
#define SBOX_CONSTANT 0x63

/* s[i] holds bit i of every byte. The numbers of the gates are the paper's. */
INLINE void sub_bytes(slice s[8]) {
    /* A change of basis into a tower of fields. */
    const slice y14 = s[4] ^ s[2], y13 = s[7] ^ s[1], y9 = s[7] ^ s[4], y8 = s[7] ^ s[2], t0 = s[6] ^ s[5];
    const slice y1 = t0 ^ s[0], y4 = y1 ^ s[4], y12 = y13 ^ y14, y2 = y1 ^ s[7], y5 = y1 ^ s[1];
    const slice y3 = y5 ^ y8, t1 = s[3] ^ y12, y15 = t1 ^ s[2], y20 = t1 ^ s[6], y6 = y15 ^ s[0];
    const slice y10 = y15 ^ t0, y11 = y20 ^ y9, y7 = s[0] ^ y11, y17 = y10 ^ y11, y19 = y10 ^ y8;
    const slice y16 = t0 ^ y11, y21 = y13 ^ y16, y18 = s[7] ^ y16;

    /* The norm in GF(16). */
    const slice t2 = y12 & y15, t4 = (y3 & y6) ^ t2, t6 = (y4 & s[0]) ^ t2;
    const slice t7 = y13 & y16, t9 = (y5 & y1) ^ t7, t11 = (y2 & y7) ^ t7;
    const slice t12 = y9 & y11, t14 = (y14 & y17) ^ t12, t16 = (y8 & y10) ^ t12;
    const slice t21 = t4 ^ t14 ^ y20, t22 = t6 ^ t16 ^ y19, t23 = t9 ^ t14 ^ y21, t24 = t11 ^ t16 ^ y18;

    /* Its inverse. */
    const slice t25 = t21 ^ t22, t26 = t21 & t23, t27 = t24 ^ t26, t29 = (t25 & t27) ^ t22;
    const slice t33 = ((t22 ^ t26) & (t23 ^ t24)) ^ t24, t36 = t24 & (t27 ^ t33), t37 = t36 ^ t23 ^ t33;
    const slice t40 = t25 ^ (t29 & (t27 ^ t36));

    /* The products that give the inverse in GF(256). */
    const slice t41 = t40 ^ t37, t42 = t29 ^ t33, t43 = t29 ^ t40, t44 = t33 ^ t37, t45 = t42 ^ t41;
    const slice z0 = t44 & y15, z1 = t37 & y6, z2 = t33 & s[0], z3 = t43 & y16, z4 = t40 & y1, z5 = t29 & y7;
    const slice z6 = t42 & y11, z7 = t45 & y17, z8 = t41 & y10, z9 = t44 & y12, z10 = t37 & y3;
    const slice z11 = t33 & y4, z12 = t43 & y13, z13 = t40 & y5, z14 = t29 & y2, z15 = t42 & y9;
    const slice z16 = t45 & y14, z17 = t41 & y8;

    /* The change of basis back, merged with the affine map. */
    const slice t46 = z15 ^ z16, t48 = z5 ^ z13, t49 = z9 ^ z10, t50 = z2 ^ z12, t53 = z0 ^ z3;
    const slice t54 = z6 ^ z7, t55 = z16 ^ z17, t57 = t50 ^ t53, t58 = z4 ^ t46, t59 = z3 ^ t54;
    const slice t61 = z14 ^ t57, t62 = z7 ^ z8 ^ t58, t63 = t49 ^ t58, t64 = z4 ^ t59, t65 = t61 ^ t62;
    const slice t66 = z1 ^ t63;
    s[7] = t59 ^ t63;
    s[4] = t53 ^ t66;
    s[6] = t64 ^ s[4];
    s[5] = t55 ^ t64 ^ t65;
    s[3] = z2 ^ z5 ^ t66;
    s[2] = z10 ^ z11 ^ t65;
    s[1] = z12 ^ t48 ^ t62;
    s[0] = t48 ^ t46 ^ t57;
}

#endif
