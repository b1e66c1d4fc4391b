import { type Algorithm, algorithmOf, checkLength, DEFAULT_ALGORITHM } from "./algorithms.js";
import { areEqual, type Bytes, type Message, messageBytes, toBase64url, viewOf } from "./bytes.js";
import { readDER, type ReadOptions, writeDER } from "./der.js";
import { badKey } from "./errors.js";
import type { Pointer, Status } from "./exports.js";
import { compactVariant, type JWK, memberBytes, readJWK } from "./jwk.js";
import { c, check, copyOut, heap, made, withBlocks } from "./library.js";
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
import { PublicKey } from "./public-key.js";

export interface WriteOptions {
  /** Leaves the public key out, which makes the file a few lines. It is for compact secret keys. */
  seedOnly?: boolean;
}

interface Pair {
  pk: Uint8Array;
  sk: Uint8Array;
}

function freeSigner(signer: Pointer): void {
  c.pqov_signer_free(signer);
}

/** A random pair if there is no seed. */
function newPair(algorithm: Algorithm, seed?: Uint8Array): Pair {
  const { pointer, publicKeyBytes, secretKeyBytes } = algorithm;
  if (seed) checkLength(seed, algorithm.seedBytes, "seed", algorithm);
  return withBlocks((blocks) => {
    const [pk, sk] = [blocks.room(publicKeyBytes), blocks.room(secretKeyBytes)];
    const outputs = [pointer, pk, publicKeyBytes, sk, secretKeyBytes] as const;
    check(
      seed
        ? c.pqov_keypair_from_seed(...outputs, blocks.bytes(seed), seed.length)
        : c.pqov_keypair(...outputs),
    );
    return { pk: copyOut(pk, publicKeyBytes), sk: copyOut(sk, secretKeyBytes) };
  });
}

/** Refuses a damaged key. */
function pairOf(algorithm: Algorithm, sk: Uint8Array): Pair {
  const { pointer, publicKeyBytes } = algorithm;
  checkLength(sk, algorithm.secretKeyBytes, "secret key", algorithm);
  return withBlocks((blocks) => {
    const pk = blocks.room(publicKeyBytes);
    check(c.pqov_public_key_from_secret(pointer, pk, publicKeyBytes, blocks.bytes(sk), sk.length));
    return { pk: copyOut(pk, publicKeyBytes), sk };
  });
}

/** Logging one, or turning it into JSON, shows no secret. */
export class SecretKey {
  readonly algorithm: Algorithm;
  readonly publicKey: PublicKey;
  readonly #sk: Uint8Array;
  readonly #prepared = new Prepared(freeSigner);
  #compact: PublicKey | undefined;

  private constructor(algorithm: Algorithm, { pk, sk }: Pair, kid?: string) {
    this.algorithm = algorithm;
    this.publicKey = PublicKey.of(algorithm, pk, kid);
    this.#sk = sk;
  }

  static generate(algorithm: string | Algorithm = DEFAULT_ALGORITHM): SecretKey {
    const found = algorithmOf(algorithm);
    return new SecretKey(found, newPair(found));
  }

  /** Use a seed for one algorithm only: keys that share a seed fall together. */
  static fromSeed(seed: Bytes, algorithm: string | Algorithm): SecretKey {
    const found = algorithmOf(algorithm);
    return new SecretKey(found, newPair(found, viewOf(seed, "a seed")));
  }

  /** From the specification's bytes, which do not name the algorithm. */
  static fromBytes(bytes: Bytes, algorithm: string | Algorithm): SecretKey {
    const found = algorithmOf(algorithm);
    return new SecretKey(found, pairOf(found, new Uint8Array(viewOf(bytes, "a key"))));
  }

  /** From PKCS#8 that is not encrypted. */
  static fromDER(der: Bytes, options: ReadOptions = {}): SecretKey {
    const { algorithm, pk, sk } = readDER(viewOf(der, "DER"), true, options);
    return new SecretKey(algorithm, pk.length > 0 ? { pk, sk } : pairOf(algorithm, sk));
  }

  static fromPEM(pem: string | Bytes, options: ReadOptions = {}): SecretKey {
    return SecretKey.fromDER(readPEM("PRIVATE KEY", pem), options);
  }

