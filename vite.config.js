import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";
import { manual } from "./tools/manual/manual.js";

/** Shared memory, and so the threaded module, exists only on a page served with these. */
const headers = {
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
};

export default defineConfig({
  root: fileURLToPath(new URL("web", import.meta.url)),
  // Relative addresses let the site live under any path.
  base: "./",
  plugins: [manual()],
  server: { headers },
  preview: { headers },
  worker: { format: "es" },
  build: {
    outDir: "../dist",
    emptyOutDir: true,
    license: { fileName: "licenses.txt" },
    target: "es2023",
    chunkSizeWarningLimit: 1500,
  },
});
