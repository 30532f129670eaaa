import { DoubleSide, ShaderMaterial, Vector3, Vector4 } from "three";
import { BODY, FLOOR, HATCH, PAINT, SKY, SPOT, STROKE } from "./shaders.js";

const BLENDED = { transparent: true, premultipliedAlpha: true, depthWrite: false };

/** One view's materials. They outlive its scenes, so changing scene compiles no shader. */
export class Materials {
  uniforms = {
    /** CSS width, CSS height, and device pixels for each CSS pixel. */
    viewport: { value: new Vector3(1, 1, 1) },
    neon: { value: 1 },
    /** @type {{ value: import("three").Texture | null }} */
    poses: { value: null },
    /** The backdrop's centre and half extents, its three colours and the size of its pattern. */
    bounds: { value: new Vector4() },
    near: { value: new Vector3() },
    far: { value: new Vector3() },
    detail: { value: new Vector3() },
    spacing: { value: 1 },
    /** What scenery draws as one metre. */
    unit: { value: 1 },
  };
  /** @type {Set<import("three").Material>} */
  #all = new Set();

  // Floors write no depth and decals are drawn in order, so things on the ground never flicker.
  floor = this.#create(FLOOR, { depthWrite: false });
  sky = this.#create(SKY, { depthWrite: false });
  ground = this.#create(PAINT, { depthWrite: false });
  solid = this.#create(PAINT, {});
  hatch = this.#create(HATCH, {});
  mask = this.#create(PAINT, { colorWrite: false });
  decal = this.#create(PAINT, BLENDED);
  body = this.#create(BODY, {});
  stroke = this.#create(STROKE, BLENDED);
  spot = this.#create(SPOT, BLENDED);
  topStroke = this.#create(STROKE, { ...BLENDED, depthTest: false });
  topSpot = this.#create(SPOT, { ...BLENDED, depthTest: false });

  /**
   * @param {number} width
   * @param {number} height
   * @param {number} ratio
   */
  setViewport(width, height, ratio) {
    this.uniforms.viewport.value.set(width, height, ratio);
  }

  /** @param {import("three").Material} material */
  owns(material) {
    return this.#all.has(material);
  }

  dispose() {
    for (const material of this.#all) material.dispose();
  }

  /**
   * @param {{ vertexShader: string, fragmentShader: string }} shaders
   * @param {import("three").ShaderMaterialParameters} settings
   */
  #create(shaders, settings) {
    const shared = { uniforms: this.uniforms, side: DoubleSide, forceSinglePass: true };
    const material = new ShaderMaterial({ ...shaders, ...shared, ...settings });
    this.#all.add(material);
    return material;
  }
}
