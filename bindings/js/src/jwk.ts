// JSON Web Keys of RFC 9964's type AKP.

import { type Algorithm, algorithmOfAlg } from "./algorithms.js";
import { fromBase64url, isBase64url, isBytes, toBase64url } from "./bytes.js";
import { checkFileLength } from "./der.js";
import { badKey, PqovError, quoted } from "./errors.js";
import { textOf } from "./pem.js";

export interface JWK {
  kty: "AKP";
  alg: string;
  /** The compact public key. */
  pub: string;
  /** The seed. */
  priv?: string;
  kid?: string;
}

type Members = Record<string, unknown>;

export function isMembers(value: unknown): value is Members {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !isBytes(value);
}

/** An object, or its JSON as a string or as the bytes of a file. */
export function membersOf(given: unknown, what: string): Members {
  let value = given;
  if (typeof given === "string" || isBytes(given)) {
    const text = textOf(given);
    try {
      value = JSON.parse(text.trim());
    } catch {
      // The parser's message would quote the text, which may be secret.
      throw badKey(`the ${what} is not JSON`);
    }
  }
  if (!isMembers(value)) throw badKey(`a ${what} must be an object, or its JSON`);
  return value;
}

function allows(jwk: Members, operation: "sign" | "verify"): boolean {
  const { use = "sig", key_ops: operations = [operation] } = jwk;
  if (!Array.isArray(operations) || operations.some((one) => typeof one !== "string")) return false;
  return use === "sig" && operations.includes(operation);
}

export function memberBytes(jwk: Members, name: "pub" | "priv"): Uint8Array {
  const text = jwk[name];
  if (typeof text !== "string") throw badKey(`the JWK has no string "${name}"`);
  checkFileLength(text.length);
  if (!isBase64url(text)) throw badKey(`the JWK's "${name}" is not canonical base64url`);
  return fromBase64url(text);
}

/** What public and private JWKs have in common. */
export function readJWK(given: unknown, operation: "sign" | "verify") {
  const jwk = membersOf(given, "JWK");
  if (Array.isArray(jwk.keys)) throw badKey("this is a set of JWKs: read it with KeySet.fromJWKS");
  if (jwk.kty !== "AKP") throw badKey(`the JWK's "kty" is ${quoted(jwk.kty)}, not "AKP"`);
  const algorithm = algorithmOfAlg(jwk.alg);
  if (!algorithm) {
    throw new PqovError(
      "ERR_PQOV_ALGORITHM",
      `the JWK's "alg" is ${quoted(jwk.alg)}, which is not in this module, or is weakened or experimental`,
    );
  }
  if (!allows(jwk, operation)) throw badKey(`the JWK's "use" or "key_ops" does not let it ${operation}`);
  const { kid } = jwk;
  if (kid !== undefined && (typeof kid !== "string" || kid === ""))
    throw badKey(`the JWK's "kid" is empty, or is not a string`);
  return { jwk, algorithm, kid, pk: memberBytes(jwk, "pub") };
}

/** The variant that stands for this one in a JWK. */
export function compactVariant(algorithm: Algorithm): Algorithm & { alg: string } {
  const compact = algorithmOfAlg(algorithm.alg);
  if (compact) return compact as Algorithm & { alg: string };
  throw new PqovError("ERR_PQOV_ALGORITHM", `${algorithm.name} is ${algorithm.standing}, and has no JWK`);
}

export function writeJWK(algorithm: Algorithm, pk: Uint8Array, kid: string | undefined): JWK {
  const { alg, publicKeyBytes } = compactVariant(algorithm);
  if (pk.length !== publicKeyBytes) {
    throw badKey("a JWK holds a compact public key, and an expanded one cannot be made compact");
  }
  return { kty: "AKP", alg, pub: toBase64url(pk), ...(kid === undefined ? {} : { kid }) };
}

/** RFC 7638's, with SHA-256. */
export async function thumbprintOf({ alg, kty, pub }: JWK): Promise<string> {
  const json = new TextEncoder().encode(JSON.stringify({ alg, kty, pub }));
  return toBase64url(new Uint8Array(await crypto.subtle.digest("SHA-256", json)));
}
