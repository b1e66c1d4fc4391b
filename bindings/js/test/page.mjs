// What a page does, after a bundler has put it together with the package.
import { SecretKey } from "pqov";
import { signJWT, verifyJWT } from "pqov/jwt";
import { PublicKey } from "pqov/verify";

export async function answer(jwk, token) {
  const claims = await verifyJWT(token, PublicKey.fromJWK(jwk));
  const key = SecretKey.generate("snova-I-S");
  const streamed = await key.signStream(new Blob(["in ", "pieces"]).stream());
  return { jwk: key.publicKey.toJWK(), token: await signJWT(claims, key), streamed: [...streamed] };
}
