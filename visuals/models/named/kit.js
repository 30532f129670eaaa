/** @type {import("../../types.js").ModelFactory} */
export default function kit(visual) {
  return visual.parts ?? [];
}
