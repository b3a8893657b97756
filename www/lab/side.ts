// The column of linked views. The preset's `views` key says which views show, and in what order.

import { html } from "lit";
import { live } from "lit/directives/live.js";
import { repeat } from "lit/directives/repeat.js";
import { iconButton } from "../ui/controls/icons.js";
import { targetValue } from "../ui/controls/play-bar.js";
import type { Figure } from "../ui/figure/figure.js";
import "../ui/figure/rule.js";
import { runLetter } from "../engine/run-data.js";
import { panel } from "../ui/figure/tiles.js";
import { offeredViews, PLATE, RULE, RULE_CHOICE, type Tile } from "../views/index.js";
import { titleOf } from "../views/view.js";

export function side(figure: Figure, ids: string[], small: Tile[], controlsOf: (tile: Tile) => unknown) {
  const { runs } = figure.player;
  const show = (views: string[]) => figure.change(`views=${views.join() || "none"}`);
  const without = (id: string) => ids.filter((other) => other !== id);
  const closer = (id: string, title: string) => iconButton("close", `Close ${title}`, () => show(without(id)));

  const card = (tile: Tile) => {
    const { id, aspect, overlays } = tile.view;
    const title = `${runs.length > 1 && !overlays ? `${runLetter(tile.runIndex)} · ` : ""}${titleOf(tile.view)}`;
    const ratio = aspect?.(runs[tile.runIndex]);
    // The enlarged view swaps places with the current large view.
    const enlarge = () => show([id, ...ids.slice(1).map((other) => (other === id ? ids[0] : other))]);
    return html`<section class="card ${ratio ? "wide" : ""}" style="--aspect:${ratio ?? 1}">
      <header><h2>${title}</h2>${iconButton("enlarge", `Enlarge ${title}`, enlarge)}${closer(id, title)}</header>
      <div class="frame">${panel(figure, tile, false)}</div>
      ${controlsOf(tile)}
    </section>`;
  };
  const rule = html`<section class="card wide">
    <header><h2>${RULE_CHOICE.label}</h2>${closer(RULE, RULE_CHOICE.label)}</header>
    <topodrape-rule .figure=${figure} @worked=${revealWorkedStep}></topodrape-rule>
  </section>`;
  const others = [...offeredViews(runs), RULE_CHOICE].filter(
    ({ id }) => !ids.includes(id) || (id === PLATE && ids[0] !== PLATE),
  );
  // A plate can only be the large view, so it goes first.
  const add = (id: string) => show(id === PLATE ? [id, ...without(id)] : [ids[0] ?? [], id, ...ids.slice(1)].flat());
  // The cards are in the same order in the document as on the screen, because the Tab key follows the document.
  const cards = [
    ...small.map((tile) => ({ id: tile.view.id, key: `${tile.view.id} ${tile.runIndex}`, content: card(tile) })),
    ...(ids.includes(RULE) ? [{ id: RULE, key: RULE, content: rule }] : []),
  ].sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id));
  return html`<select aria-label="Add a view" .value=${live("")} ?disabled=${!others.length}
      @change=${(event: Event) => add(targetValue(event))}>
      <option value="" hidden>Add a view…</option>
      ${others.map(({ id, label }) => html`<option value=${id}>${label}</option>`)}
    </select>
    ${repeat(
      cards,
      ({ key }) => key,
      ({ content }) => content,
    )}`;
}

/** Scrolls the numbers of a single step into view. Only the column scrolls, so that a phone keeps showing the stage. */
function revealWorkedStep({ currentTarget }: Event): void {
  const rule = currentTarget as HTMLElement;
  const column = rule.closest(".side") as HTMLElement;
  const overhang =
    (rule.querySelector(".worked") ?? rule).getBoundingClientRect().bottom - column.getBoundingClientRect().bottom;
  if (overhang > 0) column.scrollBy({ top: overhang + 12 });
}
