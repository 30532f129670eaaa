// The page's pictures, figures and videos.
import assert from "node:assert/strict";
import { test } from "node:test";
import { PNG } from "pngjs";
import { scratchFolder } from "../paths.js";
import { useLab } from "./harness.js";
import { enter, read, ready, runTo, send, showTab, until } from "./lab-page.js";
import { downloadBy, notice } from "./replay-page.js";

const lab = useLab();

/** Runs in the page: a video's size and length, and how many pixels differ between its ends. */
async function play(base64) {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const video = document.createElement("video");
  const next = (type) => new Promise((resolve) => video.addEventListener(type, resolve));
  video.src = URL.createObjectURL(new Blob([bytes]));
  await next("loadeddata");
  const { videoWidth: width, videoHeight: height, duration } = video;
  const context = new OffscreenCanvas(width, height).getContext("2d");
  const ends = [];
  for (const time of [0.001, duration - 0.001]) {
    video.currentTime = time;
    await next("seeked");
    context.drawImage(video, 0, 0);
    ends.push(context.getImageData(0, 0, width, height).data);
  }
  const changed = ends[0].filter((value, at) => Math.abs(value - ends[1][at]) > 64).length;
  return { width, height, duration, changed };
}

test("the Runs tab saves a picture, and a figure and a video of a stretch", async (t) => {
  const folder = scratchFolder(t);
  const viewport = { width: 960, height: 600 };
  const page = await ready(await lab.open(t, { path: "#preset=cartpole", viewport }));
  const before = await runTo(page, 60);
  await showTab(page, "runs");

  const picture = PNG.sync.read((await downloadBy(page, "#save-picture", folder)).bytes);
  assert.ok(new Set(picture.data).size > 100, "the picture is blank");

  await enter(page, "#picture-from", 30);
  await enter(page, "#picture-to", 48);
  const figure = String((await downloadBy(page, "#save-figure", folder)).bytes);
  assert.match(figure, />t = 0.5 s<.*>0.8 s</s);

  await page.click("#picture-options");
  await page.selectOption("#video-size", "640 × 360");
  const { bytes } = await downloadBy(page, "#save-video", folder);
  const { duration, changed, ...size } = await page.evaluate(play, bytes.toString("base64"));
  assert.deepEqual(size, { width: 640, height: 360 });
  assert.equal(Math.round(30 * duration), 10);
  assert.ok(changed > 500, `only ${changed} values changed`);
  await until(page, ({ cursor }) => cursor === null);
  assert.deepEqual(await send(page, { type: "hash" }), before);

  let downloads = 0;
  page.on("download", () => downloads++);
  await enter(page, "#picture-from", 0);
  await page.selectOption("#video-speed", "0.25×");
  await page.click("#save-video");
  await page.click("#cancel-video");
  await page.waitForSelector("#filming", { state: "detached" });

  await page.evaluate(() => delete window.VideoEncoder);
  await page.selectOption("#video-size", "1280 × 720");
  await page.click("#save-video");
  await notice(page, "This browser cannot encode a video");
  assert.equal(downloads, 0);
  assert.equal(await read(page, ({ status }) => status.running), false);
});
