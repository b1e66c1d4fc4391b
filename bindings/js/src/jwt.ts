// The entry point pqov/jwt. It loads no WebAssembly, and takes the keys of either of the other two.
//
// jose cannot be taught an algorithm. So the signature is dealt with here, and jose makes and checks the
// claims as those of an unsecured token.

import { errors, type JWTClaimVerificationOptions, type JWTPayload, UnsecuredJWT } from "jose";

import { fromBase64url, isBase64url, toBase64url } from "./bytes.js";
import { quoted } from "./errors.js";

export { errors, type JWTPayload };

interface Key {
  readonly algorithm: { readonly name: string; readonly standing: string; readonly alg: string | undefined };
  keyId(): Promise<string>;
}

/** A SecretKey. */
export interface Signer extends Key {
  sign(message: string): Uint8Array;
}

/** A PublicKey. */
export interface Verifier extends Key {
  verify(signature: Uint8Array, message: string): boolean;
}

/** A KeySet. */
export interface Verifiers {
  readonly keys: readonly Verifier[];
  find(kid: string): Promise<Verifier | undefined>;
}

export interface SignOptions {
  /** Sets `iat` to now, and `exp` to so much later: a number of seconds, or text such as "15 minutes". */
  expiresIn?: number | string;
  /** In the place of the key's `keyId()`. */
  kid?: string;
  /** In the place of "JWT". */
  typ?: string;
}

export type VerifyOptions = JWTClaimVerificationOptions;

/** Far more than any server takes in a header. */
const MOST_CHARACTERS = 2 ** 20;

// Any other is a mistake, and would silently leave a claim unchecked.
const VERIFY_OPTIONS: Record<keyof VerifyOptions, true> = {
  audience: true,
  clockTolerance: true,
  currentDate: true,
  issuer: true,
  maxTokenAge: true,
  requiredClaims: true,
  subject: true,
  typ: true,
};
const SIGN_OPTIONS: Record<keyof SignOptions, true> = { expiresIn: true, kid: true, typ: true };

function checkOptions(options: object, known: object): void {
  const unknown = Object.keys(options).find((name) => !Object.hasOwn(known, name));
  if (unknown === undefined) return;
  throw new TypeError(`there is no option ${quoted(unknown)}: choose from ${Object.keys(known).join(", ")}`);
}

function has(value: unknown, method: string): boolean {
  return typeof (value as Record<string, unknown> | undefined)?.[method] === "function";
}

function algOf({ algorithm: { alg, name, standing } }: Key): string {
  if (alg === undefined) throw new errors.JOSENotSupported(`${name} is ${standing}, and is not for tokens`);
  return alg;
}

function encodeHeader(header: object): string {
  return toBase64url(new TextEncoder().encode(JSON.stringify(header)));
}

/** Refuses what would give a token that no verifier accepts. */
function checkSigning(claims: JWTPayload, { expiresIn = 1, kid = "", typ = "" }: SignOptions): void {
  const time = ["exp", "nbf", "iat"].find(
    (name) => claims[name] !== undefined && !Number.isFinite(claims[name]),
  );
  if (time !== undefined) throw new TypeError(`the claim "${time}" must be a number of seconds since 1970`);
  if (typeof kid !== "string" || typeof typ !== "string")
    throw new TypeError(`"kid" and "typ" must be strings`);
  if (typeof expiresIn !== "string" && !(typeof expiresIn === "number" && expiresIn > 0)) {
    throw new TypeError(`"expiresIn" must be a positive number of seconds, or text such as "15 minutes"`);
  }
}

/** Gives the token in compact form. Its header has the key's `alg` and `kid`. */
export async function signJWT(claims: JWTPayload, key: Signer, options: SignOptions = {}): Promise<string> {
  if (!has(key, "sign")) throw new TypeError("signJWT needs a SecretKey");
  checkOptions(options, SIGN_OPTIONS);
  const alg = algOf(key);
  const { expiresIn, typ = "JWT" } = options;
  checkSigning(claims, options);
  const unsecured = new UnsecuredJWT(claims);
  if (expiresIn !== undefined) {
    unsecured.setIssuedAt().setExpirationTime(typeof expiresIn === "number" ? `${expiresIn}s` : expiresIn);
  }
  const [, payload = ""] = unsecured.encode().split(".");
  const signed = `${encodeHeader({ alg, typ, kid: options.kid ?? (await key.keyId()) })}.${payload}`;
  const token = `${signed}.${toBase64url(key.sign(signed))}`;
  if (token.length > MOST_CHARACTERS)
    throw new RangeError(`the token would have more than ${MOST_CHARACTERS} characters`);
  return token;
}

