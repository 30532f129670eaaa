import {
  BufferAttribute,
  BufferGeometry,
  DynamicDrawUsage,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
} from "three";

/** The order in which blended things are drawn, from the ground up. */
export const ORDER = { ground: -2, floor: -1, decal: 1, zones: 2, search: 4, effects: 6, top: 8 };

/**
 * A growing list of quads that is one draw call. They are plain vertices, because a software
 * renderer pays for each instance of an instanced quad as if it were a call of its own.
 */
export class Quads {
  #attributes;
  #stride;
  #count = 0;
  #buffer;

  /**
   * @param {import("three").Material} material
   * @param {Record<string, number>} attributes The size of each, in order.
   * @param {number} order
   */
  constructor(material, attributes, order) {
    this.#attributes = attributes;
    this.#stride = Object.values(attributes).reduce((sum, size) => sum + size);
    this.mesh = new Mesh(new BufferGeometry(), material);
    this.mesh.frustumCulled = false;
    this.mesh.renderOrder = order;
    this.mesh.visible = false;
    this.#buffer = this.#allocate(64);
  }

  /** The vertices. Read it after `reserve`, which may replace it. */
  get data() {
    return this.#buffer.array;
  }

  clear() {
    this.#count = 0;
  }

  /** Adds a quad, and returns where in `data` its four vertices go. */
  reserve() {
    if (4 * this.#count === this.#buffer.count) {
      const { data } = this;
      this.#buffer = this.#allocate(2 * this.#count);
      this.data.set(data);
    }
    this.#count += 1;
    return 4 * this.#stride * (this.#count - 1);
  }

  /** Shows the quads added since `clear`. */
  commit() {
    this.mesh.visible = this.#count > 0;
    this.mesh.geometry.setDrawRange(0, 6 * this.#count);
    this.#buffer.clearUpdateRanges();
    this.#buffer.addUpdateRange(0, 4 * this.#stride * this.#count);
    this.#buffer.needsUpdate = true;
    return this.mesh;
  }

  /** @param {number} capacity */
  #allocate(capacity) {
    const buffer = new InterleavedBuffer(
      new Float32Array(4 * this.#stride * capacity),
      this.#stride,
    );
    buffer.setUsage(DynamicDrawUsage);
    const geometry = new BufferGeometry();
    let offset = 0;
    for (const [name, size] of Object.entries(this.#attributes)) {
      geometry.setAttribute(name, new InterleavedBufferAttribute(buffer, size, offset));
      offset += size;
    }
    const indices = new Uint32Array(6 * capacity);
    const corners = [0, 1, 2, 2, 1, 3];
    for (let at = 0; at < indices.length; at++) {
      indices[at] = 4 * Math.floor(at / 6) + corners[at % 6];
    }
    geometry.setIndex(new BufferAttribute(indices, 1));
    this.mesh.geometry.dispose();
    this.mesh.geometry = geometry;
    return buffer;
  }
}
