// The site: the lab and its pages. This is the only code that reads or writes the address.

import "./ui/figure.css";
import "./app.css";
import { html, nothing, render } from "lit";
import { OPENING } from "./content/gallery.js";
import type { Table } from "./engine/table.js";
import type { Problem } from "./engine/types.js";
import { awaitsTable } from "./lab/import.js";
import { Lab } from "./lab/lab.js";
import { systemPalette, tokenStyle } from "./ui/figure.js";

/** Draws a page into `root`. */
type Page = (root: HTMLElement, argument: string) => void;

const PAGES: Record<string, { title: string; load: () => Promise<{ show: Page }> }> = {
  gallery: { title: "Gallery", load: () => import("./pages/gallery.js") },
  lessons: { title: "Lessons", load: () => import("./pages/lessons.js") },
  table1: { title: "Table 1", load: () => import("./pages/table1.js") },
};
/** Safari refuses more than 100 changes of the address in 30 seconds. */
const ADDRESS_PAUSE_MS = 400;

const part = (selector: string) => document.querySelector(selector) as HTMLElement;
const top = part(".top");
const labRoot = part(".lab");
const pageRoot = part(".page");
const lab = new Lab(labRoot, (preset) => new URL(`#${preset}`, location.href).href);
const { player } = lab.figure;

/** The user's tables, so that Back finds the one that its run was on. */
const tables = new Map<string, Table>();
let page = "";
let visit = new AbortController();
/** Set while the address is being opened. */
let following = false;
/** Why the address was refused. While that is on show, the address stays as it was typed. */
let refusal: Problem | undefined;
let pendingWrite: number | undefined;

function writeAddress(how: "pushState" | "replaceState"): void {
  clearTimeout(pendingWrite);
  pendingWrite = undefined;
  const { group } = player;
  if (page || following || !group || (refusal && refusal === player.problem)) return;
  if (group.table) tables.set(group.table.id, group.table);
  const hash = `#${group.description.preset}`;
  const isNew = hash !== location.hash || history.state?.table !== group.table?.id;
  if (isNew) history[how]({ table: group.table?.id }, "", hash);
}

async function showLab(preset: string): Promise<void> {
  const table = tables.get(history.state?.table);
  const isCurrent = preset === player.group?.description.preset && (!table || table === player.group.table);
  player.cancel();
  if (isCurrent || (!preset && player.group)) return writeAddress("replaceState");
  following = true;
  const { signal } = visit;
  const opened = await lab.figure.open(preset || OPENING, { table });
  const { problem, refused } = player;
  if (signal.aborted) return;
  if (!opened && problem && !player.group) await player.open(OPENING);
  if (!opened && problem && player.group) {
    const message = awaitsTable(refused)
      ? "This link is for a run on a private table, and holds none of the table. Choose the file to open the run. Another plays meanwhile."
      : `This link's run did not open.\n${problem.message}`;
    player.refuse({ ...problem, message }, refused);
  }
  following = false;
  refusal = player.problem;
  writeAddress("replaceState");
}

async function showPage(argument: string): Promise<void> {
  const { signal } = visit;
  const root = document.createElement("div");
  pageRoot.replaceChildren(root);
  scrollTo(0, 0);
  const lost = (reason: string) => {
    render(html`<div class="prose"><h1>${reason}</h1><p><a href="#">Go to the lab</a></p></div>`, root);
  };
  if (!Object.hasOwn(PAGES, page)) return lost("There is no such page");
  const loaded = await PAGES[page].load().catch(() => undefined);
  if (!loaded) lost("This page did not load");
  else if (!signal.aborted) loaded.show(root, argument);
}

function route(): void {
  visit.abort();
  visit = new AbortController();
  following = false;
  const hash = location.hash.slice(1);
  const [, name = "", argument = ""] = hash.startsWith("/") ? hash.split("/") : [];
  page = name;
  document.title = Object.hasOwn(PAGES, page) ? `${PAGES[page].title} · Topodrape` : "Topodrape";
  labRoot.hidden = page !== "";
  pageRoot.hidden = page === "";
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  if (page) showPage(argument);
  else {
    pageRoot.replaceChildren();
    showLab(hash.startsWith("/") ? "" : hash);
  }
  wake();
  renderFrame();
}

function wake(): void {
  player.awake = !page && !document.hidden;
}

function renderFrame(): void {
  document.body.style.cssText = tokenStyle(page ? systemPalette() : lab.figure.viewState.palette);
  const link = (name: string, title: string) =>
    html`<a href=${name ? `#/${name}` : "#"} aria-current=${name === page ? "page" : nothing}>${title}</a>`;
  render(
    html`<a class="name" href="#"><img src="icon.svg" alt="" width="24" height="24" />Topodrape</a>
      <nav aria-label="Site">${link("", "Lab")}${Object.entries(PAGES).map(([name, { title }]) => link(name, title))}</nav>
      ${page ? nothing : lab.actions()}`,
    top,
  );
}

let shownPalette = lab.figure.viewState.palette;
lab.figure.listen((event) => {
  if (event === "open") writeAddress("pushState");
  else if (event === "change" || event === "status")
    pendingWrite ??= window.setTimeout(writeAddress, ADDRESS_PAUSE_MS, "replaceState");
  if (event === "open" || shownPalette !== lab.figure.viewState.palette) renderFrame();
  shownPalette = lab.figure.viewState.palette;
});
addEventListener("popstate", route);
document.addEventListener("visibilitychange", wake);
route();
