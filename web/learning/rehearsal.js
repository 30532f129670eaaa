/** Episodes that a policy plays apart from any run: one to be watched, or several to be counted. */
import { Episode } from "../experiments/episode.js";

/**
 * @import { FgcModule } from "../../wasm/module.js"
 * @typedef {{ scene: string, policy: string, seed: number }} Rehearsal The first two as JSON text.
 */

/**
 * @typedef {object} Film
 * @property {{ row: Uint32Array, readings: Record<string, number>[],
 *   action: Float32Array | null, reward: number }[]} frames From the
 *   start, which no action led to.
 * @property {Episode["outcome"]} outcome "unfinished" if it was cut short.
 */

/** A film of a large scene is cut short at this many bytes of rows. */
const MOST_FILM_BYTES = 2 ** 25;
const TRIAL_EPISODES = 20;

/**
 * @template T
 * @param {FgcModule} module
 * @param {Rehearsal & Pick<ConstructorParameters<typeof Episode>[1], "onCommand">} rehearsal
 * @param {(episode: Episode) => T} use
 */
function withEpisode(module, { policy, ...options }, use) {
  const episode = new Episode(module, { ...options, algorithm: "policy", settings: { policy } });
  try {
    return use(episode);
  } finally {
    episode.dispose();
  }
}

/**
 * @param {FgcModule} module
 * @param {Rehearsal} rehearsal
 * @param {number} seconds It is cut short after this much simulated time.
 * @returns {Film}
 */
export function filmEpisode(module, rehearsal, seconds) {
  /** @type {Film["frames"]} */
  const frames = [];
  /** @type {(action: Float32Array | null, reward: number) => void} */
  let shoot;
  /** @type {Parameters<typeof withEpisode>[1]["onCommand"]} */
  const onCommand = ({ action }, { rewards }) => shoot(Float32Array.from(action), rewards[0]);
  return withEpisode(module, { ...rehearsal, onCommand }, (episode) => {
    const { engine } = episode;
    const { dt } = engine.description.scene.physics;
    const readingCount = engine.description.sensors.flatMap(({ readings }) => readings).length;
    const frameBytes = 4 * engine.rowWords + 16 * readingCount;
    const most = Math.min(seconds / dt, MOST_FILM_BYTES / frameBytes);
    shoot = (action, reward) =>
      void frames.push({ row: engine.getRow(), readings: engine.readings(), action, reward });
    shoot(null, 0);
    while (!episode.advance() && frames.length <= most);
    return { frames, outcome: episode.outcome };
  });
}

/**
 * Plays a scene as `fgc run --policy` does, from seed 1 on: 20 times, or once if the seed proves to
 * make no difference.
 * @param {FgcModule} module
 * @param {Omit<Rehearsal, "seed">} rehearsal
 */
export function tryPolicy(module, rehearsal) {
  /** @param {number} seed */
  const play = (seed) =>
    withEpisode(module, { ...rehearsal, seed }, (episode) => {
      while (!episode.advance());
      return episode.result();
    });
  const results = [play(1), play(2)];
  const [first, second] = results.map(({ actions, reward }) => JSON.stringify([actions, reward]));
  if (first === second) results.pop();
  while (first !== second && results.length < TRIAL_EPISODES) {
    results.push(play(results.length + 1));
  }
  return {
    episodes: results.length,
    successes: results.filter(({ success }) => success).length,
    reward: results.reduce((sum, { reward }) => sum + reward, 0) / results.length,
  };
}
