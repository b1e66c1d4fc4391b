"""Every proof. Between them they prove each contract that any of them relies on."""

import itertools

from proofs.frama import HERE, Proof, Target

from helpers.harness import ALL_BACKENDS, DIMENSIONS, SNOVA_OF_EACH_RANK, VARIANTS

SYSTEM = HERE / "model/system.c"
AROUND = (HERE / "harnesses/aes_routine.c", "utils/aes_ctr.c", SYSTEM)

SHAKE = "shake256_init shake256_copy shake256_absorb shake256_finish shake256_release"
AES = "routine_init routine_blocks"
WORDS = "words_add words_add_scaled"
SYSTEMS = "uov_system_from_key uov_system_from_seed uov_solve uov_apply_oil"
KERNELS = f"uov_evaluate_var {SYSTEMS} uov_derive_public uov_derive_secret"
PREPARED = (
    "uov_system_from_prepared uov_evaluate_prepared_var uov_evaluate_compressed_var uov_invert "
    "uov_evaluate_check uov_shrink_entries uov_derive_check"
)
CORE = "uov_verify uov_sign uov_keypair uov_expand_public"
M4_STEPS = "load_word add_word set_multiples scale_word add_term elements_of"
WORD_STEPS = "spread_multiples scale_word load_word add_word"
SNOVA_CORE = "snova_verify snova_sign snova_keypair"
BATCH = "prepare_somehow sign_so_many make_so_many sign_singly prepare_in verify_and_free"


def harness(name, *more):
    return (HERE / f"harnesses/{name}.c", *more)


def words(q):
    target, files = Target(f"gf{q}", f"-DGF_Q={q}"), harness("words")
    steps = "spread_multiples scale_word load_word add_word"
    yield Proof("word_steps", target, files, steps, unrolled="multiples_of_word")
    yield Proof("word_loops", target, files, WORDS, steps, wp=True)


def m4_words(name, option):
    target, files = Target(f"uov-{name} m4", f"{option} -DPQOV_NO_HEAP -Isrc/m4"), harness("m4_words")
    yield Proof("word_steps", target, files, M4_STEPS)
    yield Proof("word_loops", target, files, "gf_add_scaled", M4_STEPS, wp=True)


def shake():
    target, files = Target("shake256"), harness("shake", "utils/keccak.c", SYSTEM)
    steps = "add_byte add_bytes add_block keccak_permute copy_out"
    yield Proof("shake_steps", target, files, steps, unrolled="prove_shake_steps copy_out keccak_round")
    yield Proof(
        "shake_states", target, files, "shake256_init shake256_copy shake256_finish_equal shake256_release"
    )
    yield Proof(
        "shake_loops",
        target,
        files[:1],
        "shake256_absorb shake256_finish",
        f"{steps} shake256_release",
        inlined="add_padding",
        wp=True,
    )


def aes():
    files = harness("aes")
    target = Target("aes-bitsliced", "-DPQOV_AES_BITSLICED")
    yield Proof(
        "aes_steps",
        target,
        files,
        "routine_init encrypt_group",
        unrolled="aes_expand_key aes_sub_word store_group mix_columns exchange",
    )
    yield Proof("aes_loops", target, files, "routine_blocks", "encrypt_group memcpy_of_bytes", wp=True)
    target = Target("aes-tables", "-DPQOV_AES_TABLES")
    yield Proof(
        "aes_steps",
        target,
        files,
        "routine_init share_rounds encrypt_block",
        unrolled="aes_expand_key share_rounds encrypt_block",
    )
    yield Proof(
        "aes_loops", target, files, "routine_blocks encrypt_run", "share_rounds encrypt_block", wp=True
    )


def checksum():
    target, files = Target("checksum"), harness("checksum")
    yield Proof("block", target, files, "checksum_of_block", unrolled="prove_block")
    yield Proof("blocks", target, files, "checksum_add", "checksum_of_block", wp=True)