function partsOf(token: unknown): [string, string, string] {
  if (typeof token !== "string") throw new errors.JWSInvalid("the token must be a string");
  if (token.length > MOST_CHARACTERS) {
    throw new errors.JWSInvalid(`the token has more than ${MOST_CHARACTERS} characters`);
  }
  if (/\s/.test(token))
    throw new errors.JWSInvalid(`the token has white space, such as after "Bearer" or at the end of a line`);
  const parts = token.split(".", 4);
  if (parts.length !== 3) throw new errors.JWSInvalid("the token must have three parts, with dots between");
  if (!parts.every(isBase64url)) throw new errors.JWSInvalid("the token is not canonical base64url");
  return parts as [string, string, string];
}

const strictUTF8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

function decodeHeader(encoded: string): Record<string, unknown> {
  let header: unknown;
  try {
    header = JSON.parse(strictUTF8.decode(fromBase64url(encoded)));
  } catch {
    header = null;
  }
  if (typeof header !== "object" || header === null || Array.isArray(header)) {
    throw new errors.JWSInvalid("the token's header is not a JSON object");
  }
  if ("crit" in header)
    throw new errors.JOSENotSupported(`the token's header has "crit", and no extension is known`);
  if ("typ" in header && typeof header.typ !== "string")
    throw new errors.JWSInvalid(`the token's "typ" is not a string`);
  return header as Record<string, unknown>;
}

async function keyIn(set: Verifiers, kid: unknown): Promise<Verifier> {
  if (kid === undefined) {
    if (new Set(await Promise.all(set.keys.map((key) => key.keyId()))).size > 1)
      throw new errors.JWKSMultipleMatchingKeys(`the token has no "kid" to choose a key by`);
  } else if (typeof kid !== "string") {
    throw new errors.JWSInvalid(`the token's "kid" is not a string`);
  }
  const wanted = kid ?? (await set.keys[0]?.keyId());
  const key = wanted === undefined ? undefined : await set.find(wanted);
  if (!key) throw new errors.JWKSNoMatchingKey(`the key set has no key with the "kid" ${quoted(kid)}`);
  return key;
}

/** Gives the claims if the signature and the claims are valid, and otherwise throws one of `errors`. */
export async function verifyJWT(
  token: string,
  key: Verifier | Verifiers,
  options: VerifyOptions = {},
): Promise<JWTPayload> {
  if (!has(key, "verify") && !(has(key, "find") && has(key, "toJWKS"))) {
    throw new TypeError("verifyJWT needs a PublicKey or a KeySet");
  }
  checkOptions(options, VERIFY_OPTIONS);
  // As from an environment variable that is not set. jose would then leave the claim unchecked.
  const [unset] =
    Object.entries<unknown>(options as Record<string, unknown>).find(([, value]) => !value && value !== 0) ??
    [];
  if (unset !== undefined)
    throw new TypeError(`the option ${quoted(unset)} is empty: give it a value, or leave it out`);
  const [encodedHeader, payload, signature] = partsOf(token);
  const header = decodeHeader(encodedHeader);
  if (header.alg === "none")
    throw new errors.JOSEAlgNotAllowed(`the token's "alg" is "none": it is not signed`);
  const verifier = "verify" in key ? key : await keyIn(key, header.kid);
  const alg = algOf(verifier);
  if (header.alg !== alg) {
    throw new errors.JOSEAlgNotAllowed(
      `the token's "alg" is ${quoted(header.alg)}, but the key's is "${alg}"`,
    );
  }
  if (!verifier.verify(fromBase64url(signature), `${encodedHeader}.${payload}`)) {
    throw new errors.JWSSignatureVerificationFailed();
  }
  return UnsecuredJWT.decode(`${encodeHeader({ alg: "none", typ: header.typ })}.${payload}.`, options)
    .payload;
}
