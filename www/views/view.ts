import { VIEW_LABELS } from "../engine/constants.js";
import { type RunData, settingOf } from "../engine/run-data.js";
import type { Question } from "../engine/types.js";
import type { Key, LongLegend } from "./draw/key.js";
import type { Box, Painter } from "./draw/painter.js";
import type { Palette } from "./palette.js";
import type { SymbolName } from "./symbols.js";

export type Position = [x: number, y: number];

/** The unit or point under the pointer or the keyboard cursor. Every view highlights it. */
export interface Focus {
  unit?: number;
  point?: number;
}

/** The units or the points that the user has selected. selection.ts converts between the two. */
export type Selection = { units: Set<number>; points?: undefined } | { points: Set<number>; units?: undefined };

/** A picture is scaled about its top left corner, and then shifted by `x` and `y`, in fractions of the panel's size. */
export interface Zoom {
  scale: number;
  x: number;
  y: number;
}

export interface Camera {
  yaw: number;
  pitch: number;
}

/** The state of how a figure is being viewed. All views of a figure share it. */
export interface ViewState {
  palette: Palette;
  fontSize: number;
  camera: Camera;
  paused: boolean;
  /** Leaves out the marks of the last step. */
  hidesMove?: boolean;
  /** Shows the last step even though the run has finished, because the user asked to see that step. */
  explainsFinalStep?: boolean;
  /** The symbol that the reader is pointing at in a formula or a text. */
  symbol?: SymbolName;
  /** Leaves out axes and legends. */
  bare?: boolean;
  /** The picture is a small thumbnail file, so only a few points are drawn. */
  isThumbnail?: boolean;
  focus?: Focus;
  /** The panel draws no legend, because it shares one with the panels beside it. */
  sharesLegend?: boolean;
  /** The picture is exported and cannot be clicked, so its legend is never cut short. */
  printed?: boolean;
  selection?: Selection;
  zooms?: Partial<Record<ViewId, Zoom>>;
  /** The unit that is being dragged and its position. In an embedding without units, `unit` is the index of a point. */
  dragged?: { unit: number; at: Position };
}

const DEGREE = Math.PI / 180;

export function cameraOf(run: RunData): Camera {
  return { yaw: Number(settingOf(run, "turn")) * DEGREE, pitch: Number(settingOf(run, "tilt")) * DEGREE };
}

/** Returns the preset changes that store a camera's angles. */
export function cameraChanges({ yaw, pitch }: Camera): string {
  const withinHalfATurn = Math.atan2(Math.sin(yaw), Math.cos(yaw));
  return `turn=${Math.round(withinHalfATurn / DEGREE)}&tilt=${Math.round(pitch / DEGREE)}`;
}

/** A view returns a probe after drawing. The probe translates between positions in the picture and what they show. */
export interface Probe {
  pick?(at: Position): Focus | undefined;
  locate?(focus: Focus): Position | undefined;
  /** Converts a pixel to the coordinates that a drag uses. */
  place?(at: Position): Position;
  /** Returns the units or points inside a lasso. */
  within?(outline: Position[]): Selection;
  /** Returns the preset changes to make when the user chooses this position. */
  choose?(at: Position): string;
  /** Returns the preset changes that move the current choice by a number of notches. */
  nudge?(notches: number): string;
  /** Whether dragging rotates the camera. */
  turns?: boolean;
  /** Whether the view can be zoomed, through its entry in `ViewState.zooms`. */
  zooms?: boolean;
}

/** A run, together with the state of how it is being viewed. */
export interface Looking {
  run: RunData;
  viewState: ViewState;
}

export interface Drawing extends Looking {
  painter: Painter;
  box: Box;
  /** All runs to draw together, for a view that sets `overlays`. */
  runs: RunData[];
  /** Called when a legend does not fit, so that the caller can offer a way to see all of it. */
  onLongLegend?(legend: LongLegend): void;
}

/** Whether the run rests after a single step, whose marks and numbers can be shown. */
export function isAfterSingleStep({ run: { frame }, viewState }: Looking): boolean {
  return viewState.paused && frame.last_move !== null && (!frame.finished || Boolean(viewState.explainsFinalStep));
}

export type ViewId = keyof typeof VIEW_LABELS;

export const titleOf = ({ id }: View): string => VIEW_LABELS[id];

export interface View {
  /** The name of this view in the `views` key. */
  id: ViewId;
  /** Whether the run has the parts that this view shows. */
  applies(run: RunData): boolean;
  needs?(run: RunData): Question[];
  draw(drawing: Drawing): Probe | undefined;
  /** Returns the view's legend. Only views that can share a legend with adjacent panels define this. */
  keys?(looking: Looking): Key[];
  /** Describes the current picture in words, for screen readers. */
  describe(run: RunData): string;
  /** Whether the picture stays the same in further steps, so that it need not be drawn again. */
  still?(run: RunData): boolean;
  /** If true, the view is drawn once for all runs of a comparison, instead of once per run. */
  overlays?: boolean;
  /** The ratio of width to height when the view spans the side column. A view without this takes half of the column. */
  aspect?(run: RunData): number;
}

export const unitCount = ({ frame }: RunData): number => (frame.centers?.length ?? 0) / 3;
export const pointCount = ({ scene }: RunData): number => scene.points.length / 3;
