// The table of marks, with the share of the class that solved each task.

import { mean } from "d3-array";
import { html, nothing } from "lit";
import type { Block } from "../../lesson/format/lesson.js";
import { pointsInWords } from "../../lesson/marks/score.js";
import { hasIds, type Mark, type Row } from "./gradebook.js";

const KINDS = { prediction: "Prediction", "by-hand": "By hand", exercise: "Exercise", figure: "" };

const taskHeading = ({ kind, points }: Block, at: number) =>
  html`<th scope="col">Task ${at + 1} <small>${KINDS[kind]}, ${pointsInWords(points)}</small></th>`;

function markCell({ isAnswered, isRight, points, tries, reason }: Mark) {
  if (!isAnswered) return html`<td class="missed">– <small>no answer</small></td>`;
  const triesText = tries && `${tries} ${tries === 1 ? "try" : "tries"}`;
  const detail = reason ? "not judged" : triesText;
  return html`<td class=${isRight ? "" : "missed"}>${points} ${detail ? html`<small>${detail}</small>` : nothing}</td>`;
}

export function marksTable(tasks: Block[], rows: Row[]) {
  const withIds = hasIds(rows);
  const percent = (of: (row: Row) => number) => `${Math.round(mean(rows, of) ?? 0)}%`;
  const solvedBy = (_: Block, at: number) => html`<td>${percent(({ marks }) => (marks[at].isRight ? 100 : 0))}</td>`;
  const line = ({ name, id, marks, score }: Row) => html`<tr>
    <th scope="row">${name}</th> ${withIds ? html`<td>${id}</td>` : nothing} ${marks.map(markCell)}
    <td class="total">${score.points}</td> <td class="total">${score.percent}%</td>
  </tr>`;
  const remarks = rows.flatMap(({ name, id, remarks }) =>
    remarks.map((it) => html`<li><b>${name || id}:</b> ${it}</li>`),
  );
  return html`<div class="scroller" tabindex="0" role="group" aria-label="Marks"><table>
      <thead><tr>
        <th scope="col">Name</th>${withIds ? html`<th scope="col">ID</th>` : nothing}${tasks.map(taskHeading)}
        <th scope="col">Points <small>of ${rows[0].score.most}</small></th><th scope="col">Percent</th>
      </tr></thead>
      <tbody>${rows.map(line)}</tbody>
      <tfoot><tr>
        <th scope="row" colspan=${withIds ? 2 : 1}>Solved by</th> ${tasks.map(solvedBy)}
        <td colspan="2">${percent(({ score }) => score.percent)} <small>mean mark</small></td>
      </tr></tfoot>
    </table></div>
    ${remarks.length ? html`<h3>Remarks</h3><ul class="remarks">${remarks}</ul>` : nothing}`;
}
