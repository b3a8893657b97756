// Presentation mode shows the stage on the full screen in large type. The lecturer can add a second view and sliders.

import { html, nothing } from "lit";
import { options } from "../ui/controls/parameter.js";
import { targetValue } from "../ui/controls/play-bar.js";
import { namedSliders, offeredSliders, sliders } from "../ui/controls/sliders.js";
import { type Figure, USUAL_FONT_SIZE } from "../ui/figure/figure.js";
import { tileBox } from "../ui/figure/tiles.js";
import { arranged, offeredViews, RULE, RULE_CHOICE, type Tile } from "../views/index.js";

const FONT_SIZE = 19;
const MOST_SLIDERS = 4;

export class Presentation {
  isOn = false;
  #secondView = "";
  /** The lecturer's choice. Until there is one, sliders show if the preset names any. */
  #showsSliders?: boolean;

  constructor(
    private figure: Figure,
    private root: HTMLElement,
  ) {
    document.addEventListener("fullscreenchange", () => {
      if (!document.fullscreenElement) this.turn(false);
    });
  }

  turn(on: boolean): void {
    if (on === this.isOn) return;
    this.isOn = on;
    document.body.classList.toggle("presenting", on);
    // If the browser refuses full screen, as on an iPhone, the large type still applies.
    if (on) document.documentElement.requestFullscreen?.().catch(() => undefined);
    else if (document.fullscreenElement) document.exitFullscreen();
    this.figure.setViewState({ fontSize: on ? FONT_SIZE : USUAL_FONT_SIZE });
    if (on) this.focusStage();
  }

  /** Returns the lecturer's controls. `large` lists the tiles that the stage already shows. */
  tools(large: Tile[]) {
    if (!this.isOn) return nothing;
    const choose = (event: Event) => {
      this.#secondView = targetValue(event);
      this.figure.emit("view");
    };
    const toggleSliders = () => {
      this.#showsSliders = !this.#slidersAreOn;
      this.figure.emit("view");
    };
    return html`<select aria-label="Second view" @change=${choose}>
        ${options([{ id: "", label: "No second view" }, ...this.#otherViews(large)], this.#secondView)}
      </select>
      <button type="button" class="chip" aria-pressed=${this.#slidersAreOn} @click=${toggleSliders}>Sliders</button>`;
  }

  secondView(large: Tile[]) {
    const { figure } = this;
    if (!this.isOn || !this.#otherViews(large).some(({ id }) => id === this.#secondView)) return nothing;
    if (this.#secondView === RULE)
      return html`<topodrape-rule tabindex="0" role="note" .figure=${figure}></topodrape-rule>`;
    return tileBox(figure, arranged(figure.player.runs, [this.#secondView]).large, false);
  }

  sliders() {
    const { runSet } = this.figure.player;
    if (!this.isOn || !this.#slidersAreOn || !runSet) return nothing;
    const named = namedSliders(this.figure);
    const liveFirst = offeredSliders(runSet).sort((a, b) => Number(b.live) - Number(a.live));
    return sliders(this.figure, named.length ? named : liveFirst.slice(0, MOST_SLIDERS).map(({ key }) => key));
  }

  get #slidersAreOn(): boolean {
    return this.#showsSliders ?? namedSliders(this.figure).length > 0;
  }

  #otherViews(large: Tile[]) {
    const all = [...offeredViews(this.figure.player.runs), RULE_CHOICE];
    return all.filter(({ id }) => !large.some(({ view }) => view.id === id));
  }

  /** Moves the focus to the stage, so that Space plays the run instead of pressing the last button again. */
  focusStage(): void {
    this.root.querySelector<HTMLElement>(".stage")?.focus();
  }
}
