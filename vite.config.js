import { readFileSync } from "node:fs";
import { defaultClientConditions, defineConfig, transformWithOxc } from "vite";
import { markdown } from "./scripts/markdown.js";
import { previewTags } from "./scripts/preview-tags.js";
import { chunkFileName, releaseIn, SERVICE_WORKER } from "./scripts/release.js";
import { themeStyles } from "./www/views/theme-styles.ts";

const { version } = JSON.parse(readFileSync(new URL("package.json", import.meta.url), "utf8"));

const library = (outDir, lib) => ({ outDir, lib, copyPublicDir: false, emptyOutDir: outDir === "lib" });

// A library build inlines the wasm and every lazy import, because a sandboxed frame or a file:// page cannot fetch
// them.
const builds = {
  production: { rolldownOptions: { output: { chunkFileNames: chunkFileName } } },
  element: library("dist", {
    entry: "www/element.ts",
    formats: ["iife"],
    name: "topodrape",
    fileName: () => "topodrape.js",
  }),
  embed: library("dist", { entry: "www/embed.ts", formats: ["iife"], name: "topodrape", fileName: () => "embed.js" }),
  player: library("dist", {
    entry: "www/standalone/main.ts",
    formats: ["iife"],
    name: "topodrape",
    fileName: () => "lesson-player.js",
  }),
  notebook: library("python/topodrape/static", {
    entry: "www/notebook/output.ts",
    formats: ["iife"],
    name: "topodrape",
    fileName: () => "program.js",
  }),
  offline: library("dist", {
    entry: "www/offline/service-worker.ts",
    formats: ["iife"],
    name: "topodrape",
    fileName: () => SERVICE_WORKER,
  }),
  package: library("lib", {
    entry: {
      "lesson-command": "www/lesson-command.ts",
      index: "www/index.ts",
      element: "www/element.ts",
      "element-in-node": "www/element-in-node.ts",
    },
    formats: ["es"],
  }),
};

/** The development server cannot produce classic (non-module) scripts, so it serves the ones from the last build. */
const builtScripts = {
  name: "built-scripts",
  configureServer: (server) => {
    for (const path of ["/topodrape.js", "/embed.js", "/lesson-player.js"]) {
      server.middlewares.use(path, (_, response) => response.end(readFileSync(`dist${path}`)));
    }
  },
};

/**
 * Escapes all non-ASCII characters. A classic script is decoded with its host page's charset, which may not be UTF-8.
 */
const asciiOnly = {
  name: "ascii-only",
  apply: (_, { mode }) => mode === "element" || mode === "player",
  generateBundle(_, bundle) {
    // A character above U+FFFF may be part of a name, which cannot be written as a pair of surrogates.
    const escaped = (character) => {
      const digits = character.codePointAt(0).toString(16).padStart(4, "0");
      return digits.length > 4 ? `\\u{${digits}}` : `\\u${digits}`;
    };
    for (const chunk of Object.values(bundle)) chunk.code &&= chunk.code.replace(/\P{ASCII}/gu, escaped);
  },
};

/** Adds the small module that loads the program in a notebook. It imports only types, so it needs no bundling. */
const notebookLoader = {
  name: "notebook-loader",
  apply: (_, { mode }) => mode === "notebook",
  async generateBundle() {
    const path = "www/notebook/loader.ts";
    const { code } = await transformWithOxc(readFileSync(path, "utf8"), path);
    this.emitFile({ type: "asset", fileName: "loader.js", source: code });
  },
};

/** Puts the theme's colors into index.html, because the top of the home page shows before any script has run. */
const firstColors = {
  name: "first-colors",
  transformIndexHtml: () => [{ tag: "style", children: themeStyles(), injectTo: "head" }],
};

/**
 * Preloads the core. It is the slowest download, so it should start with the page instead of waiting for the scripts.
 */
const earlyCore = {
  name: "early-core",
  transformIndexHtml(_, { bundle = {} }) {
    const core = Object.keys(bundle).find((name) => /topodrape_bg.*\.wasm$/.test(name));
    const attrs = { rel: "preload", as: "fetch", href: `./${core}`, crossorigin: true, fetchpriority: "low" };
    return core ? [{ tag: "link", attrs, injectTo: "body" }] : [];
  },
};

const OPENING_SCRIPT = "www/opening/main.ts";

/** Gives the home page's recording a small script of its own, which can run long before the site's script arrives. */
const openingScript = {
  name: "opening-script",
  apply: (_, { mode }) => mode === "production",
  buildStart() {
    this.emitFile({ type: "chunk", id: OPENING_SCRIPT, name: "opening", preserveSignature: "strict" });
  },
  transformIndexHtml(page, { bundle }) {
    const { fileName } = Object.values(bundle).find((chunk) => chunk.facadeModuleId?.endsWith(OPENING_SCRIPT));
    return page.replace(`/${OPENING_SCRIPT}`, `./${fileName}`);
  },
};

const linkPreview = {
  name: "link-preview",
  transformIndexHtml: (page) => previewTags(page, process.env.SITE_URL),
};

export default defineConfig(({ mode }) => ({
  base: "./",
  define: { PACKAGE_VERSION: JSON.stringify(version), ...(mode === "offline" ? releaseIn("dist") : {}) },
  // The package reads Markdown in Node, so it needs the parser's variant that works without a document.
  resolve: mode === "package" ? { conditions: ["worker", ...defaultClientConditions] } : {},
  publicDir: "www/public",
  plugins: [markdown, builtScripts, asciiOnly, notebookLoader, firstColors, earlyCore, openingScript, linkPreview],
  server: { watch: { ignored: ["**/target/**", "**/.toolchain/**", "**/.peers/**", "**/.venv/**"] } },
  // All styles go into one sheet, because Vite does not retry a style sheet that failed to load.
  build: { target: "es2022", cssCodeSplit: false, modulePreload: { polyfill: false }, ...builds[mode] },
  test: { include: ["tests/**/*.test.js"], testTimeout: 120_000, hookTimeout: 120_000, fileParallelism: false },
}));
