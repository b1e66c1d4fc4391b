/* Rainbow's signing and verification.
 *
 * Signing has an offline phase, which picks the vinegar a and prepares both layers for it, and an online
 * phase, which solves the first layer for b and then the second for c. An ordinary signature is the two in a
 * row, on a generator that is seeded from the key and the message. */
#include "blocks.h"
#include "rainbow.h"
#include "rows.h"
#include "workspace.h"

#define MOST_DRAWS 127

/* What the offline phase leaves. It is secret, and serves one signature. */
typedef struct {
    uint8_t a[BYTES(V)], f[BYTES(O1)], g[BYTES(O2)];
    uint8_t Mb[O1 * BYTES(O2)], Mc[O2 * BYTES(O2)];
    factored L1;
    unsigned draws;
} precomputed;

typedef struct {
    scalar scalars[V];
    _Alignas(CACHE_LINE) uint8_t room[V * BYTES(O2) + SLACK];
    uint8_t t[2 * HASH_BYTES];
    column right, b, c;
    factored L2;
    uint8_t signature[CRYPTO_BYTES];
} sign_work;

_Static_assert(V >= O2 && O2 >= O1, "so that the workspace has room for either layer");

static NO_INLINE int sign_offline(precomputed *out, const rainbow_secret_key *sk, generator *g,
                                  unsigned depth, sign_work *work) {
    out->draws = 0;
    do {
        if (++out->draws > MOST_DRAWS || !draw_from(g, out->a, sizeof out->a)) {
            return 0;
        }
        prepare_scalars(work->scalars, out->a, V);
        memset(work->room, 0, O1 * BYTES(O1));
        add_rows(work->room, sk->Fab, work->scalars, V, O1 * BYTES(O1), 0);
        convert(work->room, O1 * BYTES(O1), FROM_RAINBOW);
    } while (!factor_or_invert(out->L1, work->room, BYTES(O1), O1, depth));

    memset((uint8_t *)out + offsetof(precomputed, f), 0,
           offsetof(precomputed, L1) - offsetof(precomputed, f));
    add_form(out->f, sk->Faa, work->scalars, V, BYTES(O1), work->room);
    add_form(out->g, sk->Gaa, work->scalars, V, BYTES(O2), work->room);
    add_rows(out->Mb, sk->Gab, work->scalars, V, sizeof out->Mb, 0);
    add_rows(out->Mc, sk->Gac, work->scalars, V, sizeof out->Mc, 0);
    return 1;
}

/* L1 b = t1 + S1 t2 + f. Leaves the scalars of b. */
static void solve_first_layer(const precomputed *ready, const rainbow_secret_key *sk, sign_work *work) {
    memcpy(work->right, work->t, BYTES(O1));
    add_bytes(work->right, ready->f, BYTES(O1));
    prepare_scalars(work->scalars, work->t + BYTES(O1), O2);
    add_vectors(work->right, sk->S1, work->scalars, O2, BYTES(O1));
    convert(work->right, BYTES(O1), FROM_RAINBOW);
    apply_factors(work->b, ready->L1, 0, work->right, O1);
    convert(work->b, BYTES(O1), TO_RAINBOW);
    prepare_scalars(work->scalars, work->b, O1);
}

/* (Mc + b^T Gbc) c = t2 + g + Mb b + b^T Gbb b. Returns whether there is one such c. */
static int solve_second_layer(const precomputed *ready, const rainbow_secret_key *sk, unsigned depth,
                              sign_work *work) {
    memcpy(work->right, work->t + BYTES(O1), BYTES(O2));
    add_bytes(work->right, ready->g, BYTES(O2));
    add_vectors(work->right, ready->Mb, work->scalars, O1, BYTES(O2));
    add_form(work->right, sk->Gbb, work->scalars, O1, BYTES(O2), work->room);
    convert(work->right, BYTES(O2), FROM_RAINBOW);
    memcpy(work->room, ready->Mc, sizeof ready->Mc);
    add_rows(work->room, sk->Gbc, work->scalars, O1, sizeof ready->Mc, 0);
    convert(work->room, sizeof ready->Mc, FROM_RAINBOW);
    const int solved = solve(work->c, work->room, BYTES(O2), work->right, O2, depth, work->L2);
    convert(work->c, BYTES(O2), TO_RAINBOW);
    return solved;
}

