// Numbers and users' words as text.

const ESCAPES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

/** Also drops the control characters that XML forbids. */
export function escapeHtml(text: string): string {
  return text.replace(/[&<>"]|\p{Cc}/gu, (letter) => ESCAPES[letter] ?? " ");
}

const grouping = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 });

export const grouped = (count: number): string => grouping.format(count);

export const counted = (count: number, noun: string): string => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;

/** A measurement to a few significant digits. Large values keep all their whole digits. */
export function rounded(value: number, digits = 3): string {
  const size = Math.abs(value);
  if (size !== 0 && (size < 1e-4 || size >= 1e13)) return minus(value.toExponential(digits - 1).replace(/\.?0+e/, "e"));
  return minus(size >= 10 ** digits ? grouped(value) : String(Number(value.toPrecision(digits))));
}

/** A round number for an axis: 20k, 1.5M. */
export function brief(value: number): string {
  const size = Math.abs(value);
  const [unit, letter] = size >= 1e9 ? [1e9, "B"] : size >= 1e6 ? [1e6, "M"] : size >= 1e4 ? [1e3, "k"] : [1, ""];
  return size !== 0 && (size < 1e-4 || size >= 1e13)
    ? rounded(value)
    : minus(Number((value / unit).toPrecision(12)) + letter);
}

const minus = (text: string) => text.replaceAll("-", "−");
