// What the planner is thinking: its rollouts or tree, the cloud of futures, and the chosen plan.

import { ramp } from "../draw/color.js";
import { ancestry, rolloutBranches, treeBranches } from "./branches.js";
import { drawCopies, drawTieCopies } from "./flat-shapes.js";

/**
 * @import { Pen } from "../draw/strokes.js"
 * @import { Thinking, Tree } from "../types.js"
 * @import { Branch } from "./branches.js"
 * @import { Frame, Sheet } from "./sheet.js"
 */

/** Up to this many traces, each one's futures are drawn at full strength. */
const CROWD = 12;

/**
 * The strength of a search's marks, which would otherwise bury a crowd.
 * @param {number} traces
 */
function crowdFade(traces) {
  return Math.min(1, Math.max(0.22, (CROWD / traces) ** 0.7));
}

/**
 * A link or a slung load swings a long way between two poses, so its path is drawn as a curve, in
 * this many pieces.
 * @param {Frame} frame
 */
function piecesPerStep({ figures }) {
  return figures.some(({ look }) => look === "shapes") ? 4 : 1;
}

/**
 * The Catmull–Rom curve through four values, a share of the way from the second to the third.
 * @param {number[]} values
 * @param {number} share
 */
function curve([before, from, to, after], share) {
  const square = 2 * before - 5 * from + 4 * to - after;
  const cube = 3 * (from - to) + after - before;
  return from + 0.5 * share * (to - before + share * (square + share * cube));
}

/**
 * Joins the poses at `stops`, for every trace.
 * @param {Sheet} sheet
 * @param {Frame} frame
 * @param {Float32Array} points
 * @param {number[]} stops
 * @param {(step: number) => Pen} penAt
 */
function trace({ lines }, frame, points, stops, penAt) {
  const pieces = piecesPerStep(frame);
  for (let step = 1; step < stops.length; step++) {
    const pen = penAt(step);
    const [from, to] = [stops[step - 1], stops[step]];
    const around = [stops[step - 2] ?? from, from, to, stops[step + 1] ?? to];
    for (let offset = 0; offset < 2 * frame.motion.traces.length; offset += 2) {
      let [x, y] = [points[from + offset], points[from + offset + 1]];
      for (let piece = 1; piece < pieces; piece++) {
        const [nextX, nextY] = [offset, offset + 1].map((axis) =>
          curve(
            around.map((stop) => points[stop + axis]),
            piece / pieces,
          ),
        );
        lines.line(x, y, nextX, nextY, pen);
        [x, y] = [nextX, nextY];
      }
      lines.line(x, y, points[to + offset], points[to + offset + 1], pen);
    }
  }
}

/**
 * @param {Sheet} sheet
 * @param {Frame} frame
 * @param {Float32Array} points
 * @param {Branch[]} branches
 * @param {boolean} shared The branches are a tree's, so no two overlap near the root.
 */
function drawBranches(sheet, frame, points, branches, shared) {
  const { motion, palette, unit, height: z } = frame;
  const traces = motion.traces.length;
  const light = palette.neon ? 0.35 : 0;
  const overlap = shared ? 1 : Math.min(1, Math.max(0.5, 7 / Math.sqrt(branches.length)));
  const strength = overlap * crowdFade(traces);
  // The best are drawn last, on top.
  for (const { stops, rank, dead } of branches.toReversed()) {
    const color = dead ? palette.death : ramp(palette.returns, rank);
    const alpha = strength * (dead ? 0.3 : 0.4 + 0.45 * rank * rank);
    const width = shared ? 1.1 + 0.6 * rank : 1.1;
    // Rollouts all leave from one place; fading them in keeps the body there visible.
    const penAt = (/** @type {number} */ step) => {
      const fade = shared ? 1 : Math.min(1, 0.15 + (2.5 * step) / stops.length);
      return { color, alpha: alpha * fade, width, light, z };
    };
    trace(sheet, frame, points, stops, penAt);
    if (!dead || traces > 4) continue;
    for (let at = stops[stops.length - 1], left = traces; left > 0; at += 2, left--) {
      sheet.lines.cross(points[at], points[at + 1], 0.16 * unit, {
        color,
        alpha: 0.8,
        width: 1.2,
        z,
      });
    }
  }
}

/**
 * @param {Sheet} sheet
 * @param {Frame} frame
 * @param {Float32Array} cloud
 * @param {number} most
 */
