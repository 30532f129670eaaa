// The look of view.js. It is text in a module so that the package can write it into a file.

export const REPORT_STYLE = `
.report { display: grid; grid-template-columns: minmax(0, 1fr); gap: 16px; overflow-wrap: anywhere; }
.report :is(h2, h3, p, ul, dl, dd, figure) { margin: 0; padding: 0; }
.report h2 { font-size: 1.125rem; font-weight: 650; letter-spacing: -0.01em; }
.report h3 { margin: 8px 0 -6px; color: var(--text-muted); font-size: 0.8125rem; font-weight: 600; }
.report summary { padding: 4px 0; font-weight: 500; cursor: pointer; }
.report small { display: block; color: var(--text-muted); font-size: 0.6875rem; font-weight: 400; }

.report :is(.findings, .report-notes) { display: grid; gap: 6px; list-style: none; }
.findings li, .report-notes li { padding: 8px 12px; border-left: 3px solid var(--line-strong);
  border-radius: 0 8px 8px 0; background: var(--surface); }
.findings li { font-size: 0.875rem; }
.findings .distinct { border-color: var(--good); }
.report-notes li { border-color: var(--warning); color: var(--text-muted); }

.report-table, .report .ranges { border: 1px solid var(--line); border-radius: 12px;
  background: var(--surface); font-variant-numeric: tabular-nums; }
.report-table { overflow-x: auto; scrollbar-width: thin; overflow-wrap: normal; }
.report-table table { width: 100%; border-collapse: collapse; }
.report-table :is(th, td) { padding: 8px 7px; text-align: right; vertical-align: top; }
.report-table :is(td, tbody small) { white-space: nowrap; }
.report-table tbody :is(th, td) { border-top: 1px solid var(--line); }
.report-table thead th { color: var(--text-muted); font-size: 0.75rem; font-weight: 500;
  vertical-align: bottom; }
.report-table tr > :first-child { position: sticky; left: 0; padding-left: 14px;
  background: var(--surface); text-align: left; }
.report-table tr > :last-child { padding-right: 14px; }
.series { font-weight: 600; }
.series::before { content: ""; display: inline-block; width: 8px; height: 8px; margin-right: 6px;
  border-radius: 50%; background: var(--series); }

.report-plots { display: grid; gap: 12px;
  grid-template-columns: repeat(auto-fit, minmax(min(100%, 300px), 1fr)); }
.report .ranges { display: grid; align-content: space-between; gap: 8px; padding: 12px 14px; }
.ranges figcaption { color: var(--text-muted); font-size: 0.75rem; }
.ranges figcaption b { display: block; color: var(--text); font-size: 0.8125rem; font-weight: 600; }
.range-rows { display: grid; grid-template-columns: fit-content(40%) 1fr auto; align-items: center;
  column-gap: 12px; font-size: 0.75rem; }
.range { display: contents; }
.range-label { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.range-value { text-align: right; white-space: nowrap; }
.range-track { position: relative; height: 24px; background:
  linear-gradient(var(--line-strong) 0 0) var(--zero) 0 / 1px 100% no-repeat,
  linear-gradient(var(--line) 0 0) 0 50% / 100% 1px no-repeat; }
.range-track > * { position: absolute; top: 50%; border-radius: 6px; background: var(--series); }
.range-track i { left: var(--from); right: calc(100% - var(--to)); height: 6px; opacity: 0.45;
  translate: 0 -50%; }
.range-track b { left: var(--mean); box-sizing: border-box; width: 10px; height: 10px;
  border: 2px solid var(--series); translate: -50% -50%; }
.faint .range-track b { background: var(--surface); }
.range-axis { display: flex; grid-column: 2; justify-content: space-between;
  color: var(--text-muted); font-size: 0.6875rem; white-space: nowrap; }

.budget-plots { grid-template-columns: repeat(auto-fit, minmax(min(100%, max(340px, 40%)), 1fr)); }
.ranges svg { width: 100%; max-width: 540px; stroke-linecap: round; stroke-linejoin: round; }

.report .provenance > :is(p, dl) { margin-top: 10px; }
.report .provenance h3 { margin-top: 16px; }
.provenance dl { display: grid; grid-template-columns: fit-content(30%) 1fr; gap: 6px 12px; }
.provenance dd { color: var(--text-muted); font: 0.75rem / 1.6 ui-monospace, Menlo, monospace; }
`;

/** On a light ground, and on a dark one. */
export const SERIES_COLOURS = [
  ["#6a3be4", "#b197ff"],
  ["#0783a0", "#4fd8f0"],
  ["#b86e00", "#ffc566"],
  ["#d22657", "#ff819c"],
  ["#0b8a5f", "#55e3ae"],
  ["#2a5fd8", "#6f9dff"],
  ["#b02fb0", "#f08cf0"],
  ["#667d00", "#c8e36a"],
];

const seriesVariables = SERIES_COLOURS.map(
  (pair, index) => `--series-${index + 1}: light-dark(${pair.join(", ")});`,
);

/** What the lab's page would otherwise supply. A file follows its reader's system. */
export const FILE_STYLE = `
:root { color-scheme: light dark;
  --background: light-dark(#f3f2f9, #0a0914); --surface: light-dark(#fff, #110f1f);
  --line: light-dark(#e1deee, #272341); --line-strong: light-dark(#b5afd0, #433d69);
  --text: light-dark(#1c1833, #edebfa); --text-muted: light-dark(#5c5679, #a29dc2);
  --good: light-dark(#08734f, #55e3ae); --warning: light-dark(#8a5300, #ffc566);
  ${seriesVariables.join(" ")} }
body { max-width: 1180px; margin: 0 auto; padding: 32px 16px; background: var(--background);
  color: var(--text); font: 0.8125rem / 1.45 Inter, system-ui, sans-serif; print-color-adjust: exact; }
h1 { margin: 0; font-size: 1.5rem; letter-spacing: -0.02em; }
header p { color: var(--text-muted); }
section.report { margin-top: 24px; }
`;
