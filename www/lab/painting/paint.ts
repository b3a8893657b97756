import { html } from "lit";
import { toProblem } from "../../engine/problem.js";
import type { Problem } from "../../engine/types.js";
import { tabs } from "../../ui/controls/tabs.js";
import { message } from "../../ui/figure/message.js";
import { type DialogContext, openDialog } from "../dialogs/dialog.js";
import { chooseFile } from "../table/files.js";
import { DARKEST, dab, decode, encode, fromPicture, SIDE } from "./painting.js";

const INKS = { Dense: DARKEST, Sparse: 2, Erase: 0 };
const BRUSHES = { Fine: 1, Medium: 2.5, Broad: 5 };
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const CELL_PIXELS = 10;

export function paintDialog({ figure, paintings }: DialogContext): void {
  const state = {
    levels: decode(paintings.draft ?? paintings.used ?? ""),
    ink: DARKEST,
    radius: BRUSHES.Medium,
    at: [SIDE / 2, SIDE / 2],
    problem: undefined as Problem | undefined,
  };
  const canvas = Object.assign(document.createElement("canvas"), {
    width: SIDE * CELL_PIXELS,
    height: SIDE * CELL_PIXELS,
    tabIndex: 0,
    role: "application",
    ariaLabel: "Painting. The arrow keys move the brush, and paint while Shift is held.",
  });
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;

  const draw = () => {
    context.setTransform(CELL_PIXELS, 0, 0, CELL_PIXELS, 0, 0);
    context.clearRect(0, 0, SIDE, SIDE);
    context.beginPath();
    context.fillStyle = figure.viewState.palette.tokens.accent;
    state.levels.forEach((level, cell) => {
      context.globalAlpha = level / DARKEST;
      if (level) context.fillRect(cell % SIDE, Math.floor(cell / SIDE), 1, 1);
    });
    context.globalAlpha = 0.6;
    context.lineWidth = 0.1;
    context.strokeStyle = figure.viewState.palette.tokens.ink;
    context.arc(state.at[0], state.at[1], state.radius, 0, 2 * Math.PI);
    context.stroke();
  };
  const set = (changes: Partial<typeof state>) => {
    state.problem = undefined;
    Object.assign(state, changes);
    const painted = encode(state.levels);
    paintings.draft = painted === paintings.used ? undefined : painted;
    draw();
    dialog.update();
  };
  const moveBrush = (x: number, y: number, painting: boolean) => {
    const [fromX, fromY] = state.at;
    const dabs = painting ? Math.ceil(2 * Math.hypot(x - fromX, y - fromY)) + 1 : 0;
    for (let done = 1; done <= dabs; done++) {
      dab(
        state.levels,
        fromX + ((x - fromX) * done) / dabs,
        fromY + ((y - fromY) * done) / dabs,
        state.radius,
        state.ink,
      );
    }
    set({ at: [x, y] });
  };
  const placeOf = ({ offsetX, offsetY }: PointerEvent): [number, number] => [
    (SIDE * offsetX) / canvas.clientWidth,
    (SIDE * offsetY) / canvas.clientHeight,
  ];
  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    state.at = placeOf(event);
    moveBrush(...placeOf(event), true);
  };
  canvas.onpointermove = (event) => moveBrush(...placeOf(event), event.buttons === 1);
  canvas.onkeydown = (event) => {
    const [x, y] = ARROWS[event.key]?.map((move, axis) => Math.min(Math.max(state.at[axis] + move, 0), SIDE)) ?? [];
    if (x === undefined) return;
    event.preventDefault();
    moveBrush(x, y, event.shiftKey);
  };

  const usePicture = async () => {
    const file = await chooseFile("image/*");
    if (!file) return;
    try {
      set({ levels: await fromPicture(file) });
    } catch (thrown) {
      set({ problem: toProblem(thrown) });
    }
  };
  const train = () => {
    dialog.close();
    paintings.draft = undefined;
    figure.change(`data=painting&paint=${encode(state.levels)}`, "data");
  };
  const inks = () => tabs("Ink", Object.entries(INKS), state.ink, (ink) => set({ ink }));
  const brushes = () => tabs("Brush", Object.entries(BRUSHES), state.radius, (radius) => set({ radius }));

  const dialog = openDialog(
    "Paint a distribution",
    "narrow paint",
    () => html`<div class="tools">${inks()}${brushes()}</div>
      ${canvas}
      <p class="help">Samples are drawn from the painted area, and more often where the paint is dense. The painting is stored in the link.</p>
      ${message(state.problem)}
      <div class="buttons end">
        <button type="button" @click=${() => set({ levels: decode("") })}>Clear</button>
        <button type="button" @click=${usePicture}>Use a picture…</button>
        <button type="button" class="primary" ?disabled=${!state.levels.some(Boolean)} @click=${train}>Train</button>
      </div>`,
    { holdsWork: true },
  );
  draw();
}
