import { JOINT_TOOLS } from "./joint.js";
import { bodyTool, discTool, tetherTool } from "./place.js";
import { selectTool } from "./select.js";
import { SHAPE_TOOLS } from "./shape.js";
import { boundaryTool, circuitTool, holeTool } from "./sketch.js";

const DRAG_TO_SIZE = "Click to place one, or drag out its radius.";

/** Every tool, in the palette's order. @type {import("./tool.js").Tool[]} */
export const TOOLS = [
  selectTool,
  bodyTool,
  discTool("rock", { label: "Rock", key: "k", hint: `Rocks are towed to a base. ${DRAG_TO_SIZE}` }),
  discTool("base", { label: "Base", key: "b", hint: `A base takes in rocks. ${DRAG_TO_SIZE}` }),
  discTool("pickup", {
    label: "Pickup",
    key: "p",
    hint: `Vehicles collect pickups by touch. ${DRAG_TO_SIZE}`,
  }),
  discTool("refinery", {
    label: "Refinery",
    key: "u",
    hint: `Vehicles with storage unload here. ${DRAG_TO_SIZE}`,
  }),
  discTool("gate", {
    label: "Gate",
    key: "g",
    hint: `Gates are visited in order. ${DRAG_TO_SIZE}`,
  }),
  discTool("well", {
    label: "Gravity well",
    key: "w",
    hint: "Click to place a well that pulls on every body.",
  }),
  ...SHAPE_TOOLS,
  ...JOINT_TOOLS,
  tetherTool,
  holeTool,
  boundaryTool,
  circuitTool,
];
