// node peers.mjs PACKAGE times the package in that folder beside ML-DSA-44 and Node's Ed25519.
import crypto from "node:crypto";
import os from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";

import { ml_dsa44 } from "@noble/post-quantum/ml-dsa.js";

import { fastest, figure, row, valid } from "./timing.mjs";

const { PublicKey, SecretKey } = await import(pathToFileURL(path.resolve(process.argv[2], "dist/index.js")));

// Signatures take turns, since a CPU learns the branches that a single one takes.
const COUNT = 256;
const messages = Array.from({ length: COUNT }, () => crypto.getRandomValues(new Uint8Array(32)));

function subject(name, sign, verify) {
  const signatures = messages.map((message) => sign(message));
  let i = 0;
  const next = () => (i = (i + 1) % COUNT);
  return {
    name,
    sign: () => sign(messages[next()]),
    verify: () => valid(verify(signatures[next()], messages[i])),
  };
}

function ours(name, algorithm, compress = false) {
  const key = SecretKey.generate(algorithm);
  const publicKey = PublicKey.fromJWK(key.publicKey.toJWK()).prepare({ compress });
  return subject(
    name,
    (message) => key.sign(message),
    (signature, message) => publicKey.verify(signature, message),
  );
}

function batches() {
  const key = SecretKey.generate();
  const signatures = key.signMany(messages);
  const verify = () => valid(key.publicKey.verifyMany(signatures, messages).every(Boolean));
  return { name: `uov-Is, in batches of ${COUNT}`, sign: () => key.signMany(messages), verify, count: COUNT };
}

const ed25519 = crypto.generateKeyPairSync("ed25519");
const mlDSA = ml_dsa44.keygen();
const subjects = [
  ours("uov-Is", "uov-Is-pkc-skc"),
  ours("uov-Is, compressed", "uov-Is-pkc-skc", true),
  batches(),
  ours("uov-Ip-r3", "uov-Ip-r3-pkc-skc"),
  ours("snova-I-S", "snova-I-S"),
  subject(
    "Ed25519 in Node",
    (message) => crypto.sign(null, message, ed25519.privateKey),
    (signature, message) => crypto.verify(null, message, ed25519.publicKey, signature),
  ),
  subject(
    "ML-DSA-44 in @noble/post-quantum",
    (message) => ml_dsa44.sign(message, mlDSA.secretKey),
    (signature, message) => ml_dsa44.verify(signature, message, mlDSA.publicKey),
  ),
];

const [signing, verifying] = ["sign", "verify"].map((call) => fastest(subjects.map((one) => one[call])));
console.log(`Node ${process.version} on ${os.cpus()[0].model}\n`);
row("Algorithm", "Sign, µs", "Verify, µs");
row("---", "--:", "--:");
for (const [i, { name, count = 1 }] of subjects.entries()) {
  row(name, figure(signing[i] / count), figure(verifying[i] / count));
}
