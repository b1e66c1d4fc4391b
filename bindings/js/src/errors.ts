export type ErrorCode =
  /** The name is unknown, or the algorithm cannot do what was asked. */
  | "ERR_PQOV_ALGORITHM"
  /** A key is malformed or damaged, or is not of the kind that was asked for. */
  | "ERR_PQOV_KEY"
  /** There was no memory or no randomness, or a signature failed its own check and was withheld. */
  | "ERR_PQOV_FAILED";

/** What this package throws, apart from a TypeError or a RangeError for a mistake in a call. */
export class PqovError extends Error {
  override readonly name = "PqovError";

  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }
}

export function badKey(message: string): PqovError {
  return new PqovError("ERR_PQOV_KEY", message);
}

/** Someone else's value, made short and safe to print. */
export function quoted(value: unknown): string {
  const text =
    typeof value === "string"
      ? JSON.stringify(value.slice(0, 100))
      : `(${value === null ? "null" : typeof value})`;
  return text.replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
