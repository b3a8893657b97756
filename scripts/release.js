// Lists the files of a built site with their hashes, for the service worker.

import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, sep } from "node:path";

export const SERVICE_WORKER = "service-worker.js";

const hash = (bytes) => `sha256-${createHash("sha256").update(bytes).digest("base64")}`;

export function releaseIn(folder) {
  const isKept = (name) =>
    statSync(join(folder, name)).isFile() && name !== SERVICE_WORKER && !name.endsWith(".sha256");
  const names = readdirSync(folder, { recursive: true }).filter(isKept).sort();
  const files = Object.fromEntries(
    names.map((name) => [name.replaceAll(sep, "/"), hash(readFileSync(join(folder, name)))]),
  );
  return { FILES: JSON.stringify(files), RELEASE: JSON.stringify(hash(JSON.stringify(files))) };
}
