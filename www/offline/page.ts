// The page that says what works without a network, and asks before the large download.

import "../pages/pages.css";
import { html, nothing, render } from "lit";
import { isSaved, offlineCopy } from "./copy.js";
import type { Part } from "./messages.js";

const megabytes = (bytes: number) => `${(bytes / 1e6).toFixed(1)} MB`;
const button = (label: string, act: () => unknown, kind = "") =>
  html`<button type="button" class=${kind} @click=${act}>${label}</button>`;
const status = (text: string, control: unknown = nothing) =>
  html`<div class="runner"><p role="status">${text}</p>${control}</div>`;
const progress = (part?: Part) =>
  html`<progress aria-label="Progress" max=${part?.size ?? nothing} value=${part?.saved ?? nothing}></progress>`;

function essentialsState() {
  const { report, hasFailed } = offlineCopy;
  if (report && isSaved(report.essentials))
    return status(`Ready to use offline (${megabytes(report.essentials.size)}).`);
  if (!hasFailed && report?.activity !== "failed") return status("Saving…", progress(report?.essentials));
  const cause = "Not saved. The download failed, or this browser does not let the site store files.";
  return status(
    cause,
    button("Try again", () => offlineCopy.refill()),
  );
}

function extrasState() {
  const { report } = offlineCopy;
  if (!report || !isSaved(report.essentials)) return status("Not available until the lab is saved.");
  const { extras, activity } = report;
  const remove = button("Remove", () => offlineCopy.send("remove extras"));
  if (isSaved(extras)) return status(`Ready to use offline (${megabytes(extras.size)}).`, remove);
  if (activity === "saving") return status("Saving…", progress(extras));
  const label = `Download ${megabytes(extras.size - extras.saved)}`;
  const save = button(label, () => offlineCopy.send("save extras"), "primary");
  return activity === "failed" ? status("The download did not finish.", [save, remove]) : status("Not saved.", save);
}

function parts() {
  if (!offlineCopy.isPossible) {
    return html`<p>This browser cannot keep a copy here. A copy needs HTTPS, and may not be allowed in a private window or a frame.</p>`;
  }
  return html`<h2>The lab, the lessons and their data</h2>
    <p>These are saved automatically. They include every method, and every run of the gallery.</p>
    ${essentialsState()}
    <h2>The gallery's pictures, writing lessons, and embedding</h2>
    <p>Save these too if you need the gallery's previews, the lesson editor, iframes of this site, or Embed's single file without a network.</p>
    ${extrasState()}`;
}

let update = () => {};
offlineCopy.addEventListener("change", () => update());

export function show(root: HTMLElement): void {
  const page = () => html`<div class="prose"><h1>Use Topodrape offline</h1>
    <p>This browser keeps a copy of the site, so that it opens without a network. Browsers sometimes delete such copies, so look here before a lecture.</p>
    ${parts()}</div>`;
  update = () => render(page(), root);
  update();
  offlineCopy.refill();
}