  /** From a private JWK, or its JSON. */
  static fromJWK(given: object | string): SecretKey {
    const { jwk, algorithm, pk, kid } = readJWK(given, "sign");
    const pair = newPair(algorithm, memberBytes(jwk, "priv"));
    if (!areEqual(pk, pair.pk)) throw badKey(`the JWK's "pub" is not the public key of its "priv"`);
    return new SecretKey(algorithm, pair, kid);
  }

  toBytes(): Uint8Array {
    return this.#sk.slice();
  }

  toDER({ seedOnly = false }: WriteOptions = {}): Uint8Array {
    const { name, scheme, seedBytes } = this.algorithm;
    if (seedOnly && scheme === "uov" && this.#sk.length > seedBytes) {
      throw badKey(`a key of ${name} is expanded, and its seed alone would read back as another variant`);
    }
    return writeDER(this.algorithm, seedOnly ? undefined : this.publicKey.toBytes(), this.#sk);
  }

  toPEM(options: WriteOptions = {}): string {
    return writePEM("PRIVATE KEY", this.toDER(options));
  }

  /** The private JWK. `publicKey.toJWK()` gives the one to publish. */
  toJWK(): JWK {
    return { ...this.#compactPublicKey().toJWK(), priv: toBase64url(this.#seed()) };
  }

  /** The `kid` of the JWK that the key came from, or else the thumbprint of its JWK. */
  async keyId(): Promise<string> {
    return this.#compactPublicKey().keyId();
  }

  #seed(): Uint8Array {
    return this.#sk.subarray(0, this.algorithm.seedBytes);
  }

  #compactPublicKey(): PublicKey {
    const compact = compactVariant(this.algorithm);
    if (compact.publicKeyBytes === this.algorithm.publicKeyBytes) return this.publicKey;
    return (this.#compact ??= PublicKey.of(compact, newPair(compact, this.#seed()).pk));
  }

  /** Expands the key now, which its first use would otherwise do. */
  prepare(): this {
    this.#signer();
    return this;
  }

  #signer(): Pointer {
    return this.#prepared.use() || this.#prepared.keep(this.#newSigner(), this);
  }

  #newSigner(): Pointer {
    const sk = this.#sk;
    return made((out, blocks) =>
      c.pqov_signer_new(out, this.algorithm.pointer, blocks.bytes(sk), sk.length, 0),
    );
  }

  /** A signer that has failed may be damaged, so the next call makes another. */
  #check(status: Status): void {
    if (status !== 0) this.#prepared.release();
    check(status);
  }

  #signFinal(stream: Pointer): Uint8Array {
    const len = this.algorithm.signatureBytes;
    this.#check(c.pqov_signer_sign_final(this.#signer(), signatureRoom, len, stream));
    return copyOut(signatureRoom, len);
  }

  /** Signs the whole message, and not a digest of it. */
  sign(message: Message): Uint8Array {
    const bytes = messageBytes(message);
    if (bytes.length > PIECE_BYTES) return withStream(bytes, (stream) => this.#signFinal(stream));
    const signer = this.#signer();
    const len = this.algorithm.signatureBytes;
    heap().set(bytes, pieceRoom);
    this.#check(c.pqov_signer_sign(signer, signatureRoom, len, pieceRoom, bytes.length));
    return copyOut(signatureRoom, len);
  }

  /** A signature for each message. */
  signMany(messages: readonly Message[]): Uint8Array[] {
    checkArray(messages, "the messages");
    const len = this.algorithm.signatureBytes;
    return inBatches(
      Array.from(messages, (message) => ({ message: messageBytes(message) })),
      () => false,
      ({ message }) => this.sign(message),
      (batch) => {
        const signer = this.#signer();
        const count = batch.length;
        return withBlocks((blocks) => {
          const sigs = blocks.room(count * len);
          this.#check(
            c.pqov_signer_sign_many(signer, sigs, count * len, ...placeBatch(blocks, batch), count),
          );
          return batch.map((_, i) => copyOut(sigs + i * len, len));
        });
      },
    );
  }

  /** Signs a message that comes in pieces, such as a stream. */
  async signStream(pieces: Pieces): Promise<Uint8Array> {
    return withPieces(pieces, (stream) => this.#signFinal(stream));
  }
}
