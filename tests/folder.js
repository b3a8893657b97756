import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";

/** Creates an empty folder that is deleted when the test ends. */
export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), "topodrape-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
