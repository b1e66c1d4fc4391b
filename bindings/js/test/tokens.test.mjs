// JWKs, key sets and tokens.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import { calculateJwkThumbprint, decodeJwt, decodeProtectedHeader } from "jose";
import { KeySet, PublicKey, SecretKey } from "pqov";
import { errors, signJWT, verifyJWT } from "pqov/jwt";
import * as small from "pqov/verify";

const base64url = (bytes) => Buffer.from(bytes).toString("base64url");
const key = SecretKey.generate();
const other = SecretKey.generate("snova-I-S");

/** A token with a valid signature, whatever it says. */
function signed(header, claims = {}) {
  const input = [header, claims].map((part) => base64url(JSON.stringify(part))).join(".");
  return `${input}.${base64url(key.sign(input))}`;
}

for (const [name, alg, compact, seedBytes] of [
  ["uov-Is-pkc-skc", "uov-Is", "uov-Is-pkc-skc", 32],
  ["uov-Is-classic", "uov-Is", "uov-Is-pkc-skc", 32],
  ["uov-Ip-r3-pkc", "uov-Ip-r3", "uov-Ip-r3-pkc-skc", 32],
  ["snova-I-S", "snova-I-S", "snova-I-S", 48],
  ["snova-I-K-aes", "snova-I-K-aes", "snova-I-K-aes", 48],
  ["snova-24-5-4", "snova-24-5-4", "snova-24-5-4", 48],
]) {
  test(`the JWK and a token of ${name}`, async () => {
    const seed = Buffer.alloc(seedBytes, 9);
    const own = SecretKey.fromSeed(seed, name);
    const pub = base64url(SecretKey.fromSeed(seed, compact).publicKey.toBytes());
    assert.deepEqual(own.toJWK(), { kty: "AKP", alg, pub, priv: base64url(seed) });
    const read = SecretKey.fromJWK(`\ufeff${JSON.stringify(own.toJWK(), null, 2)}\r\n`);
    assert.deepEqual(read.publicKey.toJWK(), { kty: "AKP", alg, pub });

    const kid = await calculateJwkThumbprint({ kty: "AKP", alg, pub });
    assert.equal(await read.publicKey.thumbprint(), kid);
    const token = await signJWT({ sub: "zoë" }, own);
    assert.deepEqual(decodeProtectedHeader(token), { alg, typ: "JWT", kid });
    for (const verifier of [own.publicKey, PublicKey.fromJWK({ kty: "AKP", alg, pub })]) {
      assert.deepEqual(await verifyJWT(token, verifier), { sub: "zoë" });
    }
  });
}

test("the stored JWKs and token open", async () => {
  const stored = (name) => fs.readFileSync(`${process.env.PQOV_ROOT}/unit_tests/stored/${name}`, "utf8");
  const secret = SecretKey.fromJWK(stored("js/snova-I-K.key.jwk"));
  assert.equal(secret.toPEM(), stored("snova/snova-I-K/oqs.key.pem"));
  const keys = KeySet.fromJWKS(stored("js/snova-I-K.jwks"));
  assert.deepEqual(await verifyJWT(stored("js/snova-I-K.jwt").trim(), keys), { sub: "alice" });
});

test("weakened and experimental sets have no alg", async () => {
  for (const [name, alg] of [
    ["uov-Ip-r2-pkc-skc", "uov-Ip-r2"],
    ["snova-I-X", "snova-I-X"],
  ]) {
    const weak = SecretKey.generate(name);
    const refused = { code: "ERR_PQOV_ALGORITHM" };
    assert.throws(() => weak.toJWK(), refused);
    assert.throws(() => weak.publicKey.toJWK(), refused);
    const pub = base64url(weak.publicKey.toBytes());
    for (const jwk of [
      { kty: "AKP", alg, pub },
      { kty: "AKP", pub },
    ])
      assert.throws(() => PublicKey.fromJWK(jwk), refused);
    await assert.rejects(signJWT({}, weak), errors.JOSENotSupported);
    await assert.rejects(verifyJWT(signed({}), weak.publicKey), errors.JOSENotSupported);
  }
});

