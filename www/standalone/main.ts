// The script of a lesson that is handed out, as one HTML file or in a SCORM package.

import siteStyles from "../app.css?inline";
import { toProblem } from "../engine/problem.js";
import { isTask } from "../lesson/format/lesson.js";
import { lessonInDocument } from "../lesson/package/page.js";
import pageStyles from "../pages/pages.css?inline";
import { announceNewMessages } from "../ui/announce.js";
import figureStyles from "../ui/figure/figure.css?inline";
import { keepFocus } from "../ui/keep-focus.js";
import { themeStyles } from "../views/theme-styles.js";
import { askForName, rememberedName } from "./name-form.js";
import { Platform } from "./platform.js";
import { ScormApi } from "./scorm-api.js";
import ownStyles from "./standalone.css?inline";
import { Visit, type VisitOptions } from "./visit.js";

const lesson = lessonInDocument();
const root = document.querySelector("main") as HTMLElement;

function connect(): Pick<VisitOptions, "platform" | "refusal"> {
  try {
    const api = ScormApi.find();
    return { platform: api && new Platform(api, lesson) };
  } catch (thrown) {
    return { refusal: toProblem(thrown).message };
  }
}

const connection = connect();

async function visitByName(known?: string): Promise<void> {
  const name = known ?? (await askForName(root, lesson.title, connection.refusal));
  new Visit(root, lesson, { ...connection, student: { name }, onOtherName: () => visitByName() });
}

const styles = [themeStyles(), figureStyles, siteStyles, pageStyles, ownStyles].join("\n");
document.head.append(Object.assign(document.createElement("style"), { textContent: styles }));
root.replaceChildren();
keepFocus(document.body);
announceNewMessages(document.body);
const student = connection.platform?.student ?? { name: "" };
if (student.id || !lesson.blocks.some(isTask)) new Visit(root, lesson, { ...connection, student });
else visitByName(rememberedName());
