// Numbers and users' words as text.

const ESCAPES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

/** Also drops the control characters that XML forbids. */
export function escapeHtml(text: string): string {
  return text.replace(/[&<>"]|\p{Cc}/gu, (letter) => ESCAPES[letter] ?? " ");
}

const grouping = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 });

export const withCommas = (count: number): string => grouping.format(count);

export const counted = (count: number, noun: string): string => `${withCommas(count)} ${noun}${count === 1 ? "" : "s"}`;

const needsExponent = (size: number) => size !== 0 && (size < 1e-4 || size >= 1e13);

/** A measurement to a few significant digits. Large values keep all their whole digits. */
export function rounded(value: number, digits = 3): string {
  const size = Math.abs(value);
  if (needsExponent(size)) return minus(value.toExponential(digits - 1).replace(/\.?0+e/, "e"));
  return minus(size >= 10 ** digits ? withCommas(value) : String(Number(value.toPrecision(digits))));
}

const MULTIPLES = [
  { from: 1e9, unit: 1e9, letter: "B" },
  { from: 1e6, unit: 1e6, letter: "M" },
  { from: 1e4, unit: 1e3, letter: "k" },
];

/** A round number for an axis: 20k, 1.5M. */
export function brief(value: number): string {
  const size = Math.abs(value);
  if (needsExponent(size)) return rounded(value);
  const { unit, letter } = MULTIPLES.find(({ from }) => size >= from) ?? { unit: 1, letter: "" };
  return minus(Number((value / unit).toPrecision(12)) + letter);
}

const minus = (text: string) => text.replaceAll("-", "−");

const MS_PER_DAY = 86_400_000;

/** Writes a number of days since 1970 as a date, such as 2024-03-01. */
export const dateText = (days: number, withTime = false): string =>
  new Date(Math.round(days * MS_PER_DAY))
    .toISOString()
    .slice(0, withTime ? 16 : 10)
    .replace("T", " ");

/** Writes two values of one column with enough digits to tell them apart. */
export function pairText(a: number, b: number, { is_date, unit }: { is_date: boolean; unit: string }): string[] {
  const gap = Math.abs(a - b);
  if (is_date) return [a, b].map((days) => dateText(days, gap < 2 && gap > 0));
  const digits = gap ? Math.ceil(Math.log10(Math.max(Math.abs(a), Math.abs(b)) / gap)) + 2 : 0;
  return [a, b].map((value) => `${rounded(value, Math.min(Math.max(digits, 3), 12))} ${unit}`.trim());
}

/** Cuts a text to at most `most` characters, without splitting a character. */
export function cutTo(text: string, most: number): string {
  const letters = text.length > most ? [...text] : [];
  return letters.length > most ? `${letters.slice(0, most - 1).join("")}…` : text;
}
