import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { buildManual } from "../../../tools/manual/manual.js";
import { scratchFolder } from "../../paths.js";

function manualOf(t, sources) {
  const root = scratchFolder(t);
  for (const [file, text] of Object.entries(sources)) {
    mkdirSync(dirname(join(root, file)), { recursive: true });
    writeFileSync(join(root, file), text);
  }
  return buildManual(root);
}

const contentsOf = (page) => page.match(/<nav.*<\/nav>/s)[0];

test("every link and image of the manual leads somewhere", () => {
  const { files, brokenLinks } = buildManual();
  assert.deepEqual(brokenLinks, []);
  assert.ok(files.has("index.html"));
});

test("the README lists every page, in three groups", () => {
  const contents = contentsOf(buildManual().files.get("index.html"));
  assert.deepEqual(contents.match(/(?<=<h2>)[^<]+/g), ["Learn", "Do", "Look up"]);
});

test("the contents follow the README's groups, and not the links in its prose", (t) => {
  const { files } = manualOf(t, {
    "README.md": `# Top
[first](docs/ant.md)
### Large
[Zebra](docs/zebra.md) [legs](docs/ant.md#ant) [Cow](docs/cow.md)
### Small
[Ant](docs/ant.md)
## Credits
[thanks](docs/bee.md) [thanks](docs/zebra.md)`,
    "docs/ant.md": "# Ant",
    "docs/bee.md": "# Bee",
    "docs/cow.md": "# Cow",
    "docs/zebra.md": "# Zebra",
  });
  const words = contentsOf(files.get("ant.html")).match(/(?<=>)\w+/g);
  assert.equal(words.join(" "), "Overview Large Zebra Cow Small Ant More Bee");
});

test("links to pages, images and sources are rewritten for the site", (t) => {
  const { files, brokenLinks } = manualOf(t, {
    "README.md": "# Top\n[Zebra](docs/zebra.md#whats-in-rowc) [Ant](docs/ant.md)",
    "docs/ant.md": "# Ant\n![view](images/view.png) [code](../csrc/row.c) [top](../README.md)",
    "docs/zebra.md": "# Zebra\n## What's in `row.c`?\n```c\nint a = b < c;\n```",
    "docs/images/view.png": "pixels",
    "csrc/row.c": "int row;",
  });
  assert.deepEqual(brokenLinks, []);
  assert.match(files.get("index.html"), /href="zebra.html#whats-in-rowc"/);
  assert.match(files.get("ant.html"), /src="files\/docs\/images\/view.png"/);
  assert.match(files.get("zebra.html"), /b &lt; c/);
  assert.equal(String(files.get("files/csrc/row.c.txt")), "int row;");
});

test("a link to a missing file or heading is reported", (t) => {
  const { brokenLinks } = manualOf(t, {
    "README.md": "[a](docs/gone.md) [b](docs/page.md#gone) [c](docs/page.md#here)",
    "docs/page.md": "# Here",
  });
  assert.deepEqual(brokenLinks, [
    "README.md links to docs/gone.md",
    "README.md links to docs/page.md#gone",
  ]);
});
