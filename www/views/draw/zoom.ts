import type { Drawing, Position, ViewId, Zoom } from "../view.js";
import type { Box } from "./painter.js";

export const WHOLE: Zoom = { scale: 1, x: 0, y: 0 };
const MOST_SCALE = 40;

/** The picture always covers its panel. */
export function shifted({ scale, x, y }: Zoom, [right, down]: Position): Zoom {
  const kept = (shift: number) => Math.min(Math.max(shift, 1 - scale), 0);
  return { scale, x: kept(x + right), y: kept(y + down) };
}

/** What is at `[x, y]`, in shares of the panel, stays there. */
export function enlarged(zoom: Zoom, factor: number, [x, y]: Position): Zoom {
  const scale = Math.min(Math.max(zoom.scale * factor, 1), MOST_SCALE);
  const growth = scale / zoom.scale - 1;
  return shifted({ ...zoom, scale }, [(zoom.x - x) * growth, (zoom.y - y) * growth]);
}

/** Where `room` lies under the zoom of a view. */
export function zoomedRoom({ box, viewState }: Drawing, id: ViewId, room: Box): Box {
  const { scale, x, y } = viewState.zooms?.[id] ?? WHOLE;
  return {
    x: box.x + (room.x - box.x) * scale + x * box.width,
    y: box.y + (room.y - box.y) * scale + y * box.height,
    width: room.width * scale,
    height: room.height * scale,
  };
}
