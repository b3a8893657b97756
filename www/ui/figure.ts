import type { Member } from "../engine/member.js";
import { Player, type PlayerEvent } from "../engine/player.js";
import type { Question } from "../engine/shown.js";
import { DARK, LIGHT, type Palette } from "../views/palette.js";
import { FIRST_CAMERA, type Look } from "../views/view.js";

/** `look`: the way of looking changed. `answer`: an analysis arrived. `pick`: the user chose the unit in focus. */
export type FigureEvent = PlayerEvent | "look" | "answer" | "pick";

export const USUAL_FONT_SIZE = 11.5;

const prefers = (query: string) => matchMedia(`(prefers-${query})`);

export const systemPalette = (): Palette => (prefers("color-scheme: dark").matches ? DARK : LIGHT);

export const tokenStyle = ({ tokens, name }: Palette): string =>
  `color-scheme:${name};${Object.entries(tokens)
    .map(([key, color]) => `--${key}:${color};`)
    .join("")}`;

/** A player, and the state that its views and controls share. */
export class Figure {
  readonly player = new Player();
  look: Look = { palette: systemPalette(), fontSize: USUAL_FONT_SIZE, camera: FIRST_CAMERA, paused: true };
  /** The run that the focus was set on. */
  focused = 0;
  /** The control that made the last change, so that a refusal can appear beside it. */
  cause?: string;
  #listeners = new Set<(event: FigureEvent) => void>();
  #dark = prefers("color-scheme: dark");
  #retheme = () => this.tell("look");

  constructor() {
    this.player.mayAutoplay = !prefers("reduced-motion: reduce").matches;
    this.player.listen((event) => {
      if (event === "open") this.look = { ...this.look, focus: undefined, brush: undefined, held: undefined };
      if (event === "open" || event === "change") this.cause = undefined;
      this.tell(event);
    });
  }

  listen(listener: (event: FigureEvent) => void): () => void {
    this.#listeners.add(listener);
    this.#dark.addEventListener("change", this.#retheme);
    return () => {
      this.#listeners.delete(listener);
      if (!this.#listeners.size) this.#dark.removeEventListener("change", this.#retheme);
    };
  }

  tell(event: FigureEvent): void {
    const theme = this.player.value("theme") ?? "auto";
    const palette = (theme === "auto" ? this.#dark.matches : theme === "dark") ? DARK : LIGHT;
    this.look = { ...this.look, palette, paused: !this.player.moving };
    this.#inspect();
    for (const listener of this.#listeners) listener(event);
  }

  see(changes: Partial<Look>): void {
    this.look = { ...this.look, ...changes };
    this.tell("look");
  }

  /** Opens a whole preset. That is no one control's doing, so a refusal shows on the stage. */
  open(...request: Parameters<Player["open"]>): Promise<boolean> {
    this.cause = undefined;
    return this.player.open(...request);
  }

  change(changes: string, cause?: string): Promise<void> {
    this.cause = cause;
    return this.player.change(changes);
  }

  /** Keeps an answer current. Listeners hear when a new one arrives. */
  want(member: Member, kind: Question, index?: number): void {
    member.refresh(kind, this.player.moving, index).then(
      (asked) => asked && this.tell("answer"),
      // A run that was replaced drops its questions.
      () => undefined,
    );
  }

  /** Fetches the details of what is in focus, or of the winner of a single step. */
  #inspect(): void {
    const { members } = this.player;
    const member = members[this.focused] ?? members[0];
    if (!member) return;
    const { point, unit } = this.look.focus ?? {};
    const subject = unit ?? (this.look.paused ? member.frame.last_move?.winner : undefined);
    const node = member.frame.centers ? unit : point;
    if (subject !== undefined) this.want(member, "unit", subject);
    if (point !== undefined) this.want(member, "point", point);
    if (node !== undefined && member.frame.embedding) this.want(member, "weights", node);
    if (this.look.focus && member.scene.is_table && member.frame.centers) this.want(member, "winners");
  }
}
