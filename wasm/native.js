// The C library as JavaScript sees it: its functions, its memory and its errors.
// Only files in wasm/ use this.

/** @typedef {Record<string, (...values: number[]) => number>} Api */
/** @typedef {Uint8Array | Int32Array | Uint32Array | Float32Array | Float64Array} TypedArray */

/** A refusal by the engine. `code` is stable; `path` is the place in the scene, if there is one. */
export class FgcError extends Error {
  /**
   * @param {string} code
   * @param {string} message
   * @param {string} [path]
   */
  constructor(code, message, path) {
    super(message);
    this.name = "FgcError";
    this.code = code;
    this.path = path;
  }
}

/** Scratch memory above this size is given back at the next smaller request. */
const KEPT_SCRATCH_BYTES = 16 * 1024 * 1024;

/** @param {ArrayBufferLike} buffer */
function viewsOf(buffer) {
  return {
    buffer,
    u8: new Uint8Array(buffer),
    i32: new Int32Array(buffer),
    u32: new Uint32Array(buffer),
    f32: new Float32Array(buffer),
  };
}

export class Native {
  #memory;
  #views;
  #scratch = 0;
  #scratchBytes = 0;

  /** @param {unknown} instance What Emscripten's factory resolves to. */
  constructor(instance) {
    const members = /** @type {Record<string, unknown>} */ (instance);
    const functions = Object.keys(members).filter((name) => name.startsWith("_fgc_"));
    /** The functions of csrc/fgc.h. */
    this.api = /** @type {Api} */ (
      Object.fromEntries(functions.map((name) => [name.slice(1), members[name]]))
    );
    this.#memory = /** @type {WebAssembly.Memory} */ (members.wasmMemory);
    this.#views = viewsOf(this.#memory.buffer);
  }

  // Any call may grow the memory, which leaves older views stale: never keep one across a call.
  get #fresh() {
    const { buffer } = this.#memory;
    if (buffer !== this.#views.buffer) this.#views = viewsOf(buffer);
    return this.#views;
  }

  get u8() {
    return this.#fresh.u8;
  }

  get i32() {
    return this.#fresh.i32;
  }

  get u32() {
    return this.#fresh.u32;
  }

  get f32() {
    return this.#fresh.f32;
  }

  /** The last failure in C. */
  error() {
    const { fgc_last_error_code, fgc_last_error } = this.api;
    return new FgcError(this.string(fgc_last_error_code()), this.string(fgc_last_error()));
  }

  /**
   * Passes on a true or a pointer, and throws the last failure for a false or a NULL.
   * @template {number | boolean} Result
   * @param {Result} result
   */
  check(result) {
    if (!result) throw this.error();
    return result;
  }

  /**
   * Zeroed memory, aligned to 64 bytes.
   * @param {number} bytes
   */
  allocate(bytes) {
    const pointer = bytes < 2 ** 31 ? this.api.fgc_allocate(Math.max(bytes, 1)) : 0;
    if (pointer) return pointer;
    throw new FgcError("out_of_memory", `There is no room for another ${bytes} bytes.`);
  }

  /** @param {number} pointer */
  free(pointer) {
    this.api.fgc_release(pointer);
  }

  /**
   * Uncleared memory for the arguments of one call, valid until scratch is next asked for.
   * @param {number} bytes
   */
  scratch(bytes) {
    const isOversized = this.#scratchBytes > KEPT_SCRATCH_BYTES && bytes < this.#scratchBytes / 64;
    if (bytes > this.#scratchBytes || isOversized || !this.#scratch) {
      const size = Math.max(bytes, 4096);
      const pointer = this.allocate(size);
      this.free(this.#scratch);
      this.#scratch = pointer;
      this.#scratchBytes = size;
    }
    return this.#scratch;
  }

  /**
   * @param {number} pointer
   * @param {ArrayBufferView} array
   */
  write(pointer, array) {
    this.u8.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), pointer);
  }

  /**
   * Copies values out into an array of their own.
   * @template {{ buffer: ArrayBuffer }} T
   * @param {{ new (buffer: ArrayBuffer): T, BYTES_PER_ELEMENT: number }} Type
   * @param {number} pointer
   * @param {number} count
   */
  read(Type, pointer, count) {
    return new Type(this.u8.slice(pointer, pointer + count * Type.BYTES_PER_ELEMENT).buffer);
  }

  /**
   * Copies arrays in for the length of one call. A null is passed as NULL.
   * @template T
   * @param {(ArrayBufferView | null | undefined)[]} arrays
   * @param {(...pointers: number[]) => T} call
   */
  withArrays(arrays, call) {
    const pointers = [];
    try {
      for (const array of arrays) {
        const pointer = array ? this.allocate(array.byteLength) : 0;
        pointers.push(pointer);
        if (array) this.write(pointer, array);
      }
      return call(...pointers);
    } finally {
      for (const pointer of pointers) this.free(pointer);
    }
  }

  /**
   * Copies text in as a C string for the length of one call.
   * @template T
   * @param {string} text
   * @param {(pointer: number, length: number) => T} call
   */
  withText(text, call) {
    const bytes = new TextEncoder().encode(`${text}\0`);
    return this.withArrays([bytes], (pointer) => call(pointer, bytes.length - 1));
  }

  /** @param {number} pointer To a C string. */
  string(pointer) {
    const { u8 } = this;
    // Decoders refuse shared memory, hence the copy.
    return new TextDecoder().decode(u8.slice(pointer, u8.indexOf(0, pointer)));
  }

  /**
   * Reads and frees a string that C handed over; NULL throws the last failure.
   * @param {number} pointer
   */
  takeString(pointer) {
    const text = this.string(this.check(pointer));
    this.free(pointer);
    return text;
  }
}
