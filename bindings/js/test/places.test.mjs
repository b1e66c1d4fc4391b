// Workers, a browser and a bundler. The tools come from the checkout, and PQOV_CHROMIUM is the browser.
import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { test } from "node:test";
import { Worker } from "node:worker_threads";
import { gzipSync } from "node:zlib";

import { PublicKey, SecretKey } from "pqov";
import { signJWT, verifyJWT } from "pqov/jwt";

const tool = createRequire(`${process.env.PQOV_ROOT}/bindings/js/`);
const bundle = (options) =>
  tool("esbuild").buildSync({ bundle: true, format: "esm", write: false, ...options }).outputFiles[0].text;

test("a worker in Node", async () => {
  const script = `
    import { parentPort } from "node:worker_threads";
    import { SecretKey } from "pqov";
    const key = SecretKey.generate();
    parentPort.postMessage([key.publicKey.toJWK(), key.sign("message")]);`;
  fs.writeFileSync("thread.mjs", script);
  const [[jwk, signature]] = await once(new Worker("./thread.mjs"), "message");
  assert.equal(PublicKey.fromJWK(jwk).verify(signature, "message"), true);
});

test("pqov/verify is under 40 KB compressed, as shipped and in a bundle", () => {
  const bundled = bundle({ stdin: { contents: 'export * from "pqov/verify";', resolveDir: "." } });
  for (const script of [fs.readFileSync("node_modules/pqov/dist/verify.min.js"), bundled]) {
    const { length } = gzipSync(script);
    assert.ok(length > 10000 && length < 40000, `${length} bytes`);
  }
});

test("Chromium: a bundled page, and a worker without a bundler", async (t) => {
  const files = { "/": "<!doctype html>", "/bundle.js": bundle({ entryPoints: ["page.mjs"], minify: true }) };
  for (const name of [
    "worker.mjs",
    ...fs.readdirSync("node_modules/pqov/dist").map((file) => `node_modules/pqov/dist/${file}`),
  ]) {
    files[`/${name}`] = fs.readFileSync(name);
  }
  const server = createServer(({ url }, response) => {
    response.writeHead(url in files ? 200 : 404, {
      "content-type": url === "/" ? "text/html" : "text/javascript",
      "content-security-policy": "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'",
    });
    response.end(files[url]);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close());
  const browser = await tool("playwright-core").chromium.launch({
    executablePath: process.env.PQOV_CHROMIUM,
  });
  try {
    const page = await browser.newPage();
    await page.goto(`http://127.0.0.1:${server.address().port}/`);

    const key = SecretKey.generate();
    const question = [key.publicKey.toJWK(), await signJWT({ sub: "alice" }, key)];
    const ask = (words) =>
      page.evaluate(async (given) => (await import("/bundle.js")).answer(...given), words);
    const { jwk, token, streamed } = await ask(question);
    assert.deepEqual(await verifyJWT(token, PublicKey.fromJWK(jwk)), { sub: "alice" });
    assert.equal(PublicKey.fromJWK(jwk).verify(Uint8Array.from(streamed), "in pieces"), true);
    await assert.rejects(
      ask([SecretKey.generate().publicKey.toJWK(), question[1]]),
      /signature verification failed/,
    );

    // The message is sent before the worker has loaded.
    const fromWorker = await page.evaluate(
      () =>
        new Promise((resolve, reject) => {
          const worker = new Worker("/worker.mjs", { type: "module" });
          worker.onmessage = ({ data }) => resolve({ ...data, signature: [...data.signature] });
          worker.onerror = ({ message }) => reject(new Error(message));
          worker.postMessage({ algorithm: "uov-Ip-r3-pkc-skc", message: "message" });
        }),
    );
    assert.equal(
      PublicKey.fromJWK(fromWorker.jwk).verify(Uint8Array.from(fromWorker.signature), "message"),
      true,
    );
  } finally {
    await browser.close();
  }
});
