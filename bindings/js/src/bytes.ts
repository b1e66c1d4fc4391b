// What callers pass as bytes, and base64.

export type Bytes = ArrayBufferView | ArrayBuffer;

/** A string stands for its UTF-8. */
export type Message = Bytes | string;

const encoder = new TextEncoder();

export function isBytes(value: unknown): value is Bytes {
  return ArrayBuffer.isView(value) || Object.prototype.toString.call(value) === "[object ArrayBuffer]";
}

/** A view of the caller's memory, and not a copy. */
export function viewOf(bytes: Bytes, what: string): Uint8Array {
  if (bytes instanceof Uint8Array) return bytes;
  if (ArrayBuffer.isView(bytes)) return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  if (isBytes(bytes)) return new Uint8Array(bytes);
  throw new TypeError(`${what} must be bytes, such as a Uint8Array`);
}

export function messageBytes(message: Message): Uint8Array {
  if (typeof message !== "string") return viewOf(message, "a message that is no string");
  // The encoder would give several strings the same bytes, and so the same signatures.
  if (!message.isWellFormed()) throw new TypeError("the message has a lone surrogate, and so has no UTF-8");
  return encoder.encode(message);
}

export function areEqual(a: Uint8Array, b: Uint8Array): boolean {
  return a.length === b.length && a.every((byte, i) => byte === b[i]);
}

export function toBase64(bytes: Uint8Array): string {
  let text = "";
  for (let at = 0; at < bytes.length; at += 4096) {
    text += String.fromCharCode.apply(null, bytes.subarray(at, at + 4096) as unknown as number[]);
  }
  return btoa(text);
}

/** Skips white space and needs no padding. Throws for anything else that is not base64. */
export function fromBase64(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

export function toBase64url(bytes: Uint8Array): string {
  return toBase64(bytes).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

// The last character of a short group has bits left over, which must be zero.
const ENDINGS = [/^/, /^$/, /^[AQgw]/, /^[AEIMQUYcgkosw048]/];

/** Whether this is the one spelling of some bytes that RFC 7515 allows. */
export function isBase64url(text: string): boolean {
  return !/[^\w-]/.test(text) && ENDINGS[text.length % 4]?.test(text.slice(-1)) === true;
}

/** For text that isBase64url accepts. */
export function fromBase64url(text: string): Uint8Array {
  return fromBase64(text.replaceAll("-", "+").replaceAll("_", "/"));
}
