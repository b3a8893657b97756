// Packs a lesson as a SCORM 1.2 zip, which Moodle, Canvas and Blackboard import.

import { strToU8, zipSync } from "fflate";
import { escapeHtml } from "../../engine/table/text.js";
import { hashOf } from "../format/blocks.js";
import type { Lesson } from "../format/lesson.js";
import { lessonPage, PLAYER_FILE } from "./page.js";

export const LAUNCH_FILE = "index.html";
/** The schema allows a title of 200 characters. */
const LONGEST_TITLE = 200;

/** The manifest names no pass mark, because some platforms would then overwrite the status that the lesson reports. */
function manifestOf(lesson: Lesson): string {
  const title = escapeHtml([...lesson.title].slice(0, LONGEST_TITLE).join(""));
  return `<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="topodrape-${hashOf(lesson.title).toString(36)}" version="1"
  xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2" xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2">
  <metadata>
    <schema>ADL SCORM</schema>
    <schemaversion>1.2</schemaversion>
  </metadata>
  <organizations default="organization">
    <organization identifier="organization">
      <title>${title}</title>
      <item identifier="lesson" identifierref="page">
        <title>${title}</title>
      </item>
    </organization>
  </organizations>
  <resources>
    <resource identifier="page" type="webcontent" adlcp:scormtype="sco" href="${LAUNCH_FILE}">
      <file href="${LAUNCH_FILE}"/>
      <file href="${PLAYER_FILE}"/>
    </resource>
  </resources>
</manifest>
`;
}

/** `player` is the text of the player's script. The script is a file of its own here, since a platform may forbid data URLs. */
export function scormZip(lesson: Lesson, player: string): Uint8Array<ArrayBuffer> {
  const files = {
    "imsmanifest.xml": manifestOf(lesson),
    [LAUNCH_FILE]: lessonPage(lesson, PLAYER_FILE),
    [PLAYER_FILE]: player,
  };
  const bytes = Object.entries(files).map(([name, text]) => [name, strToU8(text)]);
  return zipSync(Object.fromEntries(bytes)) as Uint8Array<ArrayBuffer>;
}
