import { badKey, PqovError, quoted } from "./errors.js";
import { isMembers, type JWK, membersOf } from "./jwk.js";
import { PublicKey } from "./public-key.js";

/** Public keys that are found by their `kid`. */
export class KeySet {
  readonly keys: readonly PublicKey[];
  #byId: Promise<Map<string, PublicKey>> | undefined;

  constructor(keys: Iterable<PublicKey>) {
    this.keys = Object.freeze([...keys]);
    // Nothing else may get in, since toJWKS is for publishing.
    if (!this.keys.every((key) => key instanceof PublicKey)) {
      throw new TypeError("a KeySet takes only public keys, from the same entry point");
    }
    // A key without a JWK has no "kid" either, and would otherwise fail only when a token is verified.
    for (const key of this.keys) key.toJWK();
  }

  /** From a JWK Set, or its JSON. As RFC 7517 asks, keys that cannot be used are skipped, but one must be left. */
  static fromJWKS(jwks: object | string): KeySet {
    const { keys } = membersOf(jwks, "JWK Set");
    if (!Array.isArray(keys)) throw badKey(`the JWK Set has no array "keys"`);
    const usable = [];
    let cause: string | undefined;
    for (const jwk of keys) {
      try {
        if (!isMembers(jwk)) throw badKey("a JWK must be an object");
        usable.push(PublicKey.fromJWK(jwk));
      } catch (error) {
        if (!(error instanceof PqovError)) throw error;
        cause ??= `; of the first: ${error.message}`;
      }
    }
    if (usable.length === 0) throw badKey(`the JWK Set has no key that can be used${cause ?? ""}`);
    return new KeySet(usable);
  }

  async #index(): Promise<Map<string, PublicKey>> {
    const byId = new Map<string, PublicKey>();
    for (const key of this.keys) {
      const kid = await key.keyId();
      const other = byId.get(kid);
      if (other && (await other.thumbprint()) !== (await key.thumbprint())) {
        throw badKey(`two keys of the set have the "kid" ${quoted(kid)}`);
      }
      byId.set(kid, key);
    }
    return byId;
  }

  /** The key whose `keyId()` this is. */
  async find(kid: string): Promise<PublicKey | undefined> {
    return (await (this.#byId ??= this.#index())).get(kid);
  }

  /** The JWK Set to publish, in which every key has a `kid`. */
  async toJWKS(): Promise<{ keys: JWK[] }> {
    const byId = await (this.#byId ??= this.#index());
    return { keys: Array.from(byId, ([kid, key]) => ({ ...key.toJWK(), kid })) };
  }
}
