// The entry point of the site, which routes between the lab and the other pages. Only this file and address.ts read or
// write the URL.

import "./ui/figure/figure.css";
import "./ui/phase/phase.css";
import "./app.css";
import { html, nothing, render } from "lit";
import { LabAddress } from "./address.js";
import { loaded, toProblem } from "./engine/problem.js";
import { Lab } from "./lab/lab.js";
import { chooseFile } from "./lab/table/files.js";
import { acceptFiles, importFile } from "./lab/table/import.js";
import { isSaved, offlineCopy } from "./offline/copy.js";
import { focusContent, skipButton } from "./pages/focus.js";
import { type Position, positionOn, returnTo } from "./pages/position.js";
import { systemPalette, tokenStyle } from "./ui/figure/figure.js";
import { watchSymbols } from "./ui/text/symbol-pointing.js";

/**
 * Draws a page into `root`. The page can call `pickTable` to ask for a file and open it in the lab. `left` aborts when
 * the reader leaves the page.
 */
type Page = (root: HTMLElement, argument: string, pickTable: () => void, left: AbortSignal) => void | Promise<void>;

const HOME = "home";
const LAB = "lab";

interface PageEntry {
  title: string;
  unlisted?: boolean;
  /**
   * The page shows the lecturer's draft, which changes between visits. Its figures are therefore not restored on
   * return. Its argument starts a new draft, and leaves the address so that a reload does not start another.
   */
  showsDraft?: boolean;
  load: () => Promise<{ show: Page }>;
}

const PAGES: Record<string, PageEntry> = {
  [HOME]: { title: "Watch maps learn", unlisted: true, load: () => import("./pages/home.js") },
  gallery: { title: "Gallery", load: () => import("./pages/gallery.js") },
  lessons: { title: "Lessons", load: () => import("./pages/lessons.js") },
  glossary: { title: "Glossary", unlisted: true, load: () => import("./pages/glossary.js") },
  marks: { title: "Mark a class", unlisted: true, load: () => import("./pages/marks/page.js") },
  write: { title: "Write a lesson", unlisted: true, showsDraft: true, load: () => import("./pages/write/write.js") },
  table1: { title: "Table 1", unlisted: true, load: () => import("./pages/table1.js") },
  offline: { title: "Use offline", load: () => import("./offline/page.js") },
  reproduction: { title: "What reproduces", unlisted: true, load: () => import("./pages/reproduction.js") },
};

const part = (selector: string) => document.querySelector(selector) as HTMLElement;
const top = part(".top");
const labRoot = part(".lab");
const pageRoot = part(".page");
const opening = part(".opening");
const content = part(".content");
const lab = new Lab(labRoot, (preset) => new URL(`#${preset}`, location.href).href);
const labAddress = new LabAddress(lab);

/** The reader's position on each page, keyed by the `visit` in the state of the history entry. */
const positions = new Map<number, Position>();
let page = LAB;
/** The `visit` of the history entry whose page is showing. */
let shownVisit: number | undefined;
let leaving = new AbortController();
let hasRouted = false;

function notice(title: string, details: unknown = nothing) {
  return html`<div class="prose"><h1>${title}</h1>${details}<p><a href="#/lab">Go to the lab</a></p></div>`;
}

async function showPage(argument: string): Promise<void> {
  const root = document.createElement("div");
  content.replaceChildren(root);
  scrollTo(0, 0);
  if (!Object.hasOwn(PAGES, page)) return void render(notice("There is no such page"), root);
  const visit: number = history.state?.visit ?? performance.timeOrigin + performance.now();
  const { showsDraft } = PAGES[page];
  history.replaceState({ visit }, "", showsDraft ? `#/${page}` : undefined);
  try {
    const { show } = await loaded("This page", PAGES[page].load());
    if (root.isConnected) await show(root, argument, pickTable, leaving.signal);
  } catch (thrown) {
    const details = html`<p role="alert">${toProblem(thrown).message}</p>
      <p><button type="button" class="primary" @click=${() => showPage(argument)}>Try again</button></p>`;
    return void render(notice(PAGES[page]?.title ?? "", details), root);
  }
  if (!root.isConnected) return;
  shownVisit = visit;
  const position = positions.get(visit);
  if (position && !showsDraft) returnTo(position, root);
}

