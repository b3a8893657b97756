// Draws the merge tree, from one group on the left to many groups on the right. The thickness of each band shows its
// number of rows.

import { type RunData, settingOf } from "../../engine/run-data.js";
import { counted, withCommas } from "../../engine/table/text.js";
import type { Branch } from "../../engine/types.js";
import { drawNotice } from "../draw/legend.js";
import { type Box, fillBox, inset, textWidth } from "../draw/painter.js";
import { groupColor, inkOn } from "../palette.js";
import { groupQuestions, hasMergeTree } from "../stage/layers.js";
import type { Drawing, View } from "../view.js";

type Groups = NonNullable<RunData["answers"]["groups"]>;

const GAP = 1.5;

/** Returns the number of groups at the right end of the tree. */
export const mostGroups = ({ branches }: Groups): number => Math.max(1, ...branches.map(({ counts }) => counts[1]));

function headline({ count, found }: Groups): string {
  if (count !== found) return `Cut into ${counted(count, "group")}`;
  return found === 1 ? "No clear groups" : `${count} groups`;
}

function drawBranch({ painter, viewState }: Drawing, plot: Box, groups: Groups, branch: Branch): void {
  const { palette, fontSize } = viewState;
  const [first, last] = branch.counts;
  const across = plot.width / mostGroups(groups);
  const down = plot.height / groups.branches[0].rows;
  const band = {
    x: plot.x + (first - 1) * across,
    y: plot.y + branch.offset * down,
    width: (last - first + 1) * across - GAP,
    height: Math.max(branch.rows * down - GAP, 0.8),
  };
  const color = last < groups.count ? palette.tokens.line : groupColor(palette, groups.labels[branch.unit]);
  fillBox(painter, band, { fill: color, alpha: first > groups.count ? 0.3 : 1 });

  const isAtCut = first <= groups.count && groups.count <= last;
  const rows = withCommas(branch.rows);
  const size = 0.9 * fontSize;
  if (isAtCut && !viewState.bare && band.height > size && band.width > textWidth(rows, size))
    painter.text(rows, band.x + band.width / 2, band.y + band.height / 2, {
      color: inkOn(color),
      size,
      align: "center",
    });
}

function drawCounts({ painter, viewState }: Drawing, plot: Box, groups: Groups): void {
  const { tokens } = viewState.palette;
  const size = viewState.fontSize;
  const most = mostGroups(groups);
  const across = plot.width / most;
  const stride = Math.ceil(Math.max(1.6 * size, textWidth(`${most} `, size) - 0.1 * size) / across);
  for (let count = 1; count <= most; count++) {
    const isCut = count === groups.count;
    const hasRoom = count % stride === 0 && Math.abs(count - groups.count) >= stride;
    const type = { color: isCut ? tokens.ink : tokens.muted, size, bold: isCut, align: "center" } as const;
    if (isCut || hasRoom)
      painter.text(String(count), plot.x + (count - 0.5) * across, plot.y + plot.height + size, type);
  }
  const cut = plot.x + groups.count * across - GAP / 2;
  painter.path({ stroke: tokens.ink, width: GAP }, (pen) => {
    pen.moveTo(cut, plot.y - 3);
    pen.lineTo(cut, plot.y + plot.height + 2);
  });
}

export const groups: View = {
  id: "groups",
  applies: hasMergeTree,
  needs: groupQuestions,
  aspect: () => 2.2,
  draw(drawing) {
    const { painter, run, viewState, box } = drawing;
    const found = run.answers.groups;
    const waitsForTheEnd = groupQuestions(run).length === 0;
    if (!found?.branches.length) return drawNotice(drawing, waitsForTheEnd ? "Shown when the run ends" : "Computing…");
    const size = viewState.fontSize;
    const plot = viewState.bare ? box : inset(box, 1.9 * size, 0, 1.7 * size, 0);
    for (const branch of found.branches) drawBranch(drawing, plot, found, branch);
    if (!viewState.bare) {
      const { ink, muted } = viewState.palette.tokens;
      const line = box.y + 0.8 * size;
      painter.text(headline(found), box.x, line, { color: ink, size, bold: true });
      if (box.width > 24 * size)
        painter.text("rows per group", box.x + box.width, line, { color: muted, size, align: "right" });
      drawCounts(drawing, plot, found);
    }
    const most = mostGroups(found);
    const cutAt = (count: number) => `groups=${Math.min(Math.max(count, 1), most)}`;
    const chosen = Number(settingOf(run, "groups")) || found.count;
    return {
      choose: ([x]) => cutAt(Math.ceil((most * (x - plot.x)) / plot.width)),
      nudge: (notches) => cutAt(chosen + notches),
    };
  },
  describe: ({ answers }) => answers.groups?.verdict.text ?? "Computing.",
};