def uov_core(target, files):
    yield Proof("triangles", target, files, "uov_triangle_at", unrolled="in_triangle")
    yield Proof(
        "core",
        target,
        files,
        CORE,
        f"{AES} {SHAKE} {KERNELS}",
        split="uov_sign sign_with_key sign_with_seed find_signature uov_keypair derive_keys",
    )


def uov_ref(name, option):
    target, files = Target(f"uov-{name} ref", f"{option} -DPQOV_AES_BITSLICED"), harness("uov_ref", *AROUND)
    steps = f"{AES} {WORDS} add_to_p3 uov_triangle_at"
    yield Proof("evaluation", target, files, "uov_evaluate_var", f"{AES} {WORDS}", "uov_evaluate_var")
    yield Proof(
        "systems",
        target,
        files,
        SYSTEMS,
        f"{AES} {WORDS}",
        "uov_system_from_key uov_system_from_seed gf_product",
    )
    yield Proof("folding", target, files, "add_to_p3", f"{WORDS} uov_triangle_at")
    yield Proof("public_derivation", target, files, "uov_derive_public", steps, "uov_derive_public")
    yield Proof("secret_derivation", target, files, "uov_derive_secret", steps)
    yield Proof(
        "prepared_kernels",
        target,
        files,
        PREPARED,
        WORDS,
        "prove_prepared_kernels sum_rows uov_derive_check gf_product uov_invert",
    )
    below = f"{AES} {SHAKE} {WORDS} {CORE} {PREPARED} uov_solve uov_apply_oil"
    yield Proof(
        "wire_keys",
        target,
        files,
        "uov_op_keypair uov_op_check_secret uov_op_convert_secret "
        "uov_op_convert_public uov_op_sign uov_op_verify",
        below,
        "prove_wire_keys keys_in",
        paths=8,
    )
    yield Proof(
        "verifiers",
        target,
        files,
        "uov_op_prepare_verifier uov_op_verify_prepared",
        below,
        "prove_verifiers prepare_matrix tabulate",
        "uov_op_verify_prepared uov_op_prepare_verifier status_of",
    )
    yield Proof(
        "attempts", target, files, "attempt_from fill_one", below, split="attempt_from uov_make_attempts"
    )
    yield Proof(
        "signers",
        target,
        files,
        "uov_op_prepare_signer uov_op_sign_prepared uov_op_sign_batch "
        "uov_op_make_tokens uov_op_check_token uov_op_sign_with_token",
        f"{below} attempt_from fill_one",
        f"{BATCH} prepare_matrix shrink_rows uov_op_sign_batch uov_op_prepare_signer prepare_from_derived",
        "uov_keypair uov_op_keypair uov_op_prepare_verifier fill_signer shrink_rows uov_op_sign_prepared "
        "sign_one attempt_from retry_draft complete_draft uov_op_sign_with_token status_of",
        turns=32,
    )
    yield from uov_core(target, files)


def uov_m4(name, option):
    flags = f"{option} -DPQOV_AES_TABLES -DPQOV_NO_HEAP -Isrc/m4"
    target, files = Target(f"uov-{name} m4", flags), harness("uov_m4", *AROUND)
    steps = "set_tables add_group move_sums add_to_p3"
    yield Proof("runs", target, harness("incremental"), "add_run_var", unrolled="prove_runs")
    yield Proof(
        "evaluation", target, files, "uov_evaluate_var", f"{AES} add_run_var", "evaluation_finish_var"
    )
    yield Proof(
        "systems",
        target,
        files,
        SYSTEMS,
        f"{AES} {M4_STEPS} gf_add_scaled",
        "uov_system_from_key uov_system_from_seed gf_set_terms gf_product",
    )
    yield Proof("derivation_steps", target, files, steps, "uov_triangle_at", "set_tables")
    yield Proof(
        "public_derivation",
        target,
        files,
        "uov_derive_public",
        f"{AES} {steps} uov_triangle_at",
        "uov_derive_public",
    )
    yield Proof(
        "secret_derivation",
        target,
        files,
        "uov_derive_secret",
        f"{steps} uov_triangle_at",
        "uov_derive_secret",
    )
    yield from uov_core(target, files)


