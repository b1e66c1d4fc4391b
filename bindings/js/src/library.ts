// The instance of the WebAssembly module, and its memory.

import { badKey, PqovError } from "./errors.js";
import type { Exports, Pointer, Status } from "./exports.js";
import hex from "./module.js";

const OK = 0;
const ERR_SIGNATURE = -1;
const ERR_MEMORY = -4;
const ERR_SECRET_KEY = -9;

/** An exception must not pass through C, which would then neither wipe nor free. */
function random(out: Pointer, len: number): number {
  try {
    crypto.getRandomValues(heap().subarray(out, out + len));
    return 0;
  } catch {
    return 1;
  }
}

function moduleBytes(): Uint8Array<ArrayBuffer> {
  const digit = (at: number) => (hex.charCodeAt(at) & 15) + 9 * (hex.charCodeAt(at) >> 6);
  const bytes = new Uint8Array(hex.length / 2);
  for (let i = 0; i < bytes.length; i++) bytes[i] = 16 * digit(2 * i) + digit(2 * i + 1);
  return bytes;
}

// Not with await, during which a worker would lose the messages that are sent to it.
const instance = new WebAssembly.Instance(new WebAssembly.Module(moduleBytes()), { host: { random } });
export const c = instance.exports as unknown as Exports;

let view = new Uint8Array(c.memory.buffer);

/** All of the memory. Any call into the module may grow it, which empties the views from before. */
export function heap(): Uint8Array<ArrayBuffer> {
  if (view.length === 0) view = new Uint8Array(c.memory.buffer);
  return view;
}

export function copyOut(at: Pointer, len: number): Uint8Array<ArrayBuffer> {
  return heap().slice(at, at + len);
}

export function wordAt(at: Pointer): number {
  return new DataView(c.memory.buffer).getUint32(at, true);
}

export function textAt(at: Pointer): string {
  return String.fromCharCode(...heap().subarray(at, heap().indexOf(0, at)));
}

export function check(status: Status): void {
  if (status === OK) return;
  const reason = textAt(c.pqov_strerror(status));
  throw status === ERR_SECRET_KEY ? badKey(reason) : new PqovError("ERR_PQOV_FAILED", reason);
}

/** Whether a signature is valid. Throws if the library could not tell. */
export function verdictOf(status: Status): boolean {
  if (status === ERR_SIGNATURE) return false;
  check(status);
  return true;
}

export function allocate(len: number): Pointer {
  const at = c.heap_allocate(Math.max(len, 1));
  check(at === 0 ? ERR_MEMORY : OK);
  return at;
}

export interface Blocks {
  room(len: number): Pointer;
  bytes(bytes: Uint8Array): Pointer;
  words(words: readonly number[]): Pointer;
}

/** Lends blocks of the memory to a function, and then wipes and frees them. */
export function withBlocks<T>(use: (blocks: Blocks) => T): T {
  const taken: [Pointer, number][] = [];
  const blocks: Blocks = {
    room(len) {
      const at = allocate(len);
      taken.push([at, len]);
      return at;
    },
    bytes(bytes) {
      const at = blocks.room(bytes.length);
      heap().set(bytes, at);
      return at;
    },
    words(words) {
      const at = blocks.room(4 * words.length);
      const data = new DataView(c.memory.buffer);
      for (const [i, word] of words.entries()) data.setUint32(at + 4 * i, word, true);
      return at;
    },
  };
  try {
    return use(blocks);
  } finally {
    for (const [at, len] of taken) {
      heap().fill(0, at, at + len);
      c.heap_free(at);
    }
  }
}

/** Calls a function that makes an object, and returns the object. */
export function made(make: (out: Pointer, blocks: Blocks) => Status): Pointer {
  return withBlocks((blocks) => {
    const out = blocks.room(4);
    check(make(out, blocks));
    return wordAt(out);
  });
}
