// The entry point pqov/verify, and all of pqov that needs no secret key.

export { type Algorithm, algorithms } from "./algorithms.js";
export type { Bytes, Message } from "./bytes.js";
export type { ReadOptions } from "./der.js";
export { type ErrorCode, PqovError } from "./errors.js";
export type { JWK } from "./jwk.js";
export { KeySet } from "./key-set.js";
export type { Pieces } from "./messages.js";
export { setPreparedKeyLimit } from "./prepared.js";
export { PublicKey } from "./public-key.js";
