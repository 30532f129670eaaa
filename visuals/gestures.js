import { MOUSE, TOUCH } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";

/**
 * OrbitControls reads the camera's up vector once, so each way up needs controls of its own.
 * @param {import("three").PerspectiveCamera} eye
 * @param {HTMLCanvasElement} canvas
 * @param {{ flat: boolean, flight: boolean, unit: number }} picture
 */
export function createControls(eye, canvas, { flat, flight, unit }) {
  const upright = flat || flight;
  eye.up.set(0, upright ? 1 : 0, upright ? 0 : 1);
  const controls = new OrbitControls(eye, canvas);
  controls.mouseButtons = { MIDDLE: MOUSE.PAN, RIGHT: flat ? MOUSE.PAN : MOUSE.ROTATE };
  controls.touches = { ONE: flat ? TOUCH.PAN : TOUCH.ROTATE, TWO: TOUCH.DOLLY_PAN };
  controls.enableRotate = !flat;
  controls.screenSpacePanning = upright;
  controls.rotateSpeed = 0.6;
  controls.minDistance = 4 * unit;
  // The limits, in radians, keep the camera in front of the floor or the backdrop.
  controls.minPolarAngle = upright ? 0.6 : 0.01;
  controls.maxPolarAngle = upright ? 2.3 : 1.35;
  controls.minAzimuthAngle = upright ? -1.1 : -Infinity;
  controls.maxAzimuthAngle = upright ? 1.1 : Infinity;
  return controls;
}