test("a bad JWK gets a reason", () => {
  const [secret, jwk] = [other.toJWK(), other.publicKey.toJWK()];
  for (const [change, message] of [
    [{ kty: "OKP" }, /"kty"/],
    [{ alg: "snova-i-s" }, /"alg"/],
    [{ alg: "uov-Is-pkc-skc" }, /"alg"/],
    [{ alg: "\u001b[2J\u202e" }, /"\\u001b\[2J\\u202e"/],
    [{ pub: `${jwk.pub}=` }, /canonical/],
    [{ pub: `${jwk.pub.slice(0, -1)}B` }, /canonical/],
    [{ pub: jwk.pub.slice(4) }, /bytes, not/],
    [{ pub: undefined }, /no string "pub"/],
    [{ priv: secret.priv }, /private/],
    [{ use: "enc" }, /"use"/],
    [{ key_ops: ["sign"] }, /"key_ops"/],
    [{ kid: 5 }, /"kid"/],
    [{ keys: [] }, /KeySet/],
  ]) {
    assert.throws(() => PublicKey.fromJWK({ ...jwk, ...change }), { name: "PqovError", message });
  }
  const { pub } = SecretKey.generate("snova-I-S").publicKey.toJWK();
  assert.throws(() => SecretKey.fromJWK({ ...secret, pub }), /"pub" is not the public key of its "priv"/);
  assert.throws(() => SecretKey.fromJWK(jwk), /no string "priv"/);
  assert.throws(() => SecretKey.fromJWK(JSON.stringify(secret).slice(1)), { message: "the JWK is not JSON" });
  assert.throws(() => SecretKey.generate("uov-Is-classic").publicKey.toJWK(), /cannot be made compact/);
});

test("a JWK and a key set are read from the bytes of their files", () => {
  const jwk = { ...other.publicKey.toJWK(), kid: "zoë" };
  for (const [encoding, mark] of [
    ["utf8", ""],
    ["utf8", "\ufeff"],
    ["utf16le", "\ufeff"],
    ["utf16le", ""],
  ]) {
    const file = (value) => Buffer.from(`${mark}${JSON.stringify(value)}\r\n`, encoding);
    assert.deepEqual(PublicKey.fromJWK(file(jwk)).toJWK(), jwk);
    assert.deepEqual(PublicKey.fromJWK(new Uint8Array(file(jwk)).buffer).toJWK(), jwk);
    assert.deepEqual(SecretKey.fromJWK(file(other.toJWK())).toBytes(), other.toBytes());
    assert.deepEqual(KeySet.fromJWKS(file({ keys: [jwk] })).keys[0].toJWK(), jwk);
  }
  assert.throws(() => KeySet.fromJWKS({ keys: [other.toJWK()] }), /no key that can be used.*private/);
});

test("null for an algorithm is a mistake that says so", () => {
  const der = other.publicKey.toDER();
  for (const call of [
    () => SecretKey.generate(null),
    () => SecretKey.fromSeed(new Uint8Array(32), null),
    () => PublicKey.fromBytes(der, null),
    () => PublicKey.fromDER(der, { algorithm: null }),
  ]) {
    assert.throws(call, { name: "TypeError", message: /name an algorithm/ });
  }
});

test("a key set is searched by kid", async () => {
  const named = SecretKey.fromJWK({ ...other.toJWK(), kid: "2027" });
  const { keys } = await new KeySet([key.publicKey, named.publicKey]).toJWKS();
  assert.deepEqual(
    keys.map(({ kid }) => kid),
    [await key.publicKey.thumbprint(), "2027"],
  );
  const foreign = [
    { kty: "RSA" },
    { kty: "AKP", alg: "ML-DSA-44", pub: "" },
    { ...keys[1], kid: "x", use: "enc" },
  ];
  const set = KeySet.fromJWKS({ keys: [...foreign, ...keys] });
  assert.equal(set.keys.length, 2);
  for (const signer of [key, named])
    assert.deepEqual(await verifyJWT(await signJWT({ a: 1 }, signer), set), { a: 1 });

  await assert.rejects(verifyJWT(await signJWT({}, other), set), errors.JWKSNoMatchingKey);
  await assert.rejects(verifyJWT(await signJWT({}, key, { kid: "2027" }), set), errors.JOSEAlgNotAllowed);
  await assert.rejects(verifyJWT(signed({ alg: "uov-Is" }), set), errors.JWKSMultipleMatchingKeys);
  await assert.rejects(verifyJWT(signed({ alg: "uov-Is", kid: {} }), set), errors.JWSInvalid);
  assert.deepEqual(await verifyJWT(signed({ alg: "uov-Is" }), small.KeySet.fromJWKS({ keys })), {});
  await assert.rejects(
    KeySet.fromJWKS({ keys: keys.map((jwk) => ({ ...jwk, kid: "a" })) }).find("a"),
    /two keys/,
  );
  assert.throws(() => new KeySet([key]), TypeError);
});

