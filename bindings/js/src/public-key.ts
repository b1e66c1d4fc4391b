import { type Algorithm, algorithmOf, checkLength } from "./algorithms.js";
import { type Bytes, type Message, messageBytes, viewOf } from "./bytes.js";
import { readDER, type ReadOptions, writeDER } from "./der.js";
import { badKey, PqovError } from "./errors.js";
import type { Pointer } from "./exports.js";
import { type JWK, readJWK, thumbprintOf, writeJWK } from "./jwk.js";
import { c, check, copyOut, heap, made, verdictOf, withBlocks } from "./library.js";
import {
  checkArray,
  inBatches,
  PIECE_BYTES,
  pieceRoom,
  type Pieces,
  placeBatch,
  signatureRoom,
  withPieces,
  withStream,
} from "./messages.js";
import { readPEM, writePEM } from "./pem.js";
import { Prepared } from "./prepared.js";

const VERIFIER_COMPRESS = 1;
const FINGERPRINT_BYTES = 32;

function freeVerifier(verifier: Pointer): void {
  c.pqov_verifier_free(verifier);
}

export class PublicKey {
  readonly algorithm: Algorithm;
  readonly #pk: Uint8Array;
  readonly #kid: string | undefined;
  readonly #prepared = new Prepared(freeVerifier);
  #flags = 0;
  #thumbprint: Promise<string> | undefined;

  private constructor(algorithm: Algorithm, pk: Uint8Array, kid?: string) {
    checkLength(pk, algorithm.publicKeyBytes, "public key", algorithm);
    this.algorithm = algorithm;
    this.#pk = pk;
    this.#kid = kid;
  }

  /** @internal Takes the bytes over. */
  static of(algorithm: Algorithm, pk: Uint8Array, kid?: string): PublicKey {
    return new PublicKey(algorithm, pk, kid);
  }

  /** From the specification's bytes, which do not name the algorithm. */
  static fromBytes(bytes: Bytes, algorithm: string | Algorithm): PublicKey {
    return new PublicKey(algorithmOf(algorithm), new Uint8Array(viewOf(bytes, "a key")));
  }

  /** From a SubjectPublicKeyInfo. */
  static fromDER(der: Bytes, options: ReadOptions = {}): PublicKey {
    const { algorithm, pk } = readDER(viewOf(der, "DER"), false, options);
    return new PublicKey(algorithm, pk);
  }

  static fromPEM(pem: string | Bytes, options: ReadOptions = {}): PublicKey {
    return PublicKey.fromDER(readPEM("PUBLIC KEY", pem), options);
  }

  /** From a public JWK, or its JSON. */
  static fromJWK(given: object | string): PublicKey {
    const { jwk, algorithm, pk, kid } = readJWK(given, "verify");
    if (jwk.priv !== undefined)
      throw badKey(`this JWK is private: it has "priv", which must not be published`);
    return new PublicKey(algorithm, pk, kid);
  }

  toBytes(): Uint8Array {
    return this.#pk.slice();
  }

