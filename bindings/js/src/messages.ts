// How messages reach the module: whole, in pieces or in batches. None makes its memory grow with its length.

import { type Message, messageBytes } from "./bytes.js";
import type { Pointer } from "./exports.js";
import { algorithms } from "./algorithms.js";
import { allocate, type Blocks, c, check, heap, made } from "./library.js";

export type Pieces = Iterable<Message> | AsyncIterable<Message>;

export const PIECE_BYTES = 65536;
const BATCH_COUNT = 256;

// Any call may use these two, and none keeps anything there while a caller's code runs.
export const pieceRoom = allocate(PIECE_BYTES);
export const signatureRoom = allocate(Math.max(...algorithms.map((algorithm) => algorithm.signatureBytes)));

function absorb(stream: Pointer, bytes: Uint8Array): void {
  for (let at = 0; at < bytes.length; at += PIECE_BYTES) {
    const piece = bytes.subarray(at, at + PIECE_BYTES);
    heap().set(piece, pieceRoom);
    check(c.pqov_stream_update(stream, pieceRoom, piece.length));
  }
}

export function withStream<T>(bytes: Uint8Array, finish: (stream: Pointer) => T): T {
  const stream = made((out) => c.pqov_stream_init(out));
  try {
    absorb(stream, bytes);
    return finish(stream);
  } finally {
    c.pqov_stream_free(stream);
  }
}

export async function withPieces<T>(pieces: Pieces, finish: (stream: Pointer) => T): Promise<T> {
  const stream = made((out) => c.pqov_stream_init(out));
  try {
    for await (const piece of pieces) absorb(stream, messageBytes(piece));
    return finish(stream);
  } finally {
    c.pqov_stream_free(stream);
  }
}

/** An array only: a generator could reuse one buffer for every message. */
export function checkArray(items: readonly unknown[], what: string): void {
  if (!Array.isArray(items)) throw new TypeError(`${what} must be an array`);
}

/** The results for all items, in order. Those that are alone or long go to `one`, and the rest to `many`. */
export function inBatches<Item extends { message: Uint8Array }, Result>(
  items: readonly Item[],
  isAlone: (item: Item) => boolean,
  one: (item: Item) => Result,
  many: (batch: Item[]) => Result[],
): Result[] {
  const results = new Map<Item, Result>();
  const short = items.filter((item) => item.message.length <= PIECE_BYTES / 16 && !isAlone(item));
  for (let at = 0; at < short.length; at += BATCH_COUNT) {
    const batch = short.slice(at, at + BATCH_COUNT);
    for (const [i, result] of many(batch).entries()) results.set(batch[i] as Item, result);
  }
  return items.map((item) => results.get(item) ?? one(item));
}

/** The array of pointers and the array of lengths. */
export function placeBatch(blocks: Blocks, batch: readonly { message: Uint8Array }[]): [Pointer, Pointer] {
  const lengths = batch.map(({ message }) => message.length);
  let end = blocks.room(lengths.reduce((sum, len) => sum + len, 0));
  const pointers = batch.map(({ message }) => {
    heap().set(message, end);
    return (end += message.length) - message.length;
  });
  return [blocks.words(pointers), blocks.words(lengths)];
}
