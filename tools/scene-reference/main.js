// Rewrites what comes from the engine's tables: the JSON Schema, the manual's tables of fields and of
// remote methods, and the registry's copy of the controllers' settings.

import { readFileSync, writeFileSync } from "node:fs";
import { loadModule } from "../../wasm/index.js";
import { fillMethods } from "./methods.js";
import { sceneSchema } from "./schema.js";
import { fillLanguage, fillTables } from "./tables.js";

const SCHEMA = new URL("../../scenarios/scene.schema.json", import.meta.url);
const CONTROLLERS = new URL("../../controllers/built-in.json", import.meta.url);
const PAGE = new URL("../../docs/look-up/scene-reference.md", import.meta.url);
const PROBLEMS = new URL("../../docs/do/problems.md", import.meta.url);
const REMOTE = new URL("../../docs/do/remote.md", import.meta.url);

const module = await loadModule();
const table = module.fieldTable();
writeFileSync(CONTROLLERS, `${JSON.stringify(module.plannerTable(), null, 2)}\n`);
writeFileSync(SCHEMA, sceneSchema(table));
writeFileSync(PAGE, fillTables(readFileSync(PAGE, "utf8"), table));
writeFileSync(PROBLEMS, fillLanguage(readFileSync(PROBLEMS, "utf8"), table));
writeFileSync(REMOTE, fillMethods(readFileSync(REMOTE, "utf8")));
