/** The plain data of a recorded run. All of it but a store survives `postMessage`. */

/**
 * How a run was made. None of it is needed to play or verify the run.
 * @typedef {object} RunInfo
 * @property {number} seed
 * @property {string} controller
 * @property {Record<string, number | boolean | string>} settings
 */

/**
 * A controller and its settings.
 * @typedef {{ algorithm: string, settings: RunInfo["settings"] }} Choice
 */

/**
 * Where a fork came from. `id` is the parent's in the library, where it may not be.
 * @typedef {{ id: string, name: string, frame: number }} RunParent
 */

/**
 * A run's scene, from its start or from an edit of its formulas, and the shape that it gives a frame.
 * @typedef {object} Edition
 * @property {string} scene Its JSON text.
 * @property {number} rowWords
 * @property {string[]} terms The names of the reward terms.
 * @property {number[]} weights The weight of each term at its first frame.
 * @property {string[]} parameters The names of its problem's parameters.
 */

/**
 * What a run holds besides its frames.
 * @typedef {RunFacts & Edition} RunHead
 */

/**
 * @typedef {object} RunFacts
 * @property {string} name
 * @property {string} created An ISO 8601 time.
 * @property {RunInfo} info
 * @property {RunParent | null} parent
 * @property {number} physics The physics version that made the frames.
 * @property {number} dt Seconds per frame.
 * @property {string[]} channels One name per action value, such as "body0_thrust".
 */

/**
 * One place on the timeline. Frame 0 is the root; each physics frame and each cut adds one. Shoves
 * and changes of weights happen between frames.
 * @typedef {object} Frame
 * @property {number} index
 * @property {boolean} cut The row replaced the world, rather than following from it.
 * @property {Uint32Array} row
 * @property {Float32Array} action Zeros at a cut.
 * @property {Float32Array} terms The reward earned in this frame, by term.
 * @property {Float32Array} parameters The values that it was played under.
 * @property {number} decision -1 when no controller chose the action.
 */

/**
 * Something worth jumping to. A "segment" labels the frames from there to the next segment.
 * @typedef {object} RunEvent
 * @property {number} frame
 * @property {"segment" | "marker" | "checkpoint" | "death" | "goal" | "contact" | "score" | "shove"} kind
 * @property {string} label
 * @property {Choice} [choice] Of a segment that another controller, or other settings, play.
 * @property {Record<string, number>} [hintWeights] Of a segment that is planned with these.
 */

/**
 * A line of the Saved runs library.
 * @typedef {object} RunSummary
 * @property {string} id
 * @property {string} name
 * @property {string} created
 * @property {string} controller
 * @property {number} physics
 * @property {number} frames The number of its last frame.
 * @property {number} seconds
 * @property {number} bytes
 * @property {RunParent | null} parent
 */

/**
 * A record's line in a run's index. Its tag and key name it.
 * @typedef {{ tag: string, key: number, count: number, size: number }} RecordEntry
 */

/**
 * A compressed, checksummed record: the same bytes in memory, in IndexedDB and in a file.
 * @typedef {{ entry: RecordEntry, bytes: Uint8Array }} StoredRecord
 */

/** @typedef {{ get(entry: RecordEntry): Promise<Uint8Array> }} RecordSource */

/**
 * Where a run's records are kept. `put` writes all the records or none, replacing any with the same
 * tag and key. A store that is done at once returns nothing, and is then never left a backlog.
 * @typedef {RecordSource & {
 *   put(records: StoredRecord[], summary: RunSummary): Promise<void> | undefined }} RecordStore
 */

export {};
