// The view on a page of its own: what it costs, when it draws, and how it answers the pointer.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { loadModule } from "../../wasm/index.js";
import { inProject } from "../paths.js";
import { useLab } from "./harness.js";

const lab = useLab({ root: "tests/browser/view" });
const module = await loadModule();
const read = (path) => readFileSync(inProject(path), "utf8");
const presets = JSON.parse(read("scenarios/catalog.json")).presets.map(
  ({ file }) => module.describe(read(`scenarios/${file}`)).scene,
);

/** A ground scene with vehicles on a grid, `visualOf(index)` giving each its look. */
function crowd(count, visualOf = () => ({})) {
  const bodies = Array.from({ length: count }, (_, index) => ({
    position: [8 + 3 * (index % 16), 12 + 3 * Math.floor(index / 16)],
    controlled: true,
    visual: visualOf(index),
  }));
  const description = module.describe({ task: "tandem", bodies });
  assert.equal(description.valid, true);
  return description.scene;
}

/** Opens a page whose `view` shows `scene`, and whose `picture()` is the next frame's pixels. */
async function openView(t, scene, options = {}) {
  const page = await lab.open(t, { viewport: { width: 480, height: 320 } });
  await page.waitForFunction(() => window.View);
  await page.evaluate(
    async ([scene, options]) => {
      window.scene = scene;
      window.events = [];
      window.view = new View(document.getElementById("host"), {
        quality: "low",
        onContextLost: () => events.push("lost"),
        onContextRestored: () => events.push("restored"),
        ...options,
      });
      window.picture = async () => {
        view.setLayers({});
        await new Promise(requestAnimationFrame);
        return view.canvas.toDataURL();
      };
      view.setScene(scene);
      await view.whenIdle();
    },
    [scene, options],
  );
  return page;
}

test("128 vehicles take under 100 draw calls, even when no two are alike", async (t) => {
  const models = ["rocket", "kart", "drone", "harvester"];
  const mixed = crowd(128, (index) => ({ model: models[index % 4], color: `#${100 + index}` }));
  const kits = crowd(128, (index) => ({
    model: "kit",
    parts: [{ shape: "box", size: [1 + index / 100, 1, 1] }],
  }));
  const page = await openView(t, mixed, { layers: { collision: true, inspector: true } });
  for (const scene of [mixed, kits]) {
    const { drawCalls, triangles } = await page.evaluate(async (scene) => {
      view.setScene(scene);
      await view.whenIdle();
      return view.statistics();
    }, scene);
    assert.ok(drawCalls > 3 && drawCalls < 100, `${drawCalls} draw calls`);
    assert.ok(triangles > 128 * 12);
  }
});

test("nothing is drawn while nothing changes", async (t) => {
  const page = await openView(t, presets[0], { quality: "auto" });
  const [moved, rested, changed] = await page.evaluate(async () => {
    view.setWorld(authoredWorld(scene));
    view.setWorld({ ...authoredWorld(scene), tick: 3 });
    view.follow(0);
    await view.whenIdle();
    const counts = [view.statistics().frames];
    for (let frame = 0; frame < 40; frame++) await new Promise(requestAnimationFrame);
    counts.push(view.statistics().frames);
    view.setStyle("light");
    await view.whenIdle();
    return [...counts, view.statistics().frames];
  });
  assert.equal(rested, moved);
  assert.ok(changed > rested);
});

test("200 scene switches leave GPU resources level", async (t) => {
  const page = await openView(t, presets[0]);
  await page.setViewportSize({ width: 96, height: 64 });
  const levels = await page.evaluate(async (scenes) => {
    // three.js counts geometries, so buffers are counted at the context.
    const context = view.canvas.getContext("webgl2");
    let buffers = 0;
    for (const [name, change] of Object.entries({ createBuffer: 1, deleteBuffer: -1 })) {
      const original = context[name].bind(context);
      context[name] = (buffer) => {
        buffers += change;
        return original(buffer);
      };
    }
    const levels = [];
    for (let turn = 0; turn < 200 + scenes.length; turn++) {
      view.setScene(scenes[turn % scenes.length]);
      await new Promise(requestAnimationFrame);
      const { geometries, textures, programs } = view.statistics();
      if ((turn + 1) % scenes.length === 0)
        levels.push({ geometries, textures, programs, buffers });
    }
    return levels;
  }, presets);
  assert.ok(levels[0].geometries > 0);
  assert.deepEqual(levels.at(-1), levels[0]);
});

