import type { Drawing, Position, ViewId, Zoom } from "../view.js";
import type { Box } from "./painter.js";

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

/** Returns the box that `room` becomes under the current zoom of the view `id`. */
export function zoomedRoom({ box, viewState }: Drawing, id: ViewId, room: Box): Box {
  const { scale, x, y } = viewState.zooms?.[id] ?? WHOLE;
  return {
    x: box.x + (room.x - box.x) * scale + x * box.width,
    y: box.y + (room.y - box.y) * scale + y * box.height,
    width: room.width * scale,
    height: room.height * scale,
  };
}
