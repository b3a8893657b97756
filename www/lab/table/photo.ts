// Opens the user's photo as a table of its pixels or patches. Like any table, the photo stays in the browser.

import { OWN_TABLE, PATCH_SIDE, PICTURE_ROLES } from "../../engine/constants.js";
import type { Player } from "../../engine/playback/player.js";
import { newTable, type Table } from "../../engine/table/table.js";
import type { Figure } from "../../ui/figure/figure.js";
import { authoredWords } from "../authoring/story-keeper.js";
import { bitmapOf } from "../painting/painting.js";

/** The most pixels along a side of the photo. The table then has at most 65,536 rows, which train in seconds. */
const longestSide = (pieceSide: number) => (pieceSide > 1 ? 512 : 256);

export const isPhoto = (file: File): boolean => file.type.startsWith("image/");

/** Cuts a photo into square pieces of `side` pixels. */
export async function photoTable(file: File, side: number): Promise<Table> {
  const bitmap = await bitmapOf(file);
  const scale = Math.min(longestSide(side) / Math.max(bitmap.width, bitmap.height), 1);
  const width = Math.max(Math.round(scale * bitmap.width), side);
  const height = Math.max(Math.round(scale * bitmap.height), side);
  const context = new OffscreenCanvas(width, height).getContext("2d") as OffscreenCanvasRenderingContext2D;
  context.fillStyle = "#fff";
  context.fillRect(0, 0, width, height);
  context.imageSmoothingQuality = "high";
  context.drawImage(bitmap, 0, 0, width, height);
  const rgba = new Uint8Array(context.getImageData(0, 0, width, height).data.buffer);
  return newTable({ name: file.name, content: { kind: "pixels", rgba, width, side }, photo: { file, side } });
}

export async function openPhoto(player: Player, file: File, side = 1): Promise<void> {
  const table = await photoTable(file, side);
  const theme = player.value("theme") ?? "auto";
  const preset = `algorithm=kmeans&data=${OWN_TABLE}&columns=${PICTURE_ROLES}&scale=none&wild_values=keep&theme=${theme}&${authoredWords(player)}`;
  await player.open(preset, { table });
}

/** Opens the photo again, cut into patches if it was cut into pixels, and the other way around. */
export async function recutPhoto(figure: Figure): Promise<void> {
  const photo = figure.player.runSet?.table?.photo;
  if (photo)
    await openPhoto(figure.player, photo.file, photo.side > 1 ? 1 : PATCH_SIDE).catch((thrown) =>
      figure.refuse(thrown),
    );
}
