import { expect, test } from "vitest";
import { withLegend } from "../www/views/draw/legend.ts";
import { RecordingPainter } from "../www/views/draw/recording.ts";
import { LIGHT } from "../www/views/palette.ts";

function legend(count, mostRows, state) {
  const painter = new RecordingPainter();
  const keys = Array.from({ length: count }, (_, at) => ({ label: `class ${at}`, mark: "dot", color: "red" }));
  const drawing = {
    painter,
    box: { x: 0, y: 0, width: 200, height: 300 },
    viewState: { palette: LIGHT, fontSize: 12, ...state },
  };
  const room = withLegend(drawing, keys, mostRows);
  return { room, texts: painter.recording.calls.filter(({ kind }) => kind === "text") };
}

test("a legend counts the keys that it has no room for", () => {
  const { texts } = legend(9, 2);
  expect(texts.at(-1).text).toBe(`and ${9 - (texts.length - 1)} more`);
});

test("a printed legend is whole, and stays out of the room that it leaves", () => {
  const { texts, room } = legend(9, 2, { printed: true });
  expect(texts).toHaveLength(9);
  for (const { y } of texts) expect(y - 6).toBeGreaterThan(room.height);
});
