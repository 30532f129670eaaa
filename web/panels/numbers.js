/** Numbers as the page writes them. */

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
const significant = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });
const whole = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });

/** What stands for a figure that is not known. */
export const UNKNOWN = "–";

/** Three significant digits, or the whole part if that is longer. @param {number} value */
export function figure(value) {
  if (Math.abs(value) < 0.0005) {
    return "0";
  }
  return (Math.abs(value) >= 100 ? whole : significant).format(value).replace("-", "−");
}

/** Such as "1.25M". @param {number} value */
export function count(value) {
  return compact.format(value);
}

/** @param {number} share From 0 to 1. */
export function percent(share) {
  return `${Math.round(share * 100)}%`;
}

/** @param {number} size */
export function bytes(size) {
  return size < 2 ** 20 ? `${figure(size / 1024)} KiB` : `${figure(size / 2 ** 20)} MiB`;
}

/** Such as "1:05.3". @param {number} seconds */
export function clockTime(seconds) {
  const tenths = Math.floor(seconds * 10 + 1e-3);
  return `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, "0")}`;
}
