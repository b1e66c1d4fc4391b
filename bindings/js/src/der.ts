// SubjectPublicKeyInfo and PKCS#8. The C of der.h decides what they mean.

import { type Algorithm, algorithmAt, algorithmOf } from "./algorithms.js";
import { badKey, PqovError } from "./errors.js";
import { c, copyOut, withBlocks, wordAt } from "./library.js";

export interface ReadOptions {
  /** The algorithm that the key must be of. It also settles a round that the file does not tell. */
  algorithm?: string | Algorithm;
}

/** Far above the largest key, which takes 17 MB as PEM in UTF-16. */
export const MOST_FILE_BYTES = 32 * 2 ** 20;

const NO_MEMORY = 10;
// By pqov_der_status.
const REASONS = [
  "",
  "it is cut short, damaged, encrypted or another kind of key",
  "it is neither of UOV nor of SNOVA",
  "its algorithm has parameters",
  "it lacks the OCTET STRING that its form puts around it",
  "it has the wrong length",
  "it is not what its seed stands for",
  "the public key that is stored with it is not its own",
  "this module lacks its algorithm",
  "it is not of the algorithm that was named",
];

export function checkFileLength(len: number): void {
  if (len > MOST_FILE_BYTES) throw badKey(`no key file is longer than ${MOST_FILE_BYTES} bytes`);
}

function needDER(): void {
  if ("pqov_der_read" in c) return;
  throw badKey("pqov/verify has only raw keys and JWKs: for PEM or DER, import from pqov");
}

/** A secret key's pk is there only if the file has it, and has then been checked. */
export function readDER(der: Uint8Array, secret: boolean, options: ReadOptions) {
  needDER();
  checkFileLength(der.length);
  const named = options.algorithm === undefined ? 0 : algorithmOf(options.algorithm).pointer;
  return withBlocks((blocks) => {
    const key = blocks.words([0, 0, 0, 0, 0]);
    const status = c.pqov_der_read(key, Number(secret), blocks.bytes(der), der.length, named);
    if (status === NO_MEMORY) throw new PqovError("ERR_PQOV_FAILED", "no memory to check the key with");
    if (status !== 0) {
      throw badKey(`cannot read the ${secret ? "secret" : "public"} key: ${REASONS[status] ?? status}`);
    }
    const algorithm = algorithmAt(wordAt(key));
    const [pk, sk] = [wordAt(key + 4), wordAt(key + 8)];
    return {
      algorithm,
      pk: copyOut(pk, pk && algorithm.publicKeyBytes),
      sk: copyOut(sk, sk && algorithm.secretKeyBytes),
    };
  });
}

/** In the algorithm's default form. */
export function writeDER(algorithm: Algorithm, pk?: Uint8Array, sk?: Uint8Array): Uint8Array<ArrayBuffer> {
  needDER();
  return withBlocks((blocks) => {
    const key = blocks.words([algorithm.pointer, pk ? blocks.bytes(pk) : 0, sk ? blocks.bytes(sk) : 0, 0, 0]);
    const len = c.pqov_der_write(0, 0, key);
    if (len === 0) throw new PqovError("ERR_PQOV_ALGORITHM", `${algorithm.name} has no such file`);
    const out = blocks.room(len);
    return copyOut(out, c.pqov_der_write(out, len, key));
  });
}
