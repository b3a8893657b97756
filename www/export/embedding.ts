// The three forms in which a figure goes into course material.

import { escapeHtml } from "../engine/text.js";

const beside = (name: string) => new URL(name, document.baseURI).href;

export function iframeCode(preset: string, title: string, height: number): string {
  const source = escapeHtml(beside(`embed.html#${preset}`));
  return `<iframe src="${source}" title="${escapeHtml(title)}" width="100%" height="${height}" style="border:0" sandbox="allow-scripts" loading="lazy"></iframe>`;
}

const figureTag = (preset: string) => `<topodrape-figure preset="${escapeHtml(preset)}"></topodrape-figure>`;

export function elementCode(preset: string): string {
  return `<script src="${escapeHtml(beside("topodrape.js"))}"></script>\n${figureTag(preset)}`;
}

export async function singleFile(preset: string, title: string): Promise<Blob> {
  const response = await fetch(beside("topodrape.js"));
  if (!response.ok) throw new Error("The figure's script did not load. Check the connection and try again.");
  // As a data URL, nothing in the script can end its tag.
  const script = `data:text/javascript;charset=utf-8,${(await response.text()).replace(/[%#"&\r\n\t]/g, encodeURIComponent)}`;
  const page = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeHtml(title)}</title>
<link rel="icon" href="data:,">
<style>html, body, main, topodrape-figure { height: 100%; margin: 0; }</style>
<main>${figureTag(preset)}</main>
<script src="${script}"></script>
</html>
`;
  return new Blob([page], { type: "text/html" });
}
