/** Films a stretch of the run, frame by frame, and encodes it. It is loaded with its first use. */
import {
  BufferTarget,
  CanvasSource,
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
  QUALITY_VERY_HIGH,
  WebMOutputFormat,
} from "mediabunny";

/** @import { View } from "../../../visuals/view.js" */
/** @import { Schedule } from "../../figures/schedule.js" */

/** The first that the browser can encode is used. H.264 plays in the most places. */
const CODECS = /** @type {const} */ (["avc", "vp9", "vp8", "av1"]);

/** @param {{ width: number, height: number }} size */
async function chooseCodec(size) {
  const codec = await getFirstEncodableVideoCodec([...CODECS], size);
  if (codec) return codec;
  const cause = isSecureContext
    ? `This browser cannot encode a video of ${size.width} × ${size.height} (it takes WebCodecs).`
    : "Browsers encode video only on a page served by https or from this computer.";
  throw new Error(`${cause} You can export the run, and open it where video works.`);
}

/**
 * @param {object} job
 * @param {View} job.view
 * @param {{ width: number, height: number }} job.size
 * @param {Schedule} job.schedule
 * @param {(frame: number) => Promise<void>} job.show Puts a frame of the run in the view.
 * @param {(done: number) => void} job.onProgress
 * @param {AbortSignal} job.signal
 * @returns {Promise<{ content: ArrayBuffer, ending: string, type: string } | null>} Null if it was
 *   cancelled.
 */
export async function makeVideo({ view, size, schedule, show, onProgress, signal }) {
  const codec = await chooseCodec(size);
  const format = codec === "avc" ? new Mp4OutputFormat() : new WebMOutputFormat();
  const output = new Output({ format, target: new BufferTarget() });
  const { frames, seconds } = schedule;
  const film = view.film(size);
  try {
    const source = new CanvasSource(film.canvas, { codec, bitrate: QUALITY_VERY_HIGH });
    output.addVideoTrack(source, { frameRate: 1 / seconds });
    await output.start();
    for (const [index, frame] of frames.entries()) {
      await show(frame);
      if (signal.aborted) return null;
      film.expose(seconds);
      await source.add(index * seconds, seconds);
      onProgress(index + 1);
    }
    await output.finalize();
    const content = output.target.buffer;
    if (!content || signal.aborted) return null;
    return { content, ending: format.fileExtension, type: format.mimeType };
  } finally {
    film.finish();
    if (output.state === "started") await output.cancel();
  }
}
