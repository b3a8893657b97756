// Times contenders against each other, and prints Markdown tables.

/** A contender that has taken this long in all sits out the remaining rounds. */
const PATIENCE_SECONDS = 20;

/**
 * Runs the contenders in turn, round after round, so that a change in the machine's load meets them all.
 * Gives each one's name, sorted times and first result. An undefined contender is left out, and one that gives
 * `times` has run all its rounds.
 */
export async function race(contenders, rounds) {
  const entries = Object.entries(contenders).flatMap(([name, start]) => (start ? [{ name, start, times: [] }] : []));
  for (let round = 0; round < rounds; round++) {
    for (const entry of entries.filter(({ times, result }) => sum(times) < PATIENCE_SECONDS && !result?.times)) {
      const result = await entry.start(round === 0);
      entry.result ??= result;
      entry.times = (result.times ?? [...entry.times, result.seconds]).sort((a, b) => a - b);
    }
  }
  return entries;
}

export const sum = (values) => values.reduce((total, value) => total + value, 0);
export const median = (sorted) => (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
export const figure = (value) => value.toLocaleString("en-US", { maximumSignificantDigits: 3 });

const withRange = (middle, low, high) =>
  `${figure(middle)} (${low === high ? "one run" : `${figure(low)}–${figure(high)}`})`;

export const seconds = ({ times }) => withRange(median(times), times[0], times.at(-1));

/** How many times as long `entry` took as `base`, from the least to the most that their ranges allow. */
export function ratio(entry, base) {
  if (entry === base) return "1";
  const [a, b] = [entry.times, base.times];
  return withRange(median(a) / median(b), a[0] / b.at(-1), a.at(-1) / b[0]);
}

export function printTable(title, rows) {
  const headers = Object.keys(rows[0]);
  const lines = [headers, ...rows.map((row) => headers.map((header) => String(row[header])))];
  const widths = headers.map((_, column) => Math.max(...lines.map((cells) => cells[column].length)));
  lines.splice(
    1,
    0,
    widths.map((width) => "-".repeat(width)),
  );
  console.log(`\n${title}\n`);
  for (const cells of lines) console.log(`| ${cells.map((cell, column) => cell.padEnd(widths[column])).join(" | ")} |`);
}
