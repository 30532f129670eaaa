// An Emscripten preamble that undoes pack-data.js, before the module's constructors run.

/** Where Emscripten begins a module's data: GLOBAL_BASE in engine.mk. */
const PACKED_ADDRESS = 1024;

async function unpackData() {
  const length = HEAPU32[PACKED_ADDRESS / 4];
  const start = PACKED_ADDRESS + 4;
  const { readable, writable } = new DecompressionStream("deflate");
  const writer = writable.getWriter();
  writer.write(HEAPU8.slice(start, start + length));
  writer.close();
  const reader = readable.getReader();
  let address = PACKED_ADDRESS;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    HEAPU8.set(part.value, address);
    address += part.value.length;
  }
}

Module.preRun = () => {
  addRunDependency("data");
  unpackData().then(() => removeRunDependency("data"), abort);
};