test("each layer changes the picture, and only while it is on", async (t) => {
  const off = { paths: false, plan: false, cloud: false, tethers: false, trails: false };
  const page = await openView(t, crowd(2), { layers: { ...off, sensors: false } });
  const { bare, bareAgain, pictures } = await page.evaluate(async () => {
    const fan = { name: "fan", kind: "rays", body: 0, declared: true, range: 6, angles: [0, 1] };
    view.setScene(scene, { sensors: [fan] });
    for (let step = 0; step < 5; step++) {
      const world = { ...authoredWorld(scene), tick: 6 * step };
      world.bodies[0] = [8, 12 + 2 * step, 0, 20, 0, 0];
      view.setWorld(world, { readings: [{ ray1: 3, ray2: 6 }] });
    }
    const points = Float32Array.of(8, 12, 11, 12, 30, 30, 40, 20);
    const paths = { points, count: 1, length: 2, returns: [1], dead: [0] };
    view.setThinking({ paths, cloud: points });
    await view.whenIdle();
    const bare = await picture();
    const pictures = [];
    for (const layer of Object.keys(DEFAULT_LAYERS)) {
      view.setLayers({ [layer]: true });
      pictures.push(await picture());
      view.setLayers({ [layer]: false });
    }
    return { bare, pictures, bareAgain: await picture() };
  });
  assert.equal(new Set([bare, ...pictures]).size, pictures.length + 1);
  assert.ok(bareAgain === bare);
});

test("each of the host's marks, and a death, changes the picture", async (t) => {
  const page = await openView(t, crowd(2));
  const { bare, bareAgain, pictures } = await page.evaluate(async () => {
    const poses = Float32Array.of(8, 12, 11, 12, 20, 30, 30, 30);
    const tree = { count: 2, parents: [-1, 0], poses, returns: [0, 1], dead: [0, 0], best: 0 };
    const corners = [
      [20, 10],
      [40, 30],
    ];
    view.setThinking({ tree });
    view.setWorld(authoredWorld(scene), { jump: true });
    const bare = await picture();
    const pictures = [];
    for (const marks of [
      { selection: [0] },
      { selection: [1] },
      { handles: corners },
      { outlines: [{ points: corners }] },
      { box: corners },
      { arrow: { body: 0, to: [30, 20] } },
      { node: 1 },
    ]) {
      view.setMarks(marks);
      pictures.push(await picture());
    }
    view.setMarks({ selection: [9], arrow: { body: 9, to: [0, 0] }, node: 9 });
    const bareAgain = await picture();
    for (const body of [0, 1]) {
      const death = { cause: "wall", body };
      view.setWorld({ ...authoredWorld(scene), dead: true, death }, { jump: true });
      pictures.push(await picture());
    }
    return { bare, bareAgain, pictures };
  });
  assert.equal(new Set([bare, ...pictures]).size, pictures.length + 1);
  assert.ok(bareAgain === bare, "marks on things that do not exist draw nothing");
});

test("screen and world map to each other, and bodies and tree nodes are picked", async (t) => {
  const page = await openView(t, crowd(3));
  for (const mode of ["2d", "3d"]) {
    const found = await page.evaluate((mode) => {
      view.setCameraMode(mode);
      view.setInsets({ top: 40, left: 25 });
      const poses = Float32Array.of(8, 12, 11, 12, 14, 12, 20, 30, 30, 30, 40, 30);
      const tree = { count: 2, parents: [-1, 0], poses, returns: [0, 1], dead: [0, 0], best: 1 };
      view.setThinking({ tree });
      return view.whenIdle().then(() => ({
        point: view.screenToWorld(...view.worldToScreen([50, 7])).map((part) => part.toFixed(3)),
        bodies: [view.worldToScreen([11, 12]), [400, 60]].map((at) => view.pickBody(...at)),
        nodes: [view.worldToScreen([30, 30]), [400, 290]].map((at) => view.pickNode(...at)),
      }));
    }, mode);
    assert.deepEqual(found, { point: ["50.000", "7.000"], bodies: [1, null], nodes: [1, null] });
  }
});

