// The verdicts that every interface must agree on. The file's header explains each type of group.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import { KeySet, PqovError, PublicKey, SecretKey } from "pqov";
import { errors, verifyJWT } from "pqov/jwt";
import * as small from "pqov/verify";

const path = `${process.env.PQOV_ROOT}/unit_tests/vectors/verdicts.json`;
const NOT_READ = ["Certificate", "Encrypted"];
const hex = (text) => Buffer.from(text, "hex");

/** Whether the call succeeds. Only the package's own errors count as a refusal. */
async function succeeds(call) {
  try {
    await call();
    return true;
  } catch (error) {
    if (error instanceof PqovError || error instanceof errors.JOSEError) return false;
    throw error;
  }
}

function publicHalf(group) {
  const { publicKey } = SecretKey.fromDER(hex(group.privateKeyDer));
  assert.equal(publicKey.algorithm.name, group.algorithm);
  return publicKey;
}

function readFile(Key, { encoding, text, hex: digits }) {
  return encoding === "der" ? Key.fromDER(hex(digits)) : Key.fromPEM(text ?? hex(digits));
}

const keyVerdicts = (read) => (group, one) => [
  succeeds(async () => {
    const key = read(one);
    if (one.result !== "valid") return;
    assert.equal(key.algorithm.name, group.algorithm);
    assert.ok(key.verify(hex(group.sig), hex(group.msg)));
    if (group.thumbprint) assert.equal(await key.thumbprint(), group.thumbprint);
  }),
];

const accepts = (token, keys) =>
  succeeds(async () => assert.equal((await verifyJWT(token, keys())).sub, "alice"));

// Each gives the verdicts of every way to make the check.
const RUNNERS = {
  SignatureVerify(group, one) {
    const [key, sig, msg] = [publicHalf(group), hex(one.sig), hex(one.msg)];
    const { alg, scheme } = key.algorithm;
    return [
      key.verify(sig, msg),
      key.verifyStream(sig, [msg]),
      ...key.verifyMany(Array(20).fill(sig), Array(20).fill(msg)),
      ...(scheme === "uov" ? [publicHalf(group).prepare({ compress: true }).verify(sig, msg)] : []),
      ...(alg === "uov-Is" ? [small.PublicKey.fromJWK(key.toJWK()).verify(sig, msg)] : []),
    ];
  },
  PublicKeyFile: keyVerdicts((one) => readFile(PublicKey, one)),
  PrivateKeyFile: keyVerdicts((one) => readFile(SecretKey, one).publicKey),
  PublicJwk: keyVerdicts((one) => PublicKey.fromJWK(one.jwk)),
  PrivateJwk: keyVerdicts((one) => SecretKey.fromJWK(one.jwk).publicKey),
  Token: (group, one) => [
    accepts(one.token, () => publicHalf(group)),
    accepts(one.token, () => new KeySet([publicHalf(group)])),
  ],
  TokenWithKeySet: (_, one) => [accepts(one.token, () => KeySet.fromJWKS(one.jwks))],
};

for (const group of JSON.parse(fs.readFileSync(path, "utf8")).testGroups) {
  test(`${group.type} ${group.algorithm ?? ""}`, async () => {
    const wrong = [];
    for (const one of group.tests) {
      const expected = one.result === "valid" && !one.flags.some((flag) => NOT_READ.includes(flag));
      const verdicts = await Promise.all(RUNNERS[group.type](group, one));
      if (verdicts.some((verdict) => verdict !== expected)) wrong.push(`${one.tcId}: ${one.comment}`);
    }
    assert.deepEqual(wrong, []);
  });
}
