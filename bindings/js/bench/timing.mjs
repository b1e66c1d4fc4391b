// Times calls side by side. They take turns, so that a busy machine slows them alike.

const ROUNDS = 15;
const ROUND_MS = 15;

function microseconds(call) {
  const start = performance.now();
  let count = 0;
  do {
    for (let i = 0, more = count + 1; i < more; i++, count++) call();
  } while (performance.now() - start < ROUND_MS);
  return ((performance.now() - start) * 1000) / count;
}

/** The microseconds that each call takes in its fastest round. */
export function fastest(calls) {
  const best = calls.map(() => Infinity);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [i, call] of calls.entries()) best[i] = Math.min(best[i], microseconds(call));
  }
  return best;
}

export function row(...cells) {
  console.log(`| ${cells.join(" | ")} |`);
}

export const figure = (value) => Number(value.toPrecision(3)).toLocaleString("en");

export function valid(verdict) {
  if (!verdict) throw new Error("a valid signature was refused");
}
