import { DARK, LIGHT } from "./palette.js";

function rule(tokens: Record<string, string>, priority = ""): string {
  return `body{${Object.entries(tokens)
    .map(([name, color]) => `--${name}:${color}${priority}`)
    .join(";")}}`;
}

/**
 * Returns a style sheet that gives a page the colors of the system's theme. Paper is white whatever the screen shows, so
 * the rule for printing overrides any colors that a script has set.
 */
export function themeStyles(): string {
  const onPaper = rule({ ...LIGHT.tokens, page: "#fff" }, "!important");
  return `${rule(LIGHT.tokens)}@media(prefers-color-scheme:dark){${rule(DARK.tokens)}}@media print{${onPaper}}`;
}
