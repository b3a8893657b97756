import { VIEW_LABELS } from "../engine/constants.js";
import { type RunData, settingOf } from "../engine/run-data.js";
import type { Question } from "../engine/types.js";
import type { Key, LongLegend } from "./draw/key.js";
import type { Box, Painter } from "./draw/painter.js";
import type { Palette } from "./palette.js";

export type Position = [x: number, y: number];

/** What the pointer or the keyboard is on. Every view lights it. */
export interface Focus {
  unit?: number;
  point?: number;
}

/** What the user has selected: cells or points. Each stands for the other too (selection.ts). */
export type Selection = { units: Set<number>; points?: undefined } | { points: Set<number>; units?: undefined };

/** A picture is enlarged from its top left, and then shifted by `x` and `y` of its panel's size. */
export interface Zoom {
  scale: number;
  x: number;
  y: number;
}

export interface Camera {
  yaw: number;
  pitch: number;
}

/** How a figure is being looked at. All its views share one. */
export interface ViewState {
  palette: Palette;
  fontSize: number;
  camera: Camera;
  paused: boolean;
  /** Leaves out the marks of the last step. */
  hidesMove?: boolean;
  /** Leaves out axes and legends. */
  bare?: boolean;
  /** It is small and goes into a file, so it takes few points. */
  isThumbnail?: boolean;
  focus?: Focus;
  /** Another panel shows this one's legend, together with those of its neighbors. */
  sharesLegend?: boolean;
  /** It cannot be asked for more, so a legend is whole. */
  printed?: boolean;
  selection?: Selection;
  zooms?: Partial<Record<ViewId, Zoom>>;
  /** A unit in the user's hand, or a point of an embedding that has no units, and where it is. */
  dragged?: { unit: number; at: Position };
}

const DEGREE = Math.PI / 180;

export function cameraOf(run: RunData): Camera {
  return { yaw: Number(settingOf(run, "turn")) * DEGREE, pitch: Number(settingOf(run, "tilt")) * DEGREE };
}

/** The preset changes that keep a camera. */
export function cameraChanges({ yaw, pitch }: Camera): string {
  const withinHalfATurn = Math.atan2(Math.sin(yaw), Math.cos(yaw));
  return `turn=${Math.round(withinHalfATurn / DEGREE)}&tilt=${Math.round(pitch / DEGREE)}`;
}

/** What a drawn view can say of a position on it. */
export interface Probe {
  pick?(at: Position): Focus | undefined;
  locate?(focus: Focus): Position | undefined;
  /** The coordinates in which a drag is given. */
  place?(at: Position): Position;
  /** What lies inside a lasso. */
  within?(outline: Position[]): Selection;
  /** The preset changes that choosing this position stands for. */
  choose?(at: Position): string;
  /** The same for moving the choice by some notches. */
  nudge?(notches: number): string;
  /** Whether dragging turns the camera. */
  turns?: boolean;
  /** Whether it follows its entry in `zooms`. */
  zooms?: boolean;
}

/** What is looked at, and how. */
export interface Looking {
  run: RunData;
  viewState: ViewState;
}

export interface Drawing extends Looking {
  painter: Painter;
  box: Box;
  /** The runs to overlay, for a view that `overlays`. */
  runs: RunData[];
  /** Hears of a legend that is too long, and of the place that it has left for a way to see it whole. */
  onLongLegend?(legend: LongLegend): void;
}

export type ViewId = keyof typeof VIEW_LABELS;

export const titleOf = ({ id }: View): string => VIEW_LABELS[id];

export interface View {
  /** Its name in the `views` key. */
  id: ViewId;
  /** Whether the run has the parts that it shows. */
  applies(run: RunData): boolean;
  needs?(run: RunData): Question[];
  draw(drawing: Drawing): Probe | undefined;
  /** Its legend, if panels side by side can share one. */
  keys?(looking: Looking): Key[];
  /** What it shows now, in words. */
  describe(run: RunData): string;
  /** Whether further steps leave its picture as it is. */
  still?(run: RunData): boolean;
  /** Drawn once for all the runs of a comparison. */
  overlays?: boolean;
  /** Width over height when it spans the side column. Without this it takes half the column. */
  aspect?(run: RunData): number;
}

export const unitCount = ({ frame }: RunData): number => (frame.centers?.length ?? 0) / 3;
export const pointCount = ({ scene }: RunData): number => scene.points.length / 3;