function route(): void {
  const isFirstPage = !hasRouted;
  hasRouted = true;
  if (shownVisit !== undefined) positions.set(shownVisit, positionOn(content));
  shownVisit = undefined;
  leaving.abort();
  leaving = new AbortController();
  labAddress.leave();
  const hash = location.hash.slice(1);
  const isPreset = hash !== "" && !hash.startsWith("/");
  const [, name = "", argument = ""] = isPreset ? ["", LAB] : hash.split("/");
  const leavesPage = page !== LAB;
  page = name || HOME;
  showTitle();
  document.documentElement.classList.remove("elsewhere");
  labRoot.hidden = page !== LAB;
  pageRoot.hidden = page === LAB;
  opening.hidden = page !== HOME;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  if (page !== LAB) {
    lab.presentation.turn(false);
    const { signal } = leaving;
    showPage(argument).then(() => {
      const hasOwnFocus = content.contains(document.activeElement);
      if (!isFirstPage && !signal.aborted && !hasOwnFocus) focusContent();
    });
  } else {
    content.replaceChildren();
    if (leavesPage) {
      scrollTo(0, 0);
      focusContent();
    }
    labAddress.open(isPreset ? hash : "");
  }
  wake();
  renderFrame();
}

function showTitle(): void {
  const ofPage = Object.hasOwn(PAGES, page) ? PAGES[page].title : "No such page";
  document.title = `${page === LAB ? lab.title : ofPage} · Topodrape`;
}

function goToLab(): void {
  history.pushState(null, "", "#/lab");
  route();
}

async function pickTable(): Promise<void> {
  const file = await chooseFile();
  if (!file) return;
  goToLab();
  await importFile(lab, file);
}

function wake(): void {
  lab.figure.player.awake = page === LAB && !document.hidden;
}

function renderFrame(): void {
  document.body.style.cssText = tokenStyle(page === LAB ? lab.figure.viewState.palette : systemPalette());
  const ready = html`<i class="ready" role="img" aria-label="Ready" title="The lab and the lessons are ready to use offline"></i>`;
  const mark = (name: string) => (name === "offline" && isSaved(offlineCopy.report?.essentials) ? ready : nothing);
  const link = (name: string, title: string) =>
    html`<a href="#/${name}" aria-current=${name === page ? "page" : nothing}>${title}${mark(name)}</a>`;
  render(
    html`${skipButton}
      <a class="name" href="#"><img src="icon.svg" alt="" width="24" height="24" />Topodrape</a>
      <nav aria-label="Site">${link(LAB, "Lab")}${Object.entries(PAGES).map(([name, { title, unlisted }]) => (unlisted ? nothing : link(name, title)))}</nav>
      ${offlineCopy.hasUpdate ? html`<button type="button" class="update" title="This reloads the page" @click=${() => offlineCopy.update()}>Update to the new version</button>` : nothing}
      ${page === LAB ? lab.actions() : nothing}`,
    top,
  );
}

let shownPalette = lab.figure.viewState.palette;
let hadAllTools = lab.hasAllTools;
lab.figure.listen((event) => {
  if (page === LAB && (event === "open" || event === "change")) showTitle();
  if (event === "open" || shownPalette !== lab.figure.viewState.palette || hadAllTools !== lab.hasAllTools)
    renderFrame();
  hadAllTools = lab.hasAllTools;
  shownPalette = lab.figure.viewState.palette;
});
// We restore the scroll position ourselves, because the browser would do so before the page has been drawn.
history.scrollRestoration = "manual";
acceptFiles(lab, goToLab);
watchSymbols(labRoot, (symbol) => lab.figure.pointAtSymbol(symbol));
addEventListener("popstate", route);
document.addEventListener("visibilitychange", wake);
route();
offlineCopy.addEventListener("change", renderFrame);
offlineCopy.start();