  toDER(): Uint8Array {
    return writeDER(this.algorithm, this.#pk);
  }

  toPEM(): string {
    return writePEM("PUBLIC KEY", this.toDER());
  }

  /** It has a `kid` only if the key came from a JWK with one. */
  toJWK(): JWK {
    return writeJWK(this.algorithm, this.#pk, this.#kid);
  }

  /** RFC 7638's thumbprint of the JWK, with SHA-256, in base64url. */
  async thumbprint(): Promise<string> {
    return (this.#thumbprint ??= thumbprintOf(this.toJWK()));
  }

  /** The `kid` of the JWK that the key came from, or else its thumbprint. */
  async keyId(): Promise<string> {
    return this.#kid ?? this.thumbprint();
  }

  /** The hex digits that `pqov info` shows. */
  fingerprint(): string {
    return withBlocks((blocks) => {
      const out = blocks.room(FINGERPRINT_BYTES);
      const pk = blocks.bytes(this.#pk);
      check(c.pqov_fingerprint(this.algorithm.pointer, out, FINGERPRINT_BYTES, pk, this.#pk.length));
      return Array.from(copyOut(out, FINGERPRINT_BYTES), (byte) => byte.toString(16).padStart(2, "0")).join(
        "",
      );
    });
  }

  /**
   * Expands the key now, which its first use would otherwise do.
   *
   * With `compress`, which is for UOV, only a secret random digest of the expanded key is kept. That is smaller
   * and faster, but whoever can read this program's memory can forge signatures for this object.
   */
  prepare({ compress = this.#flags !== 0 }: { compress?: boolean } = {}): this {
    if (compress && this.algorithm.scheme !== "uov") {
      throw new PqovError("ERR_PQOV_ALGORITHM", `${this.algorithm.name} has no compressed verifiers`);
    }
    const flags = compress ? VERIFIER_COMPRESS : 0;
    if (flags !== this.#flags) this.#prepared.release();
    this.#flags = flags;
    this.#verifier();
    return this;
  }

  #verifier(): Pointer {
    return this.#prepared.use() || this.#prepared.keep(this.#newVerifier(), this);
  }

  #newVerifier(): Pointer {
    const pk = this.#pk;
    return made((out, blocks) =>
      c.pqov_verifier_new(out, this.algorithm.pointer, blocks.bytes(pk), pk.length, this.#flags),
    );
  }

  #verifyFinal(signature: Uint8Array, stream: Pointer): boolean {
    if (signature.length !== this.algorithm.signatureBytes) return false;
    const verifier = this.#verifier();
    heap().set(signature, signatureRoom);
    return verdictOf(c.pqov_verifier_verify_final(verifier, signatureRoom, signature.length, stream));
  }

  /** Whether the signature is valid. One of the wrong length is not. */
  verify(signature: Bytes, message: Message): boolean {
    const sig = viewOf(signature, "a signature");
    const bytes = messageBytes(message);
    if (sig.length !== this.algorithm.signatureBytes) return false;
    if (bytes.length > PIECE_BYTES) return withStream(bytes, (stream) => this.#verifyFinal(sig, stream));
    const verifier = this.#verifier();
    heap().set(sig, signatureRoom);
    heap().set(bytes, pieceRoom);
    return verdictOf(c.pqov_verifier_verify(verifier, signatureRoom, sig.length, pieceRoom, bytes.length));
  }

  /** Whether each signature is valid for the message with the same index. */
  verifyMany(signatures: readonly Bytes[], messages: readonly Message[]): boolean[] {
    checkArray(signatures, "the signatures");
    checkArray(messages, "the messages");
    if (signatures.length !== messages.length) {
      throw new RangeError(`there are ${signatures.length} signatures for ${messages.length} messages`);
    }
    const len = this.algorithm.signatureBytes;
    return inBatches(
      Array.from(messages, (message, i) => ({
        message: messageBytes(message),
        signature: viewOf(signatures[i] as Bytes, "a signature"),
      })),
      ({ signature }) => signature.length !== len,
      ({ signature, message }) => this.verify(signature, message),
      (batch) => {
        const verifier = this.#verifier();
        const count = batch.length;
        return withBlocks((blocks) => {
          const [valid, sigs] = [blocks.room(count), blocks.room(count * len)];
          for (const [i, { signature }] of batch.entries()) heap().set(signature, sigs + i * len);
          const [msgs, lens] = placeBatch(blocks, batch);
          verdictOf(c.pqov_verifier_verify_many(verifier, valid, sigs, count * len, msgs, lens, count));
          return Array.from(copyOut(valid, count), (verdict) => verdict === 1);
        });
      },
    );
  }

  /** Verifies a message that comes in pieces, such as a stream. Await the result: a promise counts as true. */
  async verifyStream(signature: Bytes, pieces: Pieces): Promise<boolean> {
    const sig = new Uint8Array(viewOf(signature, "a signature"));
    return withPieces(pieces, (stream) => this.#verifyFinal(sig, stream));
  }
}
