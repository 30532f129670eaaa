import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { inProject, scratchFolder } from "../paths.js";
import { checkInstalled, npm } from "./consumer.js";

test("the tarball installs and works with no build step", async (t) => {
  const folder = scratchFolder(t);
  npm(inProject(), "pack", "--ignore-scripts", "--pack-destination", folder);
  await checkInstalled(t, join(folder, readdirSync(folder)[0]), ["--ignore-scripts"]);
});
