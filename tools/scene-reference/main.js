// Rewrites what comes from the field table: the JSON Schema and the manual's tables.

import { readFileSync, writeFileSync } from "node:fs";
import { loadModule } from "../../wasm/index.js";
import { sceneSchema } from "./schema.js";
import { fillTables } from "./tables.js";

const SCHEMA = new URL("../../scenarios/scene.schema.json", import.meta.url);
const PAGE = new URL("../../docs/scene-reference.md", import.meta.url);

const table = (await loadModule()).fieldTable();
writeFileSync(SCHEMA, sceneSchema(table));
writeFileSync(PAGE, fillTables(readFileSync(PAGE, "utf8"), table));