test("gestures move the camera, and a plain left-drag does not", async (t) => {
  const page = await openView(t, crowd(1), { reducedMotion: true });
  const place = (point = [10, 10]) =>
    page.evaluate(
      (at) => view.whenIdle().then(() => view.worldToScreen(at).map(Math.round)),
      point,
    );
  const drag = async (button) => {
    await page.mouse.move(200, 150);
    await page.mouse.down({ button });
    await page.mouse.move(260, 170, { steps: 2 });
    await page.mouse.up({ button });
  };
  const altDrag = async () => {
    await page.keyboard.down("Alt");
    await drag("left");
    await page.keyboard.up("Alt");
  };
  const wheel = async () => {
    const { frames } = await page.evaluate(() => view.statistics());
    await page.mouse.wheel(0, -400);
    await page.waitForFunction((before) => view.statistics().frames > before, frames);
  };
  const home = await place();
  await drag("left");
  assert.deepEqual(await place(), home);
  const touchscreen = await page.context().newCDPSession(page);
  const touch = async (from, to) => {
    for (const [type, xs] of Object.entries({ touchStart: from, touchMove: to, touchEnd: [] })) {
      const touchPoints = xs.map((x, id) => ({ id, x, y: 160 }));
      await touchscreen.send("Input.dispatchTouchEvent", { type, touchPoints });
    }
  };
  const pinch = () => touch([210, 270], [150, 330]);
  for (const gesture of [() => drag("right"), () => drag("middle"), altDrag, wheel, pinch]) {
    await gesture();
    assert.notDeepEqual(await place(), home);
    await page.evaluate(() => view.showWholeArena());
    assert.deepEqual(await place(), home);
  }

  await page.evaluate(() => view.setCameraMode("2d"));
  for (const fingers of [[200], [100, 300]]) {
    const [x, y] = await place([32, 22]);
    const moved = fingers.map((each) => each + 20);
    await touch(fingers, moved);
    const [newX, newY] = await place([32, 22]);
    assert.ok(Math.abs(newX - x - 20) <= 3 && Math.abs(newY - y) <= 3, `${newX - x}, ${newY - y}`);
  }
  await page.evaluate(() => view.follow(0));
  assert.deepEqual(await place([8, 12]), [240, 160]);
});

test("a lost context is reported, and the same picture comes back", async (t) => {
  const page = await openView(t, presets[0]);
  const before = await page.evaluate(() => picture());
  await page.evaluate(() => {
    window.switchboard = view.canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
    switchboard.loseContext();
  });
  await page.waitForFunction(() => events.includes("lost"));
  await page.evaluate(() => switchboard.restoreContext());
  await page.waitForFunction(() => events.includes("restored"));
  assert.ok((await page.evaluate(() => picture())) === before);
  const code = await page.evaluate(() => {
    HTMLCanvasElement.prototype.getContext = () => null;
    try {
      return new View(document.body);
    } catch (error) {
      return error.code;
    }
  });
  assert.equal(code, "no_webgl");
});

test("the manual's model and environment draw, and an unknown one keeps the last scene", async (t) => {
  const examples = [...read("docs/do/appearance.md").matchAll(/```js\n(.*?)```/gs)];
  const code = examples.map(([, example]) => example.replace(/^import .*$/gm, "")).join("\n");
  const page = await openView(t, crowd(1));
  await page.evaluate(code);
  const { pictures, message } = await page.evaluate(async () => {
    const pictures = [await picture()];
    const show = (model, kind) => {
      const bodies = [{ ...scene.bodies[0], visual: { model, scale: 1 } }];
      view.setScene({ ...scene, bodies, environment: { ...scene.environment, kind } });
    };
    show("skiff", "arena");
    pictures.push(await picture());
    show("skiff", "harbour");
    pictures.push(await picture());
    try {
      show("ferry", "arena");
    } catch ({ message }) {
      return { pictures: [...pictures, await picture()], message };
    }
  });
  assert.equal(new Set(pictures.slice(0, 3)).size, 3);
  assert.ok(pictures[3] === pictures[2]);
  assert.match(message, /no model "ferry"/);
});
