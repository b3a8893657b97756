import { extent } from "d3-array";
import type { Crop, Drawing, Position, ViewId, Zoom } from "../view.js";
import { type Box, fitted } from "./painter.js";

export const WHOLE: Zoom = { scale: 1, x: 0, y: 0 };
const MOST_SCALE = 40;

/** Pans a zoomed picture, but only so far that the picture still covers its panel. */
export function shifted({ scale, x, y }: Zoom, [right, down]: Position): Zoom {
  const kept = (shift: number) => Math.min(Math.max(shift, 1 - scale), 0);
  return { scale, x: kept(x + right), y: kept(y + down) };
}

/** Zooms by `factor` around the fixed point `[x, y]`, which is given in fractions of the panel's size. */
export function enlarged(zoom: Zoom, factor: number, [x, y]: Position): Zoom {
  const scale = Math.min(Math.max(zoom.scale * factor, 1), MOST_SCALE);
  const growth = scale / zoom.scale - 1;
  return shifted({ ...zoom, scale }, [(zoom.x - x) * growth, (zoom.y - y) * growth]);
}

const MOST_FRAMING_SCALE = 5;
/** The points that are zoomed to take at most this share of the panel's width and height. */
const FRAMED_SHARE = 0.65;

/** Returns a zoom that shows all `places`, which are fractions of the panel's size under the `current` zoom. */
export function framing(current: Zoom, places: Position[], mostScale = MOST_FRAMING_SCALE): Zoom {
  if (!places.length) return WHOLE;
  const [across, down] = [current.x, current.y].map((shift, axis) => {
    const [low = 0, high = 0] = extent(places, (place) => (place[axis] - shift) / current.scale);
    return { middle: (low + high) / 2, length: high - low };
  });
  const scale = Math.min(Math.max(FRAMED_SHARE / Math.max(across.length, down.length), 1), mostScale);
  return shifted({ scale, x: 0, y: 0 }, [0.5 - scale * across.middle, 0.5 - scale * down.middle]);
}

/** Returns the box that `room` becomes when `zoom` is applied to the `frame` around it. */
function zoomedIn(frame: Box, { scale, x, y }: Zoom, room: Box): Box {
  return {
    x: frame.x + (room.x - frame.x) * scale + x * frame.width,
    y: frame.y + (room.y - frame.y) * scale + y * frame.height,
    width: room.width * scale,
    height: room.height * scale,
  };
}

/** Returns the box that `room` becomes under the current zoom of the view `id`. */
export function zoomedRoom({ box, viewState }: Drawing, id: ViewId, room: Box): Box {
  const { crop, zooms } = viewState;
  if (!crop) return zoomedIn(box, zooms?.[id] ?? WHOLE, room);
  const plot = fitted(room, crop.aspect);
  return zoomedIn(plot, crop, plot);
}

/** Returns what the plot `room` shows under a zoom of its `panel`. */
export function cropOf(panel: Box, room: Box, zoom: Zoom): Crop {
  const whole = zoomedIn(panel, zoom, room);
  return {
    scale: zoom.scale,
    x: (whole.x - room.x) / room.width,
    y: (whole.y - room.y) / room.height,
    aspect: room.width / room.height,
  };
}
