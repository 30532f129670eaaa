import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { completionsAt } from "../../../web/editor/completion.js";
import { checkWithStart, ProblemDraft } from "../../../web/editor/problem-draft.js";
import { addEntry, removeEntry, restoreEntry } from "../../../web/scene/edits/problem.js";
import { spanAt } from "../../../web/scene/formula-text.js";
import { getAt } from "../../../web/scene/paths.js";
import { inProject } from "../../paths.js";
import { check, frozen, module } from "./support.js";

const LANDING = frozen(
  JSON.parse(readFileSync(inProject("scenarios/exercises/landing-finished.json"), "utf8")),
);
const APPROACH = ["problem", "terms", "approach", "cost"];
const UPRIGHT = ["problem", "terms", "upright", "cost"];
const TILT = ["problem", "let", "tilt"];

const draftOf = (document = LANDING) =>
  new ProblemDraft(
    (source) => checkWithStart(module, source, 7),
    document,
    check(document).description,
  );

function write(draft, path, text) {
  draft.type(path, text);
  draft.settle();
  return draft.formulaAt(path);
}

test("a bad formula waits with its column and the nearest name, and holds up no other", () => {
  const draft = draftOf();
  const { text, inForce, fault } = write(draft, APPROACH, "2 * landr.y");
  assert.deepEqual([text, inForce], ["2 * landr.y", "distance(lander, pad)"]);
  assert.match(fault.message, /^problem\.terms\.approach\.cost, column 5: .*did you mean "lander"/);
  assert.deepEqual(spanAt(text, fault.column), { from: 4, to: 9 });
  assert.equal(write(draft, UPRIGHT, "abs(tilt)").inForce, "abs(tilt)");
  assert.equal(draft.formulaAt(APPROACH).text, "2 * landr.y");
  assert.ok(check(draft.document).valid);
});

test("waiting text follows a renaming, and is taken once its names exist", () => {
  const draft = draftOf();
  assert.ok(write(draft, UPRIGHT, "gain * tilt").fault);
  draft.rename(TILT, "lean");
  draft.rename(UPRIGHT.slice(0, -1), "steady");
  draft.setKind(UPRIGHT.with(2, "steady"), "reward");
  draft.rename(["problem", "parameters", "limit"], "gain");
  draft.settle();
  const { terms, fail } = draft.document.problem;
  assert.deepEqual(Object.entries(terms)[1], ["steady", { reward: "gain * lean", weight: 5 }]);
  assert.deepEqual(fail, { crashed: "lander.impact > gain" });
});

test("a cycle is blamed on the text that closes it, wherever it is reported", () => {
  const draft = draftOf({ ...LANDING, problem: { let: { a: "1", b: "a" } } });
  const { fault, inForce } = write(draft, ["problem", "let", "a"], "b");
  assert.match(fault.message, /cycle/);
  assert.equal(inForce, "1");
});

test("a start that lies outside the arena is a fault of that formula alone", () => {
  const draft = draftOf();
  const start = ["problem", "start", "lander.x"];
  draft.type(start, "500");
  assert.equal(write(draft, UPRIGHT, "abs(tilt)").inForce, "abs(tilt)");
  assert.match(draft.formulaAt(start).fault.message, /outside playable space/);
  assert.equal(draft.formulaAt(start).inForce, "uniform(6, 42)");
});

test("text that the world refuses is kept, and waits until it is typed again", () => {
  const draft = draftOf();
  const start = ["problem", "start", "lander.x"];
  write(draft, start, "40");
  draft.refuse("There is no room to record it.");
  draft.follow(LANDING, check(LANDING).description);
  draft.settle();
  assert.equal(draft.document, LANDING);
  assert.equal(draft.formulaAt(start).text, "40");
  assert.equal(write(draft, start, "5").inForce, "5");
});

test("every part takes new entries, and removing them gives the scene back", () => {
  const { problem, ...bare } = LANDING;
  for (const part of "parameters let terms fail start variables hints observe".split(" ")) {
    const draft = draftOf(bare);
    draft.edit((document, description) => addEntry(document, description, part));
    draft.edit((document, description) => addEntry(document, description, part));
    const names = Object.keys(draft.document.problem[part]);
    assert.equal(names.length, 2, part);
    for (const name of names)
      draft.edit((document) => removeEntry(document, ["problem", part, name]));
    assert.deepEqual(draft.document, bare);
  }
});

test("a name in use can be neither removed nor taken, and a removal can be taken back", () => {
  const draft = draftOf();
  assert.throws(() => draft.edit((document) => removeEntry(document, TILT)), /no "tilt"/);
  assert.throws(() => draft.rename(TILT, "limit"), /has the name of/);
  assert.throws(() => draft.rename(UPRIGHT.slice(0, -1), "approach"), /already/);
  assert.equal(draft.document, LANDING);
  const entry = APPROACH.slice(0, -1);
  const removed = removeEntry(LANDING, entry);
  assert.equal(getAt(removed, entry), undefined);
  assert.equal(JSON.stringify(restoreEntry(removed, LANDING, entry)), JSON.stringify(LANDING));
});

test("completion offers what may stand at the cursor", () => {
  const bodies = [{ ...LANDING.bodies[0], points: { "left foot": [-1, 1] } }];
  const { description } = check({ ...LANDING, bodies });
  const at = (before) => completionsAt(description, module.fieldTable().formulas, before);
  const offers = (before, ...wanted) =>
    wanted.map((name) => at(before).options.some(({ label }) => label === name));
  assert.deepEqual(offers("1 + l", "lander", "limit", "log", "vx"), [true, true, true, false]);
  assert.deepEqual(offers("lander.", "vx", "thrust", "`left foot`", "q"), [
    true,
    true,
    true,
    false,
  ]);
  assert.deepEqual(offers("bodies[0].t", "touching", "limit"), [true, false]);
  assert.deepEqual(offers("lander.`left foot`.", "speed", "angle"), [true, false]);
  assert.deepEqual([at("2 * ti").from, at("2 * `le").from], [4, 4]);
  assert.deepEqual([at("lander.x + 1.").options, at("1e").isInvited], [[], false]);
});
