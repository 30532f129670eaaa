/** The plain data of a recorded run. All of it survives `postMessage`. */

/**
 * How a run was made. None of it is needed to play or verify the run.
 * @typedef {object} RunInfo
 * @property {number} seed
 * @property {string} controller
 * @property {Record<string, unknown>} settings
 */

/**
 * Where a forked run came from.
 * @typedef {{ id: string, name: string, frame: number }} RunParent
 */

/**
 * What a run holds besides its frames. It never changes once the run has begun.
 * @typedef {object} RunHead
 * @property {string} id
 * @property {string} created An ISO 8601 time.
 * @property {string} scene The scene's JSON text.
 * @property {RunInfo} info
 * @property {RunParent | null} parent
 * @property {number} physics The physics version that made the frames.
 * @property {number} dt Seconds per frame.
 * @property {number} rowWords
 * @property {string[]} channels One name per action value, such as "0.thrust".
 * @property {string[]} terms The names of the reward terms.
 * @property {Record<string, number>} weights The reward weights at frame 0.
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
 * @property {number} decision -1 when no controller chose the action.
 */

/**
 * Something worth jumping to. A "segment" labels the frames from there to the next segment.
 * @typedef {object} RunEvent
 * @property {number} frame
 * @property {"segment" | "marker" | "death" | "contact" | "score" | "shove" | "checkpoint"} kind
 * @property {string} label
 */

/**
 * A line of the Saved runs library.
 * @typedef {object} RunSummary
 * @property {string} id
 * @property {string} name
 * @property {string} created
 * @property {string} controller
 * @property {number} frames
 * @property {number} seconds
 * @property {number} bytes
 * @property {RunParent | null} parent
 */

/**
 * Names a record within a run.
 * @typedef {{ tag: string, key: number }} RecordId
 */

/**
 * A compressed, checksummed record: the same bytes in memory, in IndexedDB and in a file.
 * @typedef {RecordId & { bytes: Uint8Array }} StoredRecord
 */

/**
 * Where a run's records are kept.
 * @typedef {object} RecordStore
 * @property {(id: RecordId) => Promise<Uint8Array>} get
 * @property {(records: StoredRecord[], summary: RunSummary) => Promise<void>} [put]
 *   Writes all the records or none, replacing any with the same tag and key.
 */

export {};