function drawCloud({ spots }, { motion, palette, height: z }, cloud, most) {
  const width = 2 * motion.traces.length;
  const stride = width * Math.ceil(cloud.length / 2 / most);
  const alpha = 0.6 * crowdFade(motion.traces.length);
  const brush = { color: palette.cloud, alpha, least: 1.6, z };
  for (let start = 0; start < cloud.length; start += stride) {
    for (let at = start; at < start + width; at += 2)
      spots.disc(cloud[at], cloud[at + 1], 0, brush);
  }
}

/**
 * One future, drawn boldly, with a ring where each trace ends.
 * @param {Sheet} sheet
 * @param {Frame} frame
 * @param {Float32Array} points
 * @param {number[]} stops
 * @param {import("../types.js").Triple} color
 */
function drawBold(sheet, frame, points, stops, color) {
  const { motion, palette, light, height: z } = frame;
  const traces = motion.traces.length;
  const crowded = traces > CROWD;
  if (stops.length < 2) return;
  if (!crowded) {
    const glow = { color, width: 12, soft: true, alpha: palette.neon ? 0.45 : 0.2, light, z };
    trace(sheet, frame, points, stops, () => glow);
  }
  const pen = { color, width: crowded ? 1.2 : 2.4, alpha: Math.sqrt(crowdFade(traces)), z };
  trace(sheet, frame, points, stops, () => pen);
  for (let at = stops[stops.length - 1], left = traces; left > 0; at += 2, left--) {
    sheet.spots.disc(points[at], points[at + 1], 0, { color, least: crowded ? 1.8 : 3.6, z });
  }
}

/**
 * @param {Sheet} sheet
 * @param {Frame} frame
 * @param {Tree} tree
 * @param {number} node
 * @param {import("../types.js").Triple} color
 */
export function drawAncestry(sheet, frame, tree, node, color) {
  if (!(node >= 0 && node < tree.count)) return;
  const stops = ancestry(tree, node).map((each) => (each * tree.poses.length) / tree.count);
  drawBold(sheet, frame, tree.poses, stops, color);
}

/**
 * @param {Sheet} sheet
 * @param {Frame} frame
 * @param {Thinking} thinking
 * @param {import("../types.js").Plan | null} plan
 * @param {number} edges
 */
function drawPlan(sheet, frame, { tree, paths }, plan, edges) {
  const color = frame.palette.plan;
  const width = 2 * frame.motion.traces.length;
  if (plan) {
    const count = Math.floor(plan.path.length / width);
    const kept = Math.min(count, Math.max(2, Math.floor(edges / 2)));
    const stop = (/** @type {number} */ index) => Math.round((index * (count - 1)) / (kept - 1));
    const stops = Array.from({ length: kept }, (_, index) => width * stop(index));
    drawBold(sheet, frame, plan.path, stops, color);
  } else if (tree) {
    drawAncestry(sheet, frame, tree, tree.best, color);
  } else if (paths?.count) {
    drawBold(sheet, frame, paths.points, rolloutBranches(paths, 0)[0].stops, color);
  }
}

/**
 * @param {Sheet} sheet
 * @param {Frame} frame
 * @param {Pick<import("../stage.js").Shown, "thinking" | "plan" | "layers">} shown
 * @param {number} segments The most to spend on paths.
 * @returns {number[]} The nodes of the tree that were drawn.
 */
export function drawSearch(sheet, frame, { thinking, plan, layers }, segments) {
  const traces = frame.motion.traces.length;
  if (layers.plan && plan?.moments?.length) {
    drawCopies(sheet, frame, plan.moments);
    if (layers.tethers) drawTieCopies(sheet, frame, plan.moments);
  }
  if (traces === 0) return [];
  const { tree, paths, cloud } = thinking ?? {};
  const edges = segments / traces / piecesPerStep(frame);
  /** @type {number[]} */
  let nodes = [];
  if (layers.paths && tree && tree.count > 1) {
    const branches = treeBranches(tree, edges);
    drawBranches(sheet, frame, tree.poses, branches, true);
    nodes = branches.flatMap(({ stops }) => stops.slice(1).map((stop) => stop / (2 * traces)));
  } else if (layers.paths && paths?.count) {
    drawBranches(sheet, frame, paths.points, rolloutBranches(paths, edges), false);
  }
  if (layers.cloud && cloud?.length) drawCloud(sheet, frame, cloud, segments / 6);
  if (layers.plan) drawPlan(sheet, frame, thinking ?? {}, plan, edges);
  return nodes;
}
