import { shortened, textWidth } from "./painter.js";

function sharedStart(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

/** Shortens each of `names` to fit `width`. If two names would then look the same, each keeps the part that differs. */
export function shortenedApart(names: string[], size: number, width: number): string[] {
  const plain = names.map((name) => shortened(name, size, width));
  return names.map((name, at) => {
    const alike = names.filter((_, other) => other !== at && plain[other] === plain[at]);
    if (!alike.length) return plain[at];
    const shared = Math.max(...alike.map((other) => sharedStart(name, other)));
    let start = shared;
    while (start > 0 && textWidth(`…${name.slice(start - 1)}`, size) <= width) start--;
    return shortened(`…${name.slice(start)}`, size, width);
  });
}
