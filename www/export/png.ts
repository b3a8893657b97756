// Writes PNG files. A canvas cannot record a resolution, so the chunk for it is added afterward.

import crc32 from "crc/calculators/crc32";

/** A file starts with a signature of 8 bytes and the header chunk. */
const HEADER_END = 33;
/** Besides its data, a chunk has a length, a type and a checksum of 4 bytes each. */
const CHUNK_OVERHEAD = 12;
const RESOLUTION_TYPE = "pHYs";
const UNIT_METER = 1;

export function pngOf(canvas: HTMLCanvasElement): Promise<Blob> {
  return new Promise((resolve, reject) =>
    canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error("The picture is too large for this browser.")))),
  );
}

function resolutionChunk(pixelsPerMeter: number): Uint8Array<ArrayBuffer> {
  const length = 9;
  const chunk = new Uint8Array(CHUNK_OVERHEAD + length);
  const fields = new DataView(chunk.buffer);
  fields.setUint32(0, length);
  chunk.set(new TextEncoder().encode(RESOLUTION_TYPE), 4);
  fields.setUint32(8, pixelsPerMeter);
  fields.setUint32(12, pixelsPerMeter);
  fields.setUint8(16, UNIT_METER);
  fields.setInt32(17, crc32(chunk.subarray(4, 17)));
  return chunk;
}

/** Returns the PNG with the given resolution, in place of any resolution that the browser wrote. */
export async function withResolution(png: Blob, pixelsPerMeter: number): Promise<Blob> {
  const bytes = new Uint8Array(await png.arrayBuffer());
  const fields = new DataView(bytes.buffer);
  const chunks = [bytes.subarray(0, HEADER_END), resolutionChunk(pixelsPerMeter)];
  for (let start = HEADER_END; start < bytes.length; ) {
    const end = start + CHUNK_OVERHEAD + fields.getUint32(start);
    const type = String.fromCharCode(...bytes.subarray(start + 4, start + 8));
    if (type !== RESOLUTION_TYPE) chunks.push(bytes.subarray(start, end));
    start = end;
  }
  return new Blob(chunks, { type: "image/png" });
}
