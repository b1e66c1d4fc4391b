// Keys and signatures. These files run in a project that has installed the archive, with the checkout in
// PQOV_ROOT and the command in PQOV_COMMAND.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash, generateKeyPairSync } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { Readable } from "node:stream";
import { test } from "node:test";
import { inspect } from "node:util";

import { algorithms, PublicKey, SecretKey } from "pqov";
import * as small from "pqov/verify";

const inTests = (name) => path.join(process.env.PQOV_ROOT, "unit_tests", name);
const stored = (name) => fs.readFileSync(inTests(`stored/${name}`));
const command = (...words) =>
  execFileSync(process.env.PQOV_COMMAND, words, { encoding: "utf8", stdio: "pipe", maxBuffer: Infinity });
const hex = (text) => Buffer.from(text === "-" ? "" : text, "hex");
const badKey = (message) => ({ code: "ERR_PQOV_KEY", message });
const flipped = (bytes, at) => Uint8Array.from(bytes, (byte, i) => (i === at ? byte ^ 1 : byte));
const SCHEMES = ["uov-Is-pkc-skc", "snova-I-K"];

test("the signatures of the independent models", () => {
  const rows = ["signatures.tsv", "snova-signatures.tsv"]
    .flatMap((name) => fs.readFileSync(inTests(`vectors/${name}`), "utf8").split("\n"))
    .filter((line) => line && !line.startsWith("#"));
  assert.ok(rows.length > 20);
  for (const [name, seed, message, , , signature] of rows.map((line) => line.split("\t"))) {
    const { publicKey } = SecretKey.fromSeed(hex(seed), name);
    assert.equal(publicKey.verify(hex(signature), hex(message)), true, name);
    assert.equal(publicKey.verify(flipped(hex(signature), 3), hex(message)), false, name);
  }
});

test("every algorithm, with the same files as the command", () => {
  const listed = command("list").match(/^(uov|snova)-\S+/gm);
  assert.deepEqual(algorithms.map(({ name }) => name).sort(), listed.sort());
  fs.writeFileSync("message", "a message");
  for (const { name } of algorithms) {
    const key = SecretKey.generate(name);
    fs.writeFileSync(`${name}.key`, key.toPEM(), { mode: 0o600 });
    fs.writeFileSync(`${name}.pub`, key.publicKey.toPEM());
    fs.writeFileSync("message.sig", key.sign("a message"));
    command("verify", "-p", `${name}.pub`, "message");
    assert.equal(command("pubkey", "-k", `${name}.key`, "-o", "-"), key.publicKey.toPEM(), name);
    assert.deepEqual(SecretKey.fromDER(key.toDER()).toBytes(), key.toBytes());
    assert.equal(PublicKey.fromDER(key.publicKey.toDER()).algorithm.name, name);
  }
});

test("stored keys open, and stored signatures verify", () => {
  const pairs = { "": "signature.raw", "rounds/": "signature.raw" };
  for (const folder of fs.readdirSync(inTests("stored/snova")))
    pairs[`snova/${folder}/`] = `snova/${folder}/message.sig`;
  let count = 0;
  for (const [folder, signature] of Object.entries(pairs)) {
    for (const name of fs.readdirSync(inTests(`stored/${folder}`))) {
      const [, form, kind, format] = /^(.*)\.(key|pub)\.(pem|der)$/.exec(name) ?? [];
      if (!kind || form === "encrypted") continue;
      const key = (kind === "key" ? SecretKey : PublicKey)[`from${format.toUpperCase()}`](
        stored(folder + name),
      );
      const own = stored(folder + name === "default.key.pem" ? "default.signature.raw" : signature);
      assert.equal((key.publicKey ?? key).verify(own, stored("message.txt")), true, folder + name);
      count++;
    }
  }
  assert.ok(count > 25);
  const key = SecretKey.fromPEM(stored("default.key.pem"));
  assert.equal(key.toPEM(), stored("default.key.pem").toString());
  assert.equal(key.toPEM({ seedOnly: true }), stored("release/seed-only.key.pem").toString());
  const shake = createHash("shake256", { outputLength: 32 }).update(key.publicKey.toBytes());
  assert.equal(key.publicKey.fingerprint(), shake.digest("hex"));
});

