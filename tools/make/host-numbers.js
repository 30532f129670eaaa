// An Emscripten library that stands in for the C library's strtod, which would add 12 kB to each
// module for arithmetic that the host already has. Both round correctly, so the bits are the same.

addToLibrary({
  fgc_host_strtod__deps: ["$UTF8ToString"],

  /**
   * @param {number} text The address of a decimal number.
   * @param {number} end Where to store the address that follows it, or 0.
   */
  fgc_host_strtod: (text, end) => {
    const digits = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?/i.exec(UTF8ToString(text))?.[0] ?? "";
    if (end) HEAPU32[end >>> 2] = text + digits.length;
    return Number(digits);
  },
});
