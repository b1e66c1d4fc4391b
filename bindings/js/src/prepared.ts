// Prepared keys in the module's memory.
//
// The garbage collector cannot see that memory, and runs no finalizer while a loop is busy. So prepared keys
// are a cache with a limit: a key object holds its own bytes, and prepares them again if it must.

import type { Pointer } from "./exports.js";
import { c } from "./library.js";

const MOST_BYTES = 2 ** 30;
let limit = 64 * 2 ** 20;
let clock = 0;

const cache = new Set<Prepared>();
const collected = new FinalizationRegistry<Prepared>((prepared) => {
  prepared.release();
});

/** One key's place in the cache. It must not refer to the key, or the key would never be collected. */
export class Prepared {
  #pointer: Pointer = 0;
  #lastUse = 0;

  constructor(private readonly free: (pointer: Pointer) => void) {}

  /** 0 if it is not in the cache. The pointer lasts until another key is prepared. */
  use(): Pointer {
    this.#lastUse = ++clock;
    return this.#pointer;
  }

  keep(pointer: Pointer, key: object): Pointer {
    this.release();
    Prepared.trim();
    this.#pointer = pointer;
    cache.add(this);
    collected.register(key, this, this);
    return this.use();
  }

  release(): void {
    if (!cache.delete(this)) return;
    collected.unregister(this);
    this.free(this.#pointer);
    this.#pointer = 0;
  }

  /** Releases the keys that have been idle longest. */
  static trim(): void {
    if (c.heap_in_use() <= limit) return;
    for (const prepared of [...cache].sort((a, b) => a.#lastUse - b.#lastUse)) {
      if (c.heap_in_use() <= limit) break;
      prepared.release();
    }
  }
}

/** Sets how much memory prepared keys may take: 64 MiB at first, and at most 1 GiB. 0 wipes them now. */
export function setPreparedKeyLimit(bytes: number): void {
  if (!Number.isInteger(bytes) || bytes < 0 || bytes > MOST_BYTES) {
    throw new RangeError(`the limit must be a whole number of bytes from 0 to ${MOST_BYTES}`);
  }
  limit = bytes;
  Prepared.trim();
}
