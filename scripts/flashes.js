// Prints the table of flashes in docs/accessibility.md. Build first, and then run `node scripts/flashes.js [SECONDS]`.

import { openFilming } from "../tests/flashes/browser.js";
import { RUNS } from "../tests/flashes/runs.js";

const seconds = Number(process.argv[2] ?? 4);
/** The unguarded pictures are measured for comparison, and their first second is enough for that. */
const UNGUARDED_SECONDS = 1;

const percent = (share) => `${Math.round(100 * share)}%`;
const readings = ({ sameSecond, sameMoment }) => `${percent(sameSecond)} / ${percent(sameMoment)}`;
const printRow = (...cells) => console.log(`| ${cells.join(" | ")} |`);

const { film, close } = await openFilming();
try {
  printRow("Run", "Theme", "Without the guard", "General flashes", "Red flashes", "Pictures a second");
  printRow(...Array(6).fill("---"));
  for (const [name, preset] of Object.entries(RUNS)) {
    for (const theme of ["light", "dark"]) {
      const unguarded = await film({ preset, theme, seconds: UNGUARDED_SECONDS, isGuarded: false });
      const { general, red, picturesPerSecond } = await film({ preset, theme, seconds });
      printRow(name, theme, ...[unguarded.general, general, red].map(readings), Math.round(picturesPerSecond));
    }
  }
} finally {
  await close();
}
