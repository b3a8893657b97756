import { expect, test } from "vitest";
import { textWidth } from "../www/views/draw/painter.ts";
import { shortenedApart } from "../www/views/draw/titles.ts";

test("names that share their start keep the part that differs, within the width", () => {
  const names = ["temperature_at_noon_min", "temperature_at_noon_max", "temperature_at_night", "rain"];
  const titles = shortenedApart(names, 11, 70);
  expect(new Set(titles).size).toBe(4);
  expect(titles[3]).toBe("rain");
  for (const title of titles) expect(textWidth(title, 11)).toBeLessThanOrEqual(70);
});