test("PEM as people save it", () => {
  const pem = stored("snova/snova-I-K/oqs.pub.pem").toString();
  const utf16 = Buffer.from(`\ufeff${pem}`, "utf16le");
  for (const variant of [
    pem.replaceAll("\n", "\r\n"),
    pem.replaceAll("\n", "\r"),
    pem.replaceAll("\n", " "),
    pem.replaceAll("\n", "\\n"),
    pem.replace(/^/gm, "> "),
    pem.replace(/^/gm, "\u00a0\t"),
    `My key:\n${stored("snova/snova-I-K/oqs.key.pem")}${pem.trim()}`,
    Buffer.from(`\ufeff${pem}`),
    utf16,
    utf16.toString(),
    Buffer.from(utf16).swap16(),
  ]) {
    assert.equal(PublicKey.fromPEM(variant).toPEM(), pem);
  }
});

test("a bad key gets a reason", () => {
  const pem = stored("oqs.pub.pem").toString();
  assert.throws(() => SecretKey.fromPEM(pem), badKey(/has a PUBLIC KEY, and no PRIVATE KEY/));
  assert.throws(() => SecretKey.fromPEM(stored("encrypted.key.pem")), badKey(/encrypted/));
  assert.throws(() => PublicKey.fromPEM(pem.slice(0, 999)), badKey(/cut short/));
  assert.throws(() => PublicKey.fromPEM(pem.replace("\n", "\n!")), badKey(/not base64/));
  assert.throws(() => PublicKey.fromPEM("-".repeat(2 ** 25 + 1)), badKey(/longer than/));
  assert.throws(() => PublicKey.fromPEM(pem, { algorithm: "snova-I-K" }), badKey(/named/));
  const ed25519 = generateKeyPairSync("ed25519").publicKey.export({ type: "spki", format: "pem" });
  assert.throws(() => PublicKey.fromPEM(ed25519), badKey(/neither of UOV nor of SNOVA/));
  const der = stored("oqs.key.der");
  assert.throws(() => SecretKey.fromDER(flipped(der, der.length - 1)), badKey(/not its own/));
  for (const len of [0, 1, 5, 40, der.length - 1])
    assert.throws(() => SecretKey.fromDER(der.subarray(0, len)), badKey(/cut short/));
  assert.throws(() => PublicKey.fromBytes(new Uint8Array(5), "snova-I-K"), badKey(/376 bytes, not 5/));
  assert.throws(() => SecretKey.fromSeed(new Uint8Array(5), "uov-Is"), badKey(/32 bytes, not 5/));
  assert.throws(() => SecretKey.fromBytes(new Uint8Array(96), "snova-I-K"), badKey(/damaged/));
  assert.throws(() => SecretKey.generate("uov-Is-pkc").toPEM({ seedOnly: true }), badKey(/expanded/));
  for (const name of ["rsa", "uov-Ip", "uov-Is\0", ""])
    assert.throws(() => SecretKey.generate(name), { code: "ERR_PQOV_ALGORITHM" });
});

test("a key owns its bytes, and shows no secret", () => {
  const bytes = Buffer.alloc(32, 0xab);
  const key = SecretKey.fromBytes(bytes, "uov-Is-pkc-skc");
  bytes.fill(0);
  key.toBytes().fill(0);
  assert.deepEqual(key.toBytes(), new Uint8Array(32).fill(0xab));
  assert.doesNotMatch(inspect(key, { showHidden: true, depth: 9 }) + JSON.stringify(key), /171|ab ab/);
});

