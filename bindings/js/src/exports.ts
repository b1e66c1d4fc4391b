// The functions of the WebAssembly module. pqov.h, der.h and native/host.c have their contracts, and the
// linker takes its list from this file. The module that only verifies lacks secret keys and DER.

export type Pointer = number;
export type Status = number;
type Size = number;

export interface Exports {
  memory: WebAssembly.Memory;

  heap_allocate(len: Size): Pointer;
  heap_free(block: Pointer): void;
  heap_in_use(): Size;

  pqov_strerror(status: Status): Pointer;

  pqov_alg_by_name(name: Pointer): Pointer;
  pqov_alg_of_scheme(scheme: Pointer, index: Size): Pointer;
  pqov_alg_name(alg: Pointer): Pointer;
  pqov_alg_scheme(alg: Pointer): Pointer;
  pqov_alg_variant(alg: Pointer): Pointer;
  pqov_alg_standing(alg: Pointer): Pointer;
  pqov_alg_level(alg: Pointer): number;
  pqov_public_key_bytes(alg: Pointer): Size;
  pqov_secret_key_bytes(alg: Pointer): Size;
  pqov_signature_bytes(alg: Pointer): Size;
  pqov_seed_bytes(alg: Pointer): Size;

  pqov_keypair(alg: Pointer, pk: Pointer, pkLen: Size, sk: Pointer, skLen: Size): Status;
  pqov_keypair_from_seed(
    alg: Pointer,
    pk: Pointer,
    pkLen: Size,
    sk: Pointer,
    skLen: Size,
    seed: Pointer,
    seedLen: Size,
  ): Status;
  pqov_public_key_from_secret(alg: Pointer, pk: Pointer, pkLen: Size, sk: Pointer, skLen: Size): Status;
  pqov_fingerprint(alg: Pointer, out: Pointer, outLen: Size, pk: Pointer, pkLen: Size): Status;

  pqov_stream_init(out: Pointer): Status;
  pqov_stream_update(stream: Pointer, piece: Pointer, len: Size): Status;
  pqov_stream_free(stream: Pointer): void;

  pqov_signer_new(out: Pointer, alg: Pointer, sk: Pointer, skLen: Size, flags: number): Status;
  pqov_signer_sign(signer: Pointer, sig: Pointer, sigLen: Size, msg: Pointer, msgLen: Size): Status;
  pqov_signer_sign_final(signer: Pointer, sig: Pointer, sigLen: Size, stream: Pointer): Status;
  pqov_signer_sign_many(
    signer: Pointer,
    sigs: Pointer,
    sigsLen: Size,
    msgs: Pointer,
    lens: Pointer,
    count: Size,
  ): Status;
  pqov_signer_free(signer: Pointer): void;

  pqov_verifier_new(out: Pointer, alg: Pointer, pk: Pointer, pkLen: Size, flags: number): Status;
  pqov_verifier_verify(verifier: Pointer, sig: Pointer, sigLen: Size, msg: Pointer, msgLen: Size): Status;
  pqov_verifier_verify_final(verifier: Pointer, sig: Pointer, sigLen: Size, stream: Pointer): Status;
  pqov_verifier_verify_many(
    verifier: Pointer,
    valid: Pointer,
    sigs: Pointer,
    sigsLen: Size,
    msgs: Pointer,
    lens: Pointer,
    count: Size,
  ): Status;
  pqov_verifier_free(verifier: Pointer): void;

  pqov_der_read(out: Pointer, secret: number, der: Pointer, len: Size, named: Pointer): Status;
  pqov_der_write(out: Pointer, room: Size, key: Pointer): Size;
}
