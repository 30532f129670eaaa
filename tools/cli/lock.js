// A lock file that names its holder. Node has no flock, and network file systems may ignore it.

import { readFileSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { fileError } from "./files.js";

/** A holder on another host cannot be asked, so it touches the file to show that it lives. */
const TOUCH_MS = 5000;
const STALE_MS = 60_000;

/** @param {number} pid */
function isRunning(pid) {
  try {
    return pid !== process.pid && process.kill(pid, 0);
  } catch (error) {
    return Object(error).code === "EPERM";
  }
}

/**
 * @param {string} path
 * @returns {string | null} Who holds it, unless they have died.
 */
function holderOf(path) {
  const status = statSync(path, { throwIfNoEntry: false });
  if (!status) return null;
  const [, pid, host] = readFileSync(path, "utf8").match(/^(\d+) (.*)/) ?? [];
  const isAlive =
    host === hostname() ? isRunning(Number(pid)) : Date.now() - status.mtimeMs < STALE_MS;
  if (!isAlive) return null;
  return pid ? `process ${pid} on ${host}` : "just starting";
}

/** @param {string} path */
function create(path) {
  try {
    writeFileSync(path, `${process.pid} ${hostname()}\n`, { flag: "wx" });
    return true;
  } catch (error) {
    if (Object(error).code === "EEXIST") return false;
    throw fileError("write", path, error);
  }
}

/** @param {string} path */
function touch(path) {
  try {
    utimesSync(path, new Date(), new Date());
  } catch {
    // Somebody has removed the lock, which is no reason to drop the work.
  }
}

/**
 * Keeps other commands from a file until this process ends.
 * @param {string} file
 * @param {{ command: string, operand: string }} words For the refusal: who writes such files, and
 *   what on its command line names them.
 */
export function lockUntilExit(file, { command, operand }) {
  const path = `${file}.lock`;
  while (!create(path)) {
    const holder = holderOf(path);
    if (holder) {
      const advice = `Wait for it, or name another ${operand}. If it has died, delete ${path}.`;
      throw new Error(`Another fgc ${command} (${holder}) is writing ${file}. ${advice}`);
    }
    rmSync(path, { force: true });
  }
  setInterval(touch, TOUCH_MS, path).unref();
  process.once("exit", () => rmSync(path, { force: true }));
}
