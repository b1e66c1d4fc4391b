// The algorithms of the module, and their names in JOSE.

import { badKey, PqovError, quoted } from "./errors.js";
import type { Pointer } from "./exports.js";
import { c, textAt, withBlocks } from "./library.js";

export interface Algorithm {
  /** Such as "uov-Is-pkc-skc" or "snova-I-S". */
  readonly name: string;
  readonly scheme: string;
  readonly variant: string;
  readonly standing: "meets" | "compatibility" | "experimental" | "weakened";
  /** The NIST security level that it was designed for. */
  readonly level: number;
  /** Its `alg` in a JWK or a token. A weakened or experimental set has none. */
  readonly alg: string | undefined;
  readonly publicKeyBytes: number;
  readonly secretKeyBytes: number;
  readonly signatureBytes: number;
  readonly seedBytes: number;
  /** @internal */
  readonly pointer: Pointer;
}

export const DEFAULT_ALGORITHM = "uov-Is-pkc-skc";

function describe(pointer: Pointer): Algorithm {
  const name = textAt(c.pqov_alg_name(pointer));
  const scheme = textAt(c.pqov_alg_scheme(pointer));
  const variant = textAt(c.pqov_alg_variant(pointer));
  const standing = textAt(c.pqov_alg_standing(pointer)) as Algorithm["standing"];
  // UOV's variants are forms of one key, and make the same signatures. SNOVA's are not.
  const alg = scheme === "uov" ? name.slice(0, -variant.length - 1) : name;
  return Object.freeze({
    name,
    scheme,
    variant,
    standing,
    level: c.pqov_alg_level(pointer),
    alg: standing === "weakened" || standing === "experimental" ? undefined : alg,
    publicKeyBytes: c.pqov_public_key_bytes(pointer),
    secretKeyBytes: c.pqov_secret_key_bytes(pointer),
    signatureBytes: c.pqov_signature_bytes(pointer),
    seedBytes: c.pqov_seed_bytes(pointer),
    pointer,
  });
}

function list(): Algorithm[] {
  const found = [];
  for (let pointer; (pointer = c.pqov_alg_of_scheme(0, found.length)) !== 0;) found.push(describe(pointer));
  return found;
}

export const algorithms: readonly Algorithm[] = Object.freeze(list());

export function algorithmAt(pointer: Pointer, name?: unknown): Algorithm {
  const found = algorithms.find((algorithm) => algorithm.pointer === pointer);
  if (found) return found;
  throw new PqovError("ERR_PQOV_ALGORITHM", `this module has no algorithm ${quoted(name)}`);
}

/** Takes the same spellings as the command. */
export function algorithmOf(given: string | Algorithm): Algorithm {
  const name: unknown =
    typeof given === "string" ? given : (given as Partial<Algorithm> | null | undefined)?.name;
  if (typeof name !== "string") throw new TypeError(`name an algorithm, such as "${DEFAULT_ALGORITHM}"`);
  if (!/^[!-~]{1,64}$/.test(name)) return algorithmAt(0, name);
  const bytes = new TextEncoder().encode(`${name}\0`);
  return algorithmAt(
    withBlocks((blocks) => c.pqov_alg_by_name(blocks.bytes(bytes))),
    name,
  );
}

/** The variant whose keys a JWK holds, which is the one with the shortest. */
export function algorithmOfAlg(alg: unknown): Algorithm | undefined {
  const size = (algorithm: Algorithm) => algorithm.publicKeyBytes + algorithm.secretKeyBytes;
  const variants = algorithms.filter((algorithm) => alg !== undefined && algorithm.alg === alg);
  return variants.sort((a, b) => size(a) - size(b))[0];
}

export function checkLength(bytes: Uint8Array, len: number, what: string, algorithm: Algorithm): void {
  if (bytes.length !== len)
    throw badKey(`a ${what} of ${algorithm.name} has ${len} bytes, not ${bytes.length}`);
}
