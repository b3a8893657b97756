// Decides what happens to a figure's words when the user changes the run that they describe. The gallery's title and
// caption are dropped. An author's words stay, with a reminder to check them.

import { html, nothing } from "lit";
import { GALLERY } from "../../content/gallery.js";
import type { Player } from "../../engine/playback/player.js";
import type { Figure } from "../../ui/figure/figure.js";

const KEYS = ["title", "caption", "stops"] as const;

const isFromGallery = (player: Player, key: (typeof KEYS)[number]) =>
  key !== "stops" && GALLERY.some((entry) => entry[key] === player.value(key));

/** Returns the title, caption and stops that an author has written, as preset changes. */
export function authoredWords(player: Player): string {
  const keys = KEYS.filter((key) => player.value(key) && !isFromGallery(player, key));
  return keys.map((key) => `${key}=${encodeURIComponent(String(player.value(key)))}`).join("&");
}

/** Whether a new value of `key` gives another run than the figure was made to show. */
function leavesTheFigure(player: Player, key: string): boolean {
  const section = player.runSet?.description.parameters.find((it) => it.key === key)?.section;
  const isInvited = String(player.value("sliders")).split(",").includes(key);
  return section !== "display" && section !== "analysis" && key !== "edits" && !isInvited;
}

export class StoryKeeper {
  /** The author's words, and the data and method that they were last known to describe. */
  #written = { words: "", subject: "" };

  constructor(private figure: Figure) {
    const { player } = figure;
    player.consequencesOf = (changes) => {
      const leaves = [...new URLSearchParams(changes).keys()].some((key) => leavesTheFigure(player, key));
      const dropped = KEYS.filter((key) => leaves && isFromGallery(player, key));
      return dropped.map((key) => `${key}=`).join("&");
    };
    figure.listen((event) => {
      if ((event === "open" || event === "change") && authoredWords(player) !== this.#written.words) this.#confirm();
    });
  }

  /** Returns a reminder if the author's words were written for other data or another method. */
  reminder() {
    const { figure } = this;
    const { words, subject } = this.#written;
    if (!words || subject === this.#subject) return nothing;
    const keep = () => {
      this.#confirm();
      figure.emit("view");
    };
    return html`<div class="notes"><div class="warning" role="status">
      <p>The story was written for ${subject}. Check that it still describes this run.</p>
      <button type="button" @click=${keep}>Keep the story</button>
      <button type="button" @click=${() => figure.change("title=&caption=&stops=&stop=")}>Remove the story</button>
    </div></div>`;
  }

  get #subject(): string {
    const { runSet } = this.figure.player;
    return `${runSet?.description.name} on ${runSet?.dataName}`;
  }

  #confirm(): void {
    this.#written = { words: authoredWords(this.figure.player), subject: this.#subject };
  }
}
