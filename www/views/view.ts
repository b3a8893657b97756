import { VIEW_LABELS } from "../engine/constants.js";
import { type RunData, settingOf } from "../engine/run-data.js";
import type { Question, Scene } from "../engine/types.js";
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
export type Selection =
  | { units: Set<number>; points?: undefined }
  | {
      points: Set<number>;
      units?: undefined;
      /** The held-out points that a search found as well. A compared run may draw their rows. */
      heldOut?: number[];
    };

/** A picture is scaled about its top left corner, and then shifted by `x` and `y`, in fractions of the panel's size. */
export interface Zoom {
  scale: number;
  x: number;
  y: number;
}

/** The zoom of each view that has been zoomed. */
export type Zooms = Partial<Record<ViewId, Zoom>>;

/** The part of a picture that a zoomed panel shows. Its `Zoom` refers to the plot, without the legend and the margins. */
export interface Crop extends Zoom {
  /** The plot's width divided by its height. */
  aspect: number;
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
  hidesLegend?: boolean;
  /** Leaves out the names or images beside the points. */
  hidesCaptions?: boolean;
  /** An export switches the axes of its plots on or off. If this is undefined, each view decides. */
  showsAxes?: boolean;
  selection?: Selection;
  /** The point whose nearest rows in the data are marked. It can be a held-out point. */
  chosenRow?: number;
  /** The runs whose point numbers these marks use. `viewStateIn` translates the marks for another run. */
  origins?: Record<"focus" | "selection" | "chosenRow", RunData | undefined>;
  /** A request to zoom to these points of `origin`. Each large view follows it whenever its run stops. Without points, the views zoom out. */
  zoomTarget?: { points: number[]; origin?: RunData };
  /** The zooms that all compared runs share. */
  zooms?: Zooms;
  /** The zooms of single runs, which `viewStateIn` applies. The same rows lie elsewhere in each compared run. */
  runZooms?: Map<Scene, Zooms>;
  /** An export shows this part of the picture, whatever the shape of its panel. */
  crop?: Crop;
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
  /** Returns where a row is shown, which on a map is its unit's cell. The row can be held out. */
  locateRow?(point: number): Position | undefined;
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
  /** Returns the part of the picture that the panel shows under a zoom. */
  cropAt?(zoom: Zoom): Crop;
  /** A zoom to some rows goes no further than this scale, so that their surroundings stay in view. */
  mostFramingScale?: number;
}

/** A run, together with the state of how it is being viewed. */
export interface Looking {
  run: RunData;
  viewState: ViewState;
}

/** What a view has drawn, or would draw if its legend and axes were on. An export lays out its panels by this. */
export interface DrawnParts {
  hasLegend?: boolean;
  legendHeight?: number;
  hasAxes?: boolean;
  /** What is shown beside the points. */
  captions?: "names" | "images";
  /** The plot's width divided by its height, if the data decides that ratio. */
  aspect?: number;
  /** The words that are drawn in place of a picture. */
  notice?: string;
  /** Whether whole areas are filled by a value, so that they could flash from one picture to the next. */
  mayFlash?: boolean;
}

export interface Drawing extends Looking {
  painter: Painter;
  box: Box;
  /** All runs to draw together, for a view that sets `overlays`. */
  runs: RunData[];
  /** Called when a legend does not fit, so that the caller can offer a way to see all of it. */
  onLongLegend?(legend: LongLegend): void;
  /** Whether an answer that the view needs has failed, so that waiting for that answer is of no use. */
  hasFailed?: boolean;
  /** If this is given, the view records in it what it draws. */
  parts?: DrawnParts;
  /** Only the `parts` are wanted, so the view may leave out its marks. */
  isMeasuring?: boolean;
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
