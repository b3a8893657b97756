import { expect, test } from "vitest";
import { shortened, textWidth } from "../www/views/draw/painter.ts";
import { shortenedApart } from "../www/views/draw/titles.ts";

test("names that share their start keep the part that differs, within the width", () => {
  const names = ["temperature_at_noon_min", "temperature_at_noon_max", "temperature_at_night", "rain"];
  const titles = shortenedApart(names, 11, 70);
  expect(new Set(titles).size).toBe(4);
  expect(titles[3]).toBe("rain");
  for (const title of titles) expect(textWidth(title, 11)).toBeLessThanOrEqual(70);
});

test("a shortened text fits its width, however wide its letters are, and keeps whole letters", () => {
  for (const text of ["WWWWWWWWiiiiiiii", "iiiiiiiiiiiiWWWWWWWW", "名前名前名前名前", "🌲".repeat(9)]) {
    const short = shortened(text, 10, 60);
    expect(short).toMatch(/…$/);
    expect(short.isWellFormed()).toBe(true);
    expect(textWidth(short, 10)).toBeLessThanOrEqual(60);
    expect(textWidth(short, 10)).toBeGreaterThan(49);
  }
  expect(shortened("iiiiiiiiiiii", 10, 60)).toBe("iiiiiiiiiiii");
});
