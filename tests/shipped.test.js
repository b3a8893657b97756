// Old preset versions exist for users' stored links. What we ship must name the keys that it needs instead.

import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";

const filesIn = (folder) => readdirSync(folder, { recursive: true }).map((name) => `${folder}/${name}`);
const shipped = ["README.md", ...filesIn("docs"), ...filesIn("www/content")];

test("no doc, lesson or gallery entry relies on the defaults of version 1", () => {
  const texts = shipped.filter((path) => /\.(md|json|ts)$/.test(path));
  expect(texts).toContain("www/content/gallery-sources.json");
  expect(texts.filter((path) => /\bv=1&|&v=1\b/.test(readFileSync(path, "utf8")))).toEqual([]);
});
