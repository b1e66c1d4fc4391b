// The module's memory, with nothing freed by hand. PQOV_CALLS is the length of the longest loop.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

import { PublicKey, SecretKey, setPreparedKeyLimit } from "pqov";

import { c } from "./node_modules/pqov/dist/library.js";

setFlagsFromString("--expose-gc");
const collect = runInNewContext("gc");
const MiB = 2 ** 20;

const key = SecretKey.generate();
const signature = key.sign("message");
const pk = key.publicKey.toBytes();
const another = () => PublicKey.fromBytes(pk, key.algorithm);

function footprint() {
  collect();
  return { module: [c.memory.buffer.byteLength, c.heap_in_use()], objects: process.memoryUsage().heapUsed };
}

test("memory stays flat in a loop that never yields", () => {
  const long = new Uint8Array(100000);
  function calls(count) {
    for (let i = 0; i < count; i++) {
      assert.ok(key.publicKey.verify(signature, "message"));
      if (i % 100 === 0) assert.ok(!key.publicKey.verify(key.sign("other"), "message"));
      if (i % 5000 > 0) continue;
      const messages = ["a", "b", "c", "d", "e", long];
      assert.ok(key.publicKey.verifyMany(key.signMany(messages), messages).every(Boolean));
      assert.throws(() => SecretKey.fromDER(long));
      SecretKey.fromPEM(SecretKey.fromJWK(key.toJWK()).toPEM());
    }
  }
  calls(10000);
  const before = footprint();
  calls(Number(process.env.PQOV_CALLS));
  const after = footprint();
  assert.deepEqual(after.module, before.module);
  assert.ok(after.objects - before.objects < MiB);
});

test("a long message does not make it grow", () => {
  const before = footprint().module;
  key.sign(new Uint8Array(20 * MiB));
  assert.deepEqual(footprint().module, before);
});

test("prepared keys stay within the limit, and a dropped one is freed", async () => {
  const before = c.heap_in_use();
  for (let i = 0; i < 400; i++) assert.ok(another().verify(signature, "message"));
  assert.ok(c.heap_in_use() > 60 * MiB && c.memory.buffer.byteLength < 72 * MiB);
  assert.ok(key.publicKey.verify(key.sign("again"), "again"));
  for (let i = 0; i < 200 && c.heap_in_use() > before + MiB; i++) await setTimeout(10, collect());
  assert.ok(c.heap_in_use() <= before + MiB);
});

test("a limit of 0 wipes the keys, which still work", () => {
  const secret = SecretKey.generate();
  secret.sign("message");
  SecretKey.fromPEM(secret.toPEM({ seedOnly: true }));
  setPreparedKeyLimit(0);
  assert.equal(Buffer.from(c.memory.buffer).indexOf(secret.toBytes()), -1);
  assert.ok(c.heap_in_use() < 100000);
  assert.ok(secret.publicKey.verify(secret.sign("message"), "message"));
  assert.throws(() => setPreparedKeyLimit(-1), RangeError);
});