test("the key decides the algorithm, and only canonical tokens count", async () => {
  const good = signed({ alg: "uov-Is" });
  const [header, payload, signature] = good.split(".");
  assert.equal(signature.length, 128);
  assert.equal(payload, "e30");
  const resigned = (input) => `${input}.${base64url(key.sign(input))}`;
  for (const [token, error] of [
    [`${base64url('{"alg":"none"}')}.${payload}.`, errors.JOSEAlgNotAllowed],
    ...["none", "HS256", "uov-is", "uov-Ip-r3", "uov-Is-pkc", ["uov-Is"], undefined].map((alg) => [
      signed({ alg }),
      errors.JOSEAlgNotAllowed,
    ]),
    [signed({ alg: "uov-Is", crit: ["exp"], exp: 1 }), errors.JOSENotSupported],
    [signed({ alg: "uov-Is", crit: [] }), errors.JOSENotSupported],
    [`${header}.${base64url('{"admin":true}')}.${signature}`, errors.JWSSignatureVerificationFailed],
    [good.slice(0, -4), errors.JWSSignatureVerificationFailed],
    [await signJWT({}, SecretKey.generate()), errors.JWSSignatureVerificationFailed],
    [signed({ alg: "uov-Is" }, [1]), errors.JWTInvalid],
    ...[
      `${good}=`,
      `${good}A`,
      `${good}\n`,
      `Bearer ${good}`,
      `${good}.`,
      header,
      "",
      undefined,
      "a".repeat(2 ** 20 + 1),
    ]
      .concat(
        resigned(`${header}.e31`),
        resigned(`${header}.e30=`),
        signed(null),
        signed([]),
        resigned(`_w.${payload}`),
      )
      .map((token) => [token, errors.JWSInvalid]),
  ]) {
    await assert.rejects(verifyJWT(token, key.publicKey), error, token?.slice(0, 80));
  }
});

test("claims are checked", async () => {
  const token = await signJWT({ iss: "issuer", aud: "api" }, key, { expiresIn: 60, typ: "at+jwt" });
  const { iat, exp } = decodeJwt(token);
  assert.ok([60, 61].includes(exp - iat));
  const verify = (options) => verifyJWT(token, key.publicKey, options);
  assert.equal((await verify({ issuer: "issuer", audience: "api", typ: "at+jwt" })).exp, exp);
  await assert.rejects(verify({ currentDate: new Date(exp * 1000) }), errors.JWTExpired);
  await assert.rejects(verifyJWT(await signJWT({ exp: 1 }, key), key.publicKey), errors.JWTExpired);
  await assert.rejects(
    verifyJWT(await signJWT({ nbf: exp }, key), key.publicKey),
    errors.JWTClaimValidationFailed,
  );
  for (const wrong of [{ issuer: "x" }, { audience: "x" }, { typ: "JWT" }, { requiredClaims: ["sub"] }]) {
    await assert.rejects(verify(wrong), errors.JWTClaimValidationFailed);
  }
  await assert.rejects(verify({ aud: "x" }), /no option "aud"/);
  await assert.rejects(verifyJWT(token, key), /needs a PublicKey/);
  await assert.rejects(signJWT({}, key.publicKey), /needs a SecretKey/);
});

test("mistakes in the options are refused, and never leave a claim unchecked", async () => {
  const secret = SecretKey.generate();
  const token = await signJWT({ aud: "other" }, secret);
  for (const audience of [undefined, null, ""]) {
    await assert.rejects(verifyJWT(token, secret.publicKey, { audience }), /"audience" is empty/);
  }
  for (const options of [{ expiresIn: -5 }, { expiresIn: new Date() }, { kid: 7 }, { typ: 7 }]) {
    await assert.rejects(signJWT({}, secret, options), TypeError);
  }
  await assert.rejects(signJWT({ exp: new Date() }, secret), /"exp" must be a number/);
  await assert.rejects(signJWT({ sub: "x".repeat(2 ** 20) }, secret), RangeError);
  assert.throws(() => new KeySet([SecretKey.generate("uov-Is-classic").publicKey]), /compact/);
});
