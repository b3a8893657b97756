// The list of columns in the review dialog, which shows what each column holds and how it is used.

import { html } from "lit";
import type { Choice, ColumnPreview, Preview, Role } from "../../engine/types.js";
import { options } from "../../ui/controls/parameter.js";
import { targetValue } from "../../ui/controls/play-bar.js";

const ROLES: Choice[] = [
  { id: "feature", label: "Feature" },
  { id: "categories", label: "Categories" },
  { id: "label", label: "Label" },
  { id: "ignored", label: "Ignored" },
];

/**
 * Returns the change to the `columns` key that gives one column a new role. A new label column replaces the old one.
 */
function choosing(columns: ColumnPreview[], chosen: number, role: Role): string {
  const items = columns.flatMap((column, at) => {
    const givesWay = role === "label" && column.role === "label";
    const kept = givesWay ? "ignored" : column.role;
    return at === chosen || column.is_chosen ? `${at + 1}${(at === chosen ? role : kept)[0]}` : [];
  });
  return `columns=${items.join()}`;
}

export function columnTable(preview: Preview, shown: number, change: (changes: string) => unknown) {
  const { columns, first_rows, is_distance_matrix } = preview;
  const line = ({ name, role, content, missing }: ColumnPreview, at: number) => {
    const offered = ROLES.filter(({ id }) => id === role || id !== "feature" || content !== "text");
    const choose = (event: Event) => change(choosing(columns, at, targetValue(event) as Role));
    return html`<tr class=${role}>
      <th scope="row">${name}</th>
      <td><select aria-label="Use of ${name}" ?disabled=${is_distance_matrix} @change=${choose}>${options(offered, role)}</select></td>
      <td>${content}${missing ? `, ${missing} missing` : ""}</td>
      <td>${first_rows.map((row) => html`<span class="cell">${row[at]}</span>`)}</td>
    </tr>`;
  };
  return html`<table>
    <thead><tr><th scope="col">Column</th><th scope="col">Use as</th><th scope="col">Holds</th><th scope="col">First values</th></tr></thead>
    <tbody>${columns.slice(0, shown).map(line)}</tbody>
  </table>`;
}
