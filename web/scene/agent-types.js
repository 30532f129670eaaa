/** @import { AgentType } from "../../wasm/types/scene.js" */
import types from "../../scenarios/agent-types.json" with { type: "json" };

/**
 * The vehicles that any scene can take on. A scene carries its own copy of each one that it uses.
 * @type {Readonly<Record<string, AgentType>>}
 */
export const BUILT_IN_TYPES = types;
