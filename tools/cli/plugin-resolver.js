// A module hook: "fgc-lab" in a plugin is the running copy, whose registries the command reads.

const ENTRY = new URL("../../index.js", import.meta.url).href;

/** @type {import("node:module").ResolveHook} */
export function resolve(specifier, context, next) {
  return next(specifier === "fgc-lab" ? ENTRY : specifier, context);
}
