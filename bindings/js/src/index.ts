// The entry point pqov.

export { SecretKey, type WriteOptions } from "./secret-key.js";
export * from "./verify.js";