/* The signature is (a + T1 b + T4 c) || (b + T3 c) || c || salt. */
static NO_INLINE int sign_online(uint8_t *signature, const uint8_t *digest, const precomputed *ready,
                                 const rainbow_secret_key *sk, generator *g, unsigned depth,
                                 sign_work *work) {
    uint8_t *s = work->signature;
    unsigned draws = ready->draws;
    do {
        if (++draws > MOST_DRAWS || !draw_from(g, s + BYTES(N), SALT_BYTES) ||
            !hash_target(work->t, digest, s + BYTES(N))) {
            return 0;
        }
        solve_first_layer(ready, sk, work);
    } while (!solve_second_layer(ready, sk, depth, work));

    memcpy(s, ready->a, BYTES(V));
    memcpy(s + BYTES(V), work->b, BYTES(O1));
    memcpy(s + BYTES(V + O1), work->c, BYTES(O2));
    add_vectors(s, sk->T1, work->scalars, O1, BYTES(V));
    prepare_scalars(work->scalars, work->c, O2);
    add_vectors(s, sk->T4, work->scalars, O2, BYTES(V));
    add_vectors(s + BYTES(V), sk->T3, work->scalars, O2, BYTES(O1));
    /* Public: the finished signature. */
    ct_declassify(s, CRYPTO_BYTES);
    memcpy(signature, s, CRYPTO_BYTES);
    return 1;
}

typedef struct {
    sign_work sign;
    precomputed ready;
    generator generator;
    uint8_t seed_and_digest[SEED_BYTES + HASH_BYTES], generator_seed[HASH_BYTES];
} whole_work;

static NO_INLINE int sign_whole(uint8_t *signature, const uint8_t *digest, const rainbow_secret_key *sk,
                                unsigned depth, whole_work *work) {
    memcpy(work->seed_and_digest, sk->seed, SEED_BYTES);
    memcpy(work->seed_and_digest + SEED_BYTES, digest, HASH_BYTES);
    if (!has_field() || !hash(work->generator_seed, work->seed_and_digest, sizeof work->seed_and_digest)) {
        return 0;
    }
    const int done = start_generator(&work->generator, work->generator_seed, HASH_BYTES) &&
                     sign_offline(&work->ready, sk, &work->generator, depth, &work->sign) &&
                     sign_online(signature, digest, &work->ready, sk, &work->generator, depth, &work->sign);
    EVP_CIPHER_CTX_free(work->generator.aes);
    return done;
}

int rainbow_sign(uint8_t *signature, const uint8_t *digest, const uint8_t *sk, unsigned depth) {
    WORKSPACE(whole_work, work);
    const int done =
        work != NULL && sign_whole(signature, digest, (const rainbow_secret_key *)sk, depth, work);
    WORKSPACE_END(work, sizeof *work);
    wipe_deep_stack();
    return done;
}

typedef struct {
    scalar s[N];
    _Alignas(CACHE_LINE) uint8_t room[N * BYTES(M) + SLACK];
} verify_work;

int rainbow_verify(const uint8_t *signature, const uint8_t *digest, const uint8_t *pk) {
    static const uint8_t zero[BYTES(M)];
    uint8_t difference[2 * HASH_BYTES];
    WORKSPACE(verify_work, work);
    const int can = work != NULL && has_field() && hash_target(difference, digest, signature + BYTES(N));
    if (can) {
        prepare_scalars(work->s, signature, N);
        add_form(difference, pk, work->s, N, BYTES(M), work->room);
    }
    WORKSPACE_END(work, 0);
    return can && memcmp(difference, zero, sizeof zero) == 0;
}

const unsigned rainbow_needs = ISA_NEEDS;
