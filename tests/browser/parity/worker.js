// As in the lab, planning happens in a worker, which may wait for its threads.
import { planEpisodes } from "./episodes.js";

try {
  postMessage([await planEpisodes(1), await planEpisodes(3)]);
} catch (error) {
  postMessage({ error: String(error) });
}
