// Draws the picture that a chat shows beside a link to the site: four steps of the home page's first run.

import type { RunData } from "./engine/run-data.js";
import { withCommas } from "./engine/table/text.js";
import { fillBox, tiles } from "./views/draw/painter.js";
import { SvgPainter } from "./views/draw/svg.js";
import { DARK } from "./views/palette.js";
import { stage } from "./views/stage/index.js";
import { cameraOf } from "./views/view.js";

const SIZE = { width: 1200, height: 630 };
const STEPS = [0, 300, 2000, 50_000];
const ROW = { x: 32, y: 256, width: 1136, height: 284 };

/** Returns the picture as SVG text. `runAt` returns the run at a step. */
export function linkPreview(runAt: (step: number) => RunData): string {
  const painter = new SvgPainter(() => "");
  const { page, ink, muted } = DARK.tokens;
  const middle = SIZE.width / 2;
  fillBox(painter, { x: 0, y: 0, ...SIZE }, { fill: page });
  painter.text("Topodrape", middle, 100, { color: ink, size: 92, bold: true, align: "center" });
  painter.text("Watch maps learn, one small tug at a time.", middle, 194, { color: muted, size: 38, align: "center" });
  for (const [at, box] of tiles(ROW, STEPS.length, STEPS.length).entries()) {
    const run = runAt(STEPS[at]);
    const viewState = { palette: DARK, fontSize: 11, camera: cameraOf(run), paused: true, bare: true };
    stage.draw({ painter, box, run, runs: [run], viewState });
    const caption = `Step ${withCommas(run.frame.step)}`;
    painter.text(caption, box.x + box.width / 2, box.y + box.height + 28, { color: muted, size: 24, align: "center" });
  }
  return painter.document(SIZE.width, SIZE.height);
}
