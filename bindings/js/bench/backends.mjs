// node backends.mjs FOLDER [ALGORITHM...] times the package over the wasm backend and over FOLDER/ref/pqov.wasm.
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";

import { fastest, figure, row, valid } from "./timing.mjs";

const [folder, ...named] = process.argv.slice(2);
const at = (name) => path.resolve(folder, name);
fs.cpSync(at("package"), at("ref/package"), { recursive: true });
const hex = fs.readFileSync(at("ref/pqov.wasm"), "hex");
fs.writeFileSync(at("ref/package/dist/module.js"), `export default "${hex}";`);
const packages = await Promise.all(
  ["package", "ref/package"].map((name) => import(pathToFileURL(at(`${name}/dist/index.js`)))),
);

function calls({ PublicKey, SecretKey }, algorithm) {
  const key = SecretKey.generate(algorithm);
  const pk = key.publicKey.toBytes();
  const signatures = Array.from({ length: 64 }, () => key.sign("message"));
  let i = 0;
  return [
    () => SecretKey.generate(algorithm),
    () => key.sign("message"),
    () => PublicKey.fromBytes(pk, algorithm).prepare(),
    () => valid(key.publicKey.verify(signatures[i++ % signatures.length], "message")),
  ];
}

console.log("Microseconds with wasm, and how many times as long ref takes\n");
row("Algorithm", "Generate", "Sign", "Prepare a public key", "Verify");
row("---", "--:", "--:", "--:", "--:");
for (const algorithm of named.length > 0 ? named : ["uov-Is-pkc-skc", "uov-Ip-r3-pkc-skc", "snova-I-S"]) {
  const [wasm, ref] = packages.map((one) => calls(one, algorithm));
  const times = wasm.map((call, i) => fastest([call, ref[i]]));
  row(algorithm, ...times.map(([fast, slow]) => `${figure(fast)} (${(slow / fast).toFixed(1)})`));
}
