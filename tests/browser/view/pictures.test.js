// The page's pictures, figures and videos.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ALL_FORMATS, BufferSource, EncodedPacketSink, Input } from "mediabunny";
import { PNG } from "pngjs";
import { scratchFolder } from "../../paths.js";
import { useLab } from "../harness.js";
import { enter, read, ready, runTo, send, showTab, until } from "../lab-page.js";
import { downloadBy, notice } from "../replay-page.js";

const lab = useLab();

/** Runs in the page: how much of each picture is lit, and how much differs from the one before. */
async function decode({ config, packets }) {
  const context = new OffscreenCanvas(config.codedWidth, config.codedHeight).getContext("2d");
  const pictures = [];
  const output = (frame) => {
    context.drawImage(frame, 0, 0);
    frame.close();
    const { data } = context.getImageData(0, 0, config.codedWidth, config.codedHeight);
    pictures.push(data.filter((_, at) => at % 4 === 0));
  };
  const decoder = new VideoDecoder({ output, error: reportError });
  decoder.configure(config);
  for (const packet of packets) decoder.decode(new EncodedVideoChunk(packet));
  await decoder.flush();
  return pictures.map((reds, index) => ({
    lit: reds.filter((red) => red > 200).length,
    changed: reds.filter((red, at) => Math.abs(red - pictures[index - 1]?.[at]) > 64).length,
  }));
}

async function readVideo(page, bytes) {
  const input = new Input({ formats: ALL_FORMATS, source: new BufferSource(bytes) });
  const track = await input.getPrimaryVideoTrack();
  const packets = [];
  for await (const { type, timestamp, data } of new EncodedPacketSink(track).packets()) {
    packets.push({ type, timestamp: 1e6 * timestamp, data: Uint8Array.from(data) });
  }
  const { codec, codedWidth, codedHeight, description } = await track.getDecoderConfig();
  const config = { codec, codedWidth, codedHeight };
  if (description) config.description = Uint8Array.from(description);
  const pictures = await page.evaluate(decode, { config, packets });
  return { size: [codedWidth, codedHeight], seconds: await input.computeDuration(), pictures };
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

  await page.getByText("Figure and video options").click();
  await page.selectOption("#video-size", "640 × 360");
  const { bytes } = await downloadBy(page, "#save-video", folder);
  const { size, seconds, pictures } = await readVideo(page, bytes);
  assert.deepEqual([size, pictures.length, Math.round(30 * seconds)], [[640, 360], 10, 10]);
  const isMoving = ({ lit, changed }) => lit > 500 && changed > 50;
  assert.ok(pictures.slice(1).every(isMoving), JSON.stringify(pictures));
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
