import { readFileSync } from "node:fs";
import { defineConfig } from "vite";
import { markdown } from "./scripts/markdown.js";

const library = (outDir, lib) => ({ outDir, lib, copyPublicDir: false, emptyOutDir: outDir === "lib" });

// A library build inlines the wasm and every lazy import, which is what a sandbox or file:// needs.
const builds = {
  element: library("dist", {
    entry: "www/element.ts",
    formats: ["iife"],
    name: "topodrape",
    fileName: () => "topodrape.js",
  }),
  package: library("lib", { entry: { index: "www/index.ts", element: "www/element.ts" }, formats: ["es"] }),
};

/** The development server has no classic script of its own, so it lends the built one. */
const builtElement = {
  name: "built-element",
  configureServer: (server) => {
    server.middlewares.use("/topodrape.js", (_, response) => response.end(readFileSync("dist/topodrape.js")));
  },
};

export default defineConfig(({ mode }) => ({
  base: "./",
  publicDir: "www/public",
  plugins: [markdown, builtElement],
  server: { watch: { ignored: ["**/target/**", "**/.toolchain/**", "**/.peers/**"] } },
  build: { target: "es2022", modulePreload: { polyfill: false }, ...builds[mode] },
  test: { include: ["tests/**/*.test.js"], testTimeout: 120_000, hookTimeout: 120_000, fileParallelism: false },
}));
