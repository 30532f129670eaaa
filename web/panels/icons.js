import { html, svg } from "lit-html";

/** Stroked paths on a 24 × 24 grid. @type {Record<string, string>} */
const PATHS = {
  play: "M8 5v14l11-7z",
  pause: "M8 5v14M16 5v14",
  step: "M6 6v12l9-6zM18 6v12",
  restart: "M5 12a7 7 0 1 0 2.2-5.1M6.5 3.5v4h4",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0M12 9a3 3 0 1 0 0 6 3 3 0 0 0 0-6",
  globe: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M3 12h18M12 3c-5 5-5 13 0 18M12 3c5 5 5 13 0 18",
  branch: "M3 12h5c4 0 4-7 9-7h4M8 12h13M8 12c4 0 4 7 9 7h4",
  formula: "M18 7V4H6l7 8-7 8h12v-3",
  sliders: "M4 7h9M17 7h3M4 17h3M11 17h9M15 4v6M9 14v6",
  wheel: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M3.3 10.5c5-2 12.4-2 17.4 0M12 9v12",
  chart: "M4 4v16h16M8 15l3-5 4 3 5-7",
  clock: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M12 7v5l3 2",
  layers: "M12 4l9 5-9 5-9-5zM3 14l9 5 9-5",
  target: "M12 7a5 5 0 1 0 0 10 5 5 0 0 0 0-10M12 2v5M12 17v5M2 12h5M17 12h5",
  frame: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  square: "M5 5h14v14H5z",
  cube: "M12 3l8 4.5v9L12 21l-8-4.5v-9zM4 7.5l8 4.5 8-4.5M12 12v9",
  link: "M10 14l4-4M11 7l1.5-1.5a4.2 4.2 0 0 1 6 6L17 13M13 17l-1.5 1.5a4.2 4.2 0 0 1-6-6L7 11",
  sun: "M12 8a4 4 0 1 0 0 8 4 4 0 0 0 0-8M12 2v2M12 20v2M2 12h2M20 12h2M5 5l1.5 1.5M17.5 17.5L19 19M5 19l1.5-1.5M17.5 6.5L19 5",
  moon: "M20 14A8.5 8.5 0 0 1 10 4a8.5 8.5 0 1 0 10 10",
  book: "M12 6c-2-1.5-5-2-8-2v14c3 0 6 .5 8 2 2-1.5 5-2 8-2V4c-3 0-6 .5-8 2v14",
  pencil: "M4 20l1-4L16 5l3 3L8 19zM14 7l3 3",
  flask: "M9 3h6M10 3v6l-5.5 10a1.3 1.3 0 0 0 1.2 2h12.6a1.3 1.3 0 0 0 1.2-2L14 9V3M7 15h10",
  upload: "M12 16V4M7 9l5-5 5 5M4 16v4h16v-4",
  download: "M12 4v12M7 11l5 5 5-5M4 16v4h16v-4",
  close: "M6 6l12 12M18 6L6 18",
  check: "M5 12.5l4.5 4.5L19 7",
  plus: "M12 5v14M5 12h14",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  redo: "M15 5l5 5-5 5M20 10H10a5 5 0 0 0 0 10h3",
  flag: "M6 21V4M6 4h12l-3 4 3 4H6",
  keyboard: "M3 6h18v12H3zM7 10h.01M11 10h.01M15 10h.01M18 10h.01M8 14h8",
  select: "M6 3l13 9-6 1.5L10 20z",
  vehicle: "M21 12L4 5l3.5 7L4 19z",
  rock: "M9 4l8 1 4 7-4 8-10-1-4-8zM10 10l3-1",
  base: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M12 7v8M8.5 12l3.5 3.5 3.5-3.5",
  pickup: "M12 5l6 7-6 7-6-7z",
  refinery: "M3 20V10l6 3v-3l6 3V4h5v16z",
  gate: "M5 21V4M19 21V4M5 5h14v5H5M10 5v5M14 5v5",
  well: "M12 12a1.5 1.5 0 0 1 3 0 4 4 0 0 1-8 0 6 6 0 0 1 12 0 8 8 0 0 1-8 8",
  tether: "M6 15a3 3 0 1 0 0 6 3 3 0 0 0 0-6M18 3a3 3 0 1 0 0 6 3 3 0 0 0 0-6M8 16l8-8",
  box: "M3 7h18v10H3z",
  capsule: "M4.9 14.1l9.2-9.2a3.5 3.5 0 0 1 5 5l-9.2 9.2a3.5 3.5 0 0 1-5-5",
  circle: "M12 5a7 7 0 1 0 0 14 7 7 0 0 0 0-14",
  polygon: "M4 5l16 1-6 6 5 8-14-2z",
  hinge: "M7 14a3 3 0 1 0 0 6 3 3 0 0 0 0-6M10 17h11M8.5 14.4L15 4M14 10a9 9 0 0 1 2.5 4",
  slider: "M8 8h8v8H8zM3 12h5M16 12h5M3 9v6M21 9v6",
  weld: "M3 4h12v11H3zM15 9h6v11H9v-5M10.5 10.5l3 3M13.5 10.5l-3 3",
  hole: "M8 5l11 2 1 10-10 3-6-8zM6 14.5l8.5-8.3M9 18.5l10-10M16 18l4-4",
  boundary: "M3 7l7-4 11 3-2 14-8-3-7 3z",
  circuit: "M7 4h10a4 4 0 0 1 0 8c-4 0-2 8-9 8a5 5 0 0 1-5-5V8a4 4 0 0 1 4-4M12 2v4",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  braces: "M9 4C5 4 8 11 4 12c4 1 1 8 5 8M15 4c4 0 1 7 5 8-4 1-1 8-5 8",
  dice: "M4 4h16v16H4zM9 9h.01M15 15h.01M15 9h.01M9 15h.01",
  more: "M5 11a1 1 0 1 0 0 2 1 1 0 0 0 0-2M12 11a1 1 0 1 0 0 2 1 1 0 0 0 0-2M19 11a1 1 0 1 0 0 2 1 1 0 0 0 0-2",
  sprout: "M12 21V11M12 14c-5 0-8-3-8-8 5 0 8 3 8 8M12 11c0-5 3-7 8-7 0 5-3 7-8 7",
  minus: "M5 12h14",
};

/**
 * A decorative icon: the control that holds it carries the name.
 * @param {string} name
 */
export function icon(name) {
  return html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
    ${svg`<path d=${PATHS[name] ?? ""}></path>`}
  </svg>`;
}
