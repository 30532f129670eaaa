import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";
import { manual } from "./tools/manual/manual.js";

/** Shared memory, and so the threaded module, exists only on a page served with these. */
const headers = {
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
};

/** The modules' glue imports these only when it runs in Node. */
const rolldownOptions = { external: ["module", "worker_threads"] };

export default defineConfig({
  root: fileURLToPath(new URL("web", import.meta.url)),
  // Relative addresses let the site live under any path.
  base: "./",
  plugins: [manual()],
  server: { headers },
  preview: { headers },
  worker: { format: "es", rolldownOptions },
  build: {
    outDir: "../dist",
    emptyOutDir: true,
    license: { fileName: "licenses.txt" },
    // Rendering the manual is most of the build, which is no cause for a warning.
    rolldownOptions: { ...rolldownOptions, checks: { bundlerTimings: false } },
    target: "es2023",
    chunkSizeWarningLimit: 1500,
  },
});
