import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import type { Plugin } from "vite";
import { defineConfig } from "vitest/config";

const rouse = process.env.ROUSE_URL ?? "http://127.0.0.1:4780";
// The server refuses an Origin that is not its own.
const proxy = { target: rouse, changeOrigin: true, ws: true, headers: { Origin: new URL(rouse).origin } };

/** Sets the theme before the first paint. That takes a blocking script, which Vite does not bundle. */
function themeBoot(): Plugin {
  const path = "src/shell/theme-boot.js";
  const source = readFileSync(new URL(path, import.meta.url), "utf8");
  const fileName = `assets/theme-${createHash("sha256").update(source).digest("hex").slice(0, 8)}.js`;
  return {
    name: "theme-boot",
    generateBundle() {
      this.emitFile({ type: "asset", fileName, source });
    },
    transformIndexHtml: (_, { server }) => [{ tag: "script", attrs: { src: `/${server ? path : fileName}` }, injectTo: "head" }],
  };
}

export default defineConfig({
  plugins: [themeBoot()],
  build: {
    outDir: process.env.OUT_DIR ?? "dist",
    emptyOutDir: true,
    // The first browsers with light-dark().
    target: ["chrome123", "firefox120", "safari17.5"],
    // The content security policy allows no data: fonts.
    assetsInlineLimit: 0,
    // `make dist` puts these in THIRD_PARTY_NOTICES, and must not need Node.js.
    license: { fileName: "licenses.json" },
    modulePreload: { polyfill: false },
    reportCompressedSize: false,
    // GraphiQL is one large chunk, which the console never loads.
    chunkSizeWarningLimit: 1000,
    rolldownOptions: {
      input: ["index.html", "graphiql.html"],
      // "use client" in libraries means nothing without server components.
      onLog(level, log, handle) {
        if (log.code !== "MODULE_LEVEL_DIRECTIVE") handle(level, log);
      },
    },
  },
  server: { proxy: { "/graphql": proxy, "/sign-in": proxy, "/runs": proxy } },
  test: { include: ["src/**/*.test.{ts,tsx}"] },
});
