// What Emscripten gives to a library.
declare function addToLibrary(functions: object): void;
declare function UTF8ToString(address: number): string;
declare const HEAPU32: Uint32Array;
