import { html } from "lit";
import type { Table } from "../../engine/table/table.js";
import type { Fix, Note } from "../../engine/types.js";

type Apply = (changes: string) => unknown;

/** Shows a note within running text, with its fixes as links. */
export function noteText({ text, fixes }: Note, apply: Apply) {
  const link = ({ label, changes }: Fix) =>
    html`<button type="button" class="link" @click=${() => apply(changes)}>${label}</button> `;
  return html`${text} ${fixes.map(link)}`;
}

/** Shows a note that the user should act on, on a line of its own. */
export function warning({ text, fixes }: Note, apply: Apply) {
  return html`<div class="warning" role="status">
    <p>${text}</p>
    ${fixes.map(({ label, changes }) => html`<button type="button" @click=${() => apply(changes)}>${label}</button>`)}
  </div>`;
}

/** Returns a workbook's notes as warnings, because they report hidden content that the map has learned from. */
export const notesOf = (table?: Table): Note[] =>
  table?.workbook?.notes.map((text) => ({ text, is_warning: true, fixes: [] })) ?? [];
