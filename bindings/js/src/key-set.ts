import { algorithmOfAlg } from "./algorithms.js";
import { badKey, quoted } from "./errors.js";
import { allows, type JWK, membersOf } from "./jwk.js";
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

  /** From a JWK Set, or its JSON. Keys of other algorithms or for other uses are skipped, but not damaged ones of ours. */
  static fromJWKS(jwks: object | string): KeySet {
    const { keys } = membersOf(jwks, "JWK Set");
    if (!Array.isArray(keys)) throw badKey(`the JWK Set has no array "keys"`);
    const ours = keys
      .map((jwk) => membersOf(jwk, "JWK"))
      .filter((jwk) => jwk.kty === "AKP" && algorithmOfAlg(jwk.alg) && allows(jwk, "verify"));
    return new KeySet(ours.map((jwk) => PublicKey.fromJWK(jwk)));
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
