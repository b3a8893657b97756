// Times programs against each other, and prints the results as Markdown tables.

/** Once a program has used this much time in total, it skips the remaining rounds. */
const PATIENCE_SECONDS = 20;

/**
 * Runs the contenders in turn, round after round, so that a change in the machine's load affects them all alike.
 * Returns the name, the sorted times and the first result of each. An undefined contender is skipped. A contender whose
 * result includes `times` has run all of its rounds itself.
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

/** Formats the ratio of `entry`'s time to `base`'s, with the lowest and highest ratio that their ranges allow. */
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