def incremental(name, option, variant):
    target = Target(
        f"uov-{name}-{variant} m4",
        f"{option} -D_OV_{variant.upper()} -DPQOV_AES_TABLES -DPQOV_NO_HEAP -Isrc/m4",
    )
    files = harness("incremental", "src/uov/m4/m4_words.c", *AROUND)
    yield Proof(
        "first_and_last",
        target,
        files,
        "crypto_sign_verify_init crypto_sign_verify_final add_key_stream",
        f"{AES} {SHAKE} add_run_var",
        "evaluation_finish_var",
        "start finish crypto_sign_verify_init open_witness conclude opinion_of stays_open",
    )
    yield Proof(
        "pieces",
        target,
        files[:1],
        "take_message take_key core_take_key hash_and_take_all take_all take evaluation_add_var uov_read",
        "add_run_var add_key_stream shake256_absorb aes_ctr_blocks memcpy_of_bytes",
        inlined="stays_open evaluation_rest_of_row uov_row_place",
        wp=True,
        # WP does not know that a struct passed by value is initialised. uov_read reads nothing else.
        options="-rte-initialized=-uov_read",
    )


def nist(target, scheme, core, options=""):
    yield Proof(
        "nist",
        target,
        harness(f"{scheme}_nist"),
        "crypto_sign_verify crypto_sign_open crypto_sign_signature crypto_sign crypto_sign_keypair "
        "is_signed hash_message deliver",
        f"{core} shake256_init shake256_absorb shake256_release shake256_finish_equal randombytes cpu_has "
        "memcpy_of_bytes memmove_of_bytes memset_of_bytes",
        inlined="draw is_valid_message can_run are_apart can_take_keys front_keypair front_sign front_verify",
        wp=True,
        options=options,
    )


def snova(name, backend):
    small = backend == "m4"
    flags = "-DPQOV_AES_TABLES -DPQOV_NO_HEAP" if small else "-DPQOV_AES_BITSLICED"
    target = Target(
        f"snova-{name} {backend}", f"-DSNOVA_SET_{name.replace('-', '_')} {flags} -Isrc/{backend}"
    )
    kernels = harness("snova_kernels", *AROUND)
    yield Proof(
        "strips", target, kernels, "set_masks add_pair", WORD_STEPS, "prove_strips set_masks add_pair"
    )
    yield Proof(
        "stream",
        target,
        kernels,
        "stream_one_by_one",
        "keccak_permute",
        "prove_stream stream_one_by_one squeeze_block",
    )
    solver = "snova_solve" if small else "snova_solve snova_invert"
    yield Proof("solver", target, kernels, solver, WORDS, "gf_product")
    files = harness("snova_small" if small else "snova_ref", *kernels)
    below = f"{AES} {SHAKE} {WORDS} {WORD_STEPS} set_masks add_pair stream_one_by_one {solver}"
    steps = "make_ring place_matrix_var draw_oil write_signature"
    placing = "place_terms_var limited any_constants multiples_of_word"
    yield Proof("steps", target, files, steps, below, "place_matrix_var read_coefficients")
    yield Proof("terms", target, files, "sum_terms make_terms", below, placing)
    yield Proof(
        "systems",
        target,
        files,
        "make_system compare_with_target",
        f"{below} {steps} sum_terms make_terms",
        placing,
    )
    below += f" {steps} make_system compare_with_target"
    constants = "hold_constants make_constants read_constants" + ("" if small else " kept_constants")
    yield Proof(
        "verification",
        target,
        files,
        "snova_verify",
        below,
        f"{placing} make_constants",
        f"{constants} snova_verify verify_with_constants",
    )
    yield Proof(
        "signing", target, files, "snova_sign", below, f"{placing} make_constants", f"{constants} snova_sign"
    )
    yield Proof("derivation", target, files, "derive_keys", below)
    below += " derive_keys"
    yield Proof("key_generation", target, files, "snova_keypair", below, paths=32)
    if small:
        return
    yield from nist(target, "snova", SNOVA_CORE, "-wp-alias-vars=pqov_internal_snova_ref_kernels")
    steps = "evaluate_matrix multiply_prepared"
    yield Proof("prepared_steps", target, files, steps, below, "evaluate_matrix evaluate_X")
    below += f" {steps} {SNOVA_CORE}"
    yield Proof(
        "wire_keys",
        target,
        files,
        "snova_op_keypair snova_op_check_secret snova_op_convert_secret "
        "snova_op_convert_public snova_op_sign snova_op_verify",
        below,
        "prove_wire_keys keys_in",
        paths=8,
    )
    preparing = f"{placing} make_constants fill_verifier evaluate_X"
    constants += " prepare_constants snova_op_prepare_verifier"
    yield Proof(
        "verifiers",
        target,
        files,
        "snova_op_prepare_verifier snova_op_verify_prepared",
        below,
        f"prove_verifiers {preparing}",
        constants,
    )
    yield Proof(
        "signers",
        target,
        files,
        "snova_op_prepare_signer snova_op_sign_prepared snova_op_sign_batch "
        "snova_op_make_tokens snova_op_check_token snova_op_sign_with_token",
        below,
        f"{BATCH} {preparing} fill_signer snova_op_sign_batch hash_drafts "
        "snova_op_prepare_signer prepare_constants status_of "
        "prove_signers",
        f"{constants} snova_op_sign_prepared complete_draft snova_op_sign_with_token",
    )


