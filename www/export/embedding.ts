// The three ways to embed a figure in course material: an iframe, an element, and a single HTML file.

import { loaded, notLoaded } from "../engine/problem.js";
import { escapeHtml } from "../engine/table/text.js";

const BLOCKED =
  "This figure is computed by a script inside the file, which this site or viewer does not run. " +
  "Download the file, and open it in a browser.";
const LOCAL_HOST = /^(localhost|.+\.local(host)?|\[::1\]|(127|10|0|192\.168|172\.(1[6-9]|2\d|3[01]))(\.\d+)+)$/;

/** Whether this site's address works only on this computer or in its local network. */
export const isLocalSite = (): boolean => LOCAL_HOST.test(location.hostname);

const beside = (name: string) => new URL(name, document.baseURI).href;

export function iframeCode(preset: string, title: string, height: number): string {
  const source = escapeHtml(beside(`embed.html#${preset}`));
  return `<iframe src="${source}" title="${escapeHtml(title)}" width="100%" height="${height}" style="border:0" sandbox="allow-scripts" loading="lazy"></iframe>`;
}

const attributes = (preset: string, source?: string) =>
  `preset="${escapeHtml(preset)}"${source ? ` src="${escapeHtml(source)}"` : ""}`;

/** Returns the HTML for the element and its script. `source` is the URL of the figure's table. */
export function elementCode(preset: string, source?: string): string {
  const script = `<script src="${escapeHtml(beside("topodrape.js"))}"></script>`;
  return `${script}\n<topodrape-figure ${attributes(preset, source)}></topodrape-figure>`;
}

/** Fetches one of the site's own scripts. `what` is its name in an error message. */
export async function siteScript(name: string, what: string): Promise<string> {
  const response = await loaded(what, fetch(beside(name)));
  if (!response.ok) throw notLoaded(what);
  return response.text();
}

/** Puts a script into a data URL, so that no text inside the script can close the script tag. */
export const scriptUrl = (script: string): string =>
  `data:text/javascript;charset=utf-8,${script.replace(/[%#"&\r\n\t]/g, encodeURIComponent)}`;

export async function singleFile(preset: string, title: string, table?: string): Promise<Blob> {
  const script = scriptUrl(await siteScript("topodrape.js", "The figure's script"));
  const source = table && `data:text/csv;charset=utf-8,${encodeURIComponent(table)}`;
  const page = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeHtml(title)}</title>
<link rel="icon" href="data:,">
<style>html, body, main, topodrape-figure { height: 100%; margin: 0; }</style>
<main><topodrape-figure page-keys ${attributes(preset, source)}><p>${escapeHtml(title)}. ${BLOCKED}</p></topodrape-figure></main>
<script src="${script}"></script>
</html>
`;
  return new Blob([page], { type: "text/html" });
}
