// PEM, as people save it and paste it.

import { type Bytes, fromBase64, toBase64, viewOf } from "./bytes.js";
import { checkFileLength } from "./der.js";
import { badKey } from "./errors.js";

type Label = "PUBLIC KEY" | "PRIVATE KEY";

export function writePEM(label: Label, der: Uint8Array): string {
  return `-----BEGIN ${label}-----\n${toBase64(der).replace(/.{1,64}/g, "$&\n")}-----END ${label}-----\n`;
}

/** UTF-16 shows in its byte-order mark, or in the zero of its first character. */
function encodingOf([first, second]: Uint8Array): string {
  if (first === 0xfe || first === 0) return "utf-16be";
  return first === 0xff || second === 0 ? "utf-16le" : "utf-8";
}

export function textOf(file: string | Bytes): string {
  const given = typeof file === "string" ? file : viewOf(file, "PEM that is no string");
  checkFileLength(given.length);
  return typeof given === "string" ? given : new TextDecoder(encodingOf(given)).decode(given);
}

function whyAbsent(label: Label, text: string): string {
  if (label === "PRIVATE KEY" && text.includes("-----BEGIN ENCRYPTED PRIVATE KEY-----")) {
    return "the key is encrypted: decrypt it first, with `pqov convert --decrypt`";
  }
  const other = /-----BEGIN ([A-Z0-9 ]{1,40})-----/.exec(text)?.[1];
  return other ? `the PEM has a ${other}, and no ${label}` : `the text has no line -----BEGIN ${label}-----`;
}

/** The contents of the first block that has this label. */
export function readPEM(label: Label, file: string | Bytes): Uint8Array {
  // PEM is ASCII, so without its zeros UTF-16 that was taken for UTF-8 is too.
  const text = textOf(file).replaceAll("\0", "");
  const begin = `-----BEGIN ${label}-----`;
  const start = text.indexOf(begin);
  if (start < 0) throw badKey(whyAbsent(label, text));
  const margin = text.slice(
    Math.max(text.lastIndexOf("\n", start), text.lastIndexOf("\r", start)) + 1,
    start,
  );
  if (/^[\s>]*#/.test(margin))
    throw badKey(`the ${label} is commented out: remove the "#", or the whole block`);
  if (label === "PUBLIC KEY" && text.includes("-----BEGIN CERTIFICATE-----")) {
    throw badKey(
      "the PEM also has a CERTIFICATE, which is not read and may hold another key: keep only the key",
    );
  }
  const end = text.indexOf(`-----END ${label}-----`, start);
  if (end < 0) throw badKey(`the PEM is cut short: it has no line -----END ${label}-----`);
  // Mail quotes lines with ">", and a setting of one line spells its line breaks with a backslash.
  const base64 = text.slice(start + begin.length, end).replace(/[\s>]|\\[rn]/g, "");
  try {
    return fromBase64(base64);
  } catch {
    throw badKey(`the ${label} in the PEM is damaged: it is not base64`);
  }
}
