// What the command `topodrape-lesson` needs of the page's code. The core runs on the command's own thread.

import glossary from "./content/glossary.md?raw";
import { compiledCore } from "./engine/host/assets.js";
import { CoreHost } from "./engine/host/core-host.js";
import type { RemoteHost } from "./engine/host/pool.js";
import { type ImageFinder, readLesson } from "./lesson/format/read.js";
import { type CheckedLesson, checkLesson } from "./lesson/package/check.js";

export { PLAYER_FILE, singleLessonFile } from "./lesson/package/page.js";
export { scormZip } from "./lesson/package/scorm.js";

export async function checked(markdown: string, findImage: ImageFinder): Promise<CheckedLesson> {
  const host = new CoreHost();
  await host.start(await compiledCore());
  return checkLesson(host as unknown as RemoteHost, readLesson(markdown, glossary, findImage));
}
