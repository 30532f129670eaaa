// Few machines have a locale with a decimal comma installed, so the tests compile their own.
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "../paths.js";

const NUMBERS = 'LC_NUMERIC\ndecimal_point ","\nthousands_sep "."\ngrouping 3;3\nEND LC_NUMERIC\n';
const CHARACTERS =
  "<code_set_name> ASCII\n<escape_char> /\nCHARMAP\n<U0000>..<U007F> /x00\nEND CHARMAP\n";

/** An environment in which numbers have a decimal comma. Without localedef, it asks for German. */
export function commaLocale(t) {
  const cwd = scratchFolder(t);
  writeFileSync(join(cwd, "numbers"), NUMBERS);
  writeFileSync(join(cwd, "characters"), CHARACTERS);
  const recipe = ["-c", "-f", "./characters", "-i", "./numbers", "./comma"];
  const { error } = spawnSync("localedef", recipe, { cwd });
  const chosen = error ? { LC_NUMERIC: "de_DE.UTF-8" } : { LC_NUMERIC: "comma", LOCPATH: cwd };
  return { ...process.env, LC_ALL: "", ...chosen };
}
