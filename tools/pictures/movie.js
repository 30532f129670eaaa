// Retakes the README's moving picture: six presets side by side, at the speed of their worlds.

import { writeFileSync } from "node:fs";
import gifenc from "gifenc";
import { PNG } from "pngjs";
import { launchChromium, serveLab } from "../../tests/browser/harness.js";
import { openPreset, openStudio, pictureAt } from "./studio.js";

const FILE = new URL("../../docs/images/gallery.gif", import.meta.url);
const MOST_BYTES = 2_000_000;

/** Each preset, and how many seconds into its run the clip starts. */
const CLIPS = {
  "double-cartpole": 0.5,
  runner: 0.5,
  "slung-load": 0,
  "push-t": 0,
  harvest: 2,
  grip: 2,
};
const TILE = { width: 276, height: 184 };
const COLUMNS = 3;
const GAP = 3;
const FRAMES = 50;
const FRAME_SECONDS = 0.1;

/** The last of a GIF's 256 colours leaves a pixel as it was, which is what keeps the file small. */
const UNCHANGED = 255;

/** @param {import("playwright-core").Page} page */
async function film(page) {
  const clips = Object.entries(CLIPS);
  const width = COLUMNS * (TILE.width + GAP) - GAP;
  const height = Math.ceil(clips.length / COLUMNS) * (TILE.height + GAP) - GAP;
  const frames = Array.from({ length: FRAMES }, () => new PNG({ width, height, fill: true }));
  for (const [place, [id, start]] of clips.entries()) {
    const left = (place % COLUMNS) * (TILE.width + GAP);
    const top = Math.floor(place / COLUMNS) * (TILE.height + GAP);
    console.log(`film   ${id}`);
    await openPreset(page, id);
    for (const [index, frame] of frames.entries()) {
      const tile = PNG.sync.read(await pictureAt(page, start + (index + 1) * FRAME_SECONDS, "png"));
      PNG.bitblt(tile, frame, 0, 0, TILE.width, TILE.height, left, top);
    }
  }
  return frames;
}

/** @param {PNG[]} frames */
function encode(frames) {
  const pixels = frames.map(({ data }) => new Uint8Array(data));
  const palette = gifenc.quantize(new Uint8Array(Buffer.concat(pixels)), UNCHANGED);
  const colours = pixels.map((each) => gifenc.applyPalette(each, palette));
  const encoder = gifenc.GIFEncoder();
  for (const [index, { width, height }] of frames.entries()) {
    const before = colours[index - 1];
    const changes = colours[index].map((colour, at) =>
      colour === before?.[at] ? UNCHANGED : colour,
    );
    encoder.writeFrame(changes, width, height, {
      palette: before ? undefined : [...palette, ...Array(256 - palette.length).fill([0, 0, 0])],
      delay: 1000 * FRAME_SECONDS,
      transparent: true,
      transparentIndex: UNCHANGED,
      dispose: 1, // Each frame is drawn over the last.
    });
  }
  encoder.finish();
  return encoder.bytes();
}

const server = await serveLab();
const browser = await launchChromium();
try {
  const bytes = encode(await film(await openStudio(browser, server.url, TILE)));
  writeFileSync(FILE, bytes);
  console.log(`wrote  docs/images/gallery.gif, ${bytes.length} bytes`);
  if (bytes.length > MOST_BYTES) throw new Error(`The picture is over ${MOST_BYTES} bytes.`);
} finally {
  await browser.close();
  await server.close();
}
