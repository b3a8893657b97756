// The first lines of a file in the review dialog, where a click sets the line of names and the first row.

import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import type { LinePreview, Preview } from "../../engine/types.js";

export function firstLines({ first_lines: lines }: Preview, change: (changes: string) => unknown, swap: () => unknown) {
  if (lines.length === 0) return nothing;
  const namesLine = lines.find((line) => line.has_names)?.number;
  const firstRow = lines.find((line) => line.is_row)?.number;
  // The names must stay above the rows, so a choice of either line can move the other.
  const chooseNames = (line: number) =>
    change(`header=&names_line=${line}&first_row=${Math.max(firstRow ?? 0, line + 1)}`);
  const chooseFirstRow = (line: number) =>
    change(
      namesLine !== undefined && namesLine < line
        ? `header=&names_line=${namesLine}&first_row=${line}`
        : `header=no&names_line=&first_row=${line}`,
    );
  const radio = (name: string, line: number, isChosen: boolean, choose: (line: number) => unknown) =>
    html`<td><input type="radio" name=${name} aria-label="${name} on line ${line}" .checked=${live(isChosen)} @change=${() => choose(line)} /></td>`;
  const row = ({ number, cells, has_names, is_row }: LinePreview) =>
    html`<tr class=${has_names || is_row ? "" : "ignored"}>
      <th scope="row">${number}</th>
      ${radio("Names", number, has_names, chooseNames)}${radio("First row", number, number === firstRow, chooseFirstRow)}
      <td>${cells.map((cell) => html`<span class="cell">${cell}</span>`)}</td>
    </tr>`;
  return html`<details class="first-lines">
    <summary>Choose the names and the first row, or swap rows and columns</summary>
    <div class="scroller" tabindex="0" role="group" aria-label="First lines">
      <table>
        <thead><tr><th scope="col">Line</th><th scope="col">Names</th><th scope="col">First row</th><th scope="col">Cells</th></tr></thead>
        <tbody>${lines.map(row)}</tbody>
      </table>
    </div>
    <button type="button" @click=${swap}>Swap rows and columns</button>
  </details>`;
}
