// npm clones the last commit and builds it from nothing, so `make test-git-install` runs this apart.
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { inProject } from "../paths.js";
import { checkInstalled } from "./consumer.js";

test("a git URL installs and works", async (t) => {
  const url = `git+${pathToFileURL(inProject()).href.replace(/\/$/, "")}`;
  await checkInstalled(t, url, ["--allow-git=all"]);
});
