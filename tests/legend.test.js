import { expect, test } from "vitest";
import { withLegend } from "../www/views/draw/legend.ts";
import { RecordingPainter } from "../www/views/draw/recording.ts";
import { LIGHT } from "../www/views/palette.ts";

function legend(count, mostRows, leastRows) {
  const painter = new RecordingPainter();
  const keys = Array.from({ length: count }, (_, at) => ({ label: `class ${at}`, mark: "dot", color: "red" }));
  const drawing = {
    painter,
    box: { x: 0, y: 0, width: 200, height: 300 },
    viewState: { palette: LIGHT, fontSize: 12 },
  };
  const room = withLegend(drawing, keys, mostRows, leastRows);
  return { room, texts: painter.recording.calls.filter(({ kind }) => kind === "text") };
}

test("a legend counts the keys that it has no room for", () => {
  const { texts } = legend(9, 2);
  expect(texts.at(-1).text).toBe(`and ${9 - (texts.length - 1)} more`);
});

test("legends that keep the same rows leave the same room, and stay out of it", () => {
  const short = legend(1, 3, 3);
  const long = legend(6, 3, 3);
  expect(short.room).toEqual(long.room);
  for (const { y } of [...short.texts, ...long.texts]) expect(y - 6).toBeGreaterThan(short.room.height);
});