def library():
    sources = "algorithms batches keys signatures signer stream tokens verifier"
    files = harness(
        "library",
        *[f"src/lib/{name}.c" for name in sources.split()],
        "src/instances/catalogue.c",
        "src/common/backends.c",
        SYSTEM,
    )
    flags = "-Iinclude -Isrc/lib -includecontracts/message.h -includecontracts/checksum.h"
    target = Target("libpqov", flags)
    yield Proof(
        "names",
        target,
        files,
        "pqov_alg_by_name pqov_alg_of_scheme pqov_alg_at",
        unrolled="prove_names pqov_alg_by_name pqov_alg_of_scheme is_called after",
        split="names_variant",
    )
    yield Proof("dispatch", target, files, "backend_place", paths=4096)
    flags += "".join(f" -DPQOV_WITHOUT_{backend}" for backend in ALL_BACKENDS if backend != "ref")
    # The sets take turns with the variants.
    for name in [
        *[f"uov-{name}-{variant}" for name, variant in zip(DIMENSIONS, itertools.cycle(VARIANTS))],
        *[
            f"snova-{name}-{kind}"
            for name, kind in zip(SNOVA_OF_EACH_RANK, itertools.cycle(["aes", "shake"]))
        ],
    ]:
        target = Target(f"libpqov {name}", f"{flags} -DALGORITHM_NAME={name}")
        yield Proof(
            "arguments",
            target,
            files,
            "pqov_keypair pqov_sign pqov_verify pqov_signer_sign pqov_verifier_verify",
            f"{SHAKE} checksum_add",
            paths=4096,
        )
        yield Proof(
            "batches",
            target,
            files,
            "pqov_signer_sign_many pqov_signer_precompute",
            f"{SHAKE} checksum_add",
            paths=4096,
        )


def all_proofs():
    yield from [*words(16), *words(256), *shake(), *aes(), *checksum(), *library()]
    for name, dimensions in DIMENSIONS.items():
        option = "-D_OV" + dimensions.replace(",", "_")
        yield from [*uov_ref(name, option), *m4_words(name, option), *uov_m4(name, option)]
        # A compact key takes every path that an expanded one does.
        for variant in ["pkc", "classic"] if name in ("Is", "Ip-r3") else ["pkc"]:
            yield from incremental(name, option, variant)
        yield from nist(Target(f"uov-{name} ref", f"{option} -D_OV_PKC -DPQOV_AES_BITSLICED"), "uov", CORE)
    for name in SNOVA_OF_EACH_RANK:
        yield from [*snova(name, "ref"), *snova(name, "m4")]


PROOFS = list(all_proofs())