for (const name of SCHEMES) {
  const key = SecretKey.generate(name);
  const { publicKey } = key;

  test(`${name}: what counts as a message`, () => {
    const signature = key.sign("größe");
    const bytes = new TextEncoder().encode("größe");
    const padded = Uint8Array.of(1, ...bytes, 2);
    for (const same of [
      bytes,
      bytes.buffer,
      padded.subarray(1, -1),
      new DataView(padded.buffer, 1, bytes.length),
    ]) {
      assert.equal(publicKey.verify(signature, same), true);
    }
    for (const wrong of [
      signature.subarray(1),
      Uint8Array.of(...signature, 0),
      new Uint8Array(0),
      key.sign(""),
    ]) {
      assert.equal(publicKey.verify(wrong, bytes), false);
    }
    for (const mistake of [undefined, null, 5, [1, 2], {}, "\ud800"])
      assert.throws(() => key.sign(mistake), TypeError);
    assert.throws(() => publicKey.verify("größe", signature), TypeError);
    assert.notDeepEqual(key.sign("größe"), signature);
  });

  test(`${name}: long messages and pieces`, async () => {
    for (const len of [0, 65535, 65536, 65537, 200001]) {
      const message = Uint8Array.from({ length: len }, (_, i) => i % 251);
      const pieces = [message.subarray(0, 7), message.subarray(7, 7), message.subarray(7)];
      assert.equal(publicKey.verify(await key.signStream(Readable.from(pieces)), message), true);
      const signature = key.sign(message);
      assert.equal(await publicKey.verifyStream(signature, new Blob(pieces).stream()), true);
      assert.equal(await publicKey.verifyStream(signature, [message, "!"]), false);
      if (len > 0) assert.equal(publicKey.verify(signature, flipped(message, len - 1)), false);
    }
    const both = await Promise.all([key.signStream(["a", "b"]), key.signStream(["c", "d"])]);
    assert.deepEqual(publicKey.verifyMany(both, ["ab", "cd"]), [true, true]);
    await assert.rejects(key.signStream(fs.createReadStream("no such file")), { code: "ENOENT" });
  });

  test(`${name}: batches`, () => {
    const messages = Array.from({ length: 600 }, (_, i) => "m".repeat(i === 300 ? 70000 : i));
    const signatures = key.signMany(messages);
    assert.ok(signatures.every((signature, i) => publicKey.verify(signature, messages[i])));
    signatures[5] = signatures[5].subarray(1);
    for (const i of [0, 300, 599]) signatures[i] = flipped(signatures[i], 0);
    const expected = messages.map((_, i) => ![0, 5, 300, 599].includes(i));
    assert.deepEqual(publicKey.verifyMany(signatures, messages), expected);
    assert.deepEqual([key.signMany([]), publicKey.verifyMany([], [])], [[], []]);
    assert.throws(() => publicKey.verifyMany(signatures, messages.slice(1)), RangeError);
    assert.throws(() => key.signMany("abc"), TypeError);
  });
}

test("pqov/verify, and compressed keys", () => {
  const { publicKey } = SecretKey.fromPEM(stored("default.key.pem"));
  const [signature, message] = [stored("default.signature.raw"), stored("message.txt")];
  for (const compress of [false, true]) {
    for (const key of [publicKey, small.PublicKey.fromJWK(publicKey.toJWK())]) {
      assert.equal(key.prepare({ compress }).verify(signature, message), true);
      const signatures = Array.from({ length: 9 }, (_, i) => flipped(signature, i % 2 ? i : -1));
      assert.deepEqual(
        key.verifyMany(signatures, Array(9).fill(message)),
        signatures.map((_, i) => i % 2 === 0),
      );
    }
  }
  assert.equal(small.SecretKey, undefined);
  assert.throws(() => small.PublicKey.fromPEM(publicKey.toPEM()), badKey(/import from pqov/));
  const snova = SecretKey.generate("snova-I-K").publicKey;
  assert.throws(() => small.PublicKey.fromJWK(snova.toJWK()), { code: "ERR_PQOV_ALGORITHM" });
  assert.throws(() => snova.prepare({ compress: true }), { code: "ERR_PQOV_ALGORITHM" });
});

test("randomness comes from crypto.getRandomValues, and its failure is an error", (t) => {
  const key = SecretKey.generate().prepare();
  const source = t.mock.method(crypto, "getRandomValues", (bytes) => bytes.fill(7));
  assert.deepEqual(SecretKey.generate().toBytes(), new Uint8Array(32).fill(7));
  source.mock.mockImplementation(() => assert.fail("no randomness"));
  for (const call of [() => SecretKey.generate(), () => key.sign("m")]) {
    assert.throws(call, { code: "ERR_PQOV_FAILED", message: /randomness/ });
  }
  source.mock.restore();
  assert.equal(key.publicKey.verify(key.sign("m"), "m"), true);
});
