// What Emscripten gives to a library.
declare function addToLibrary(functions: object): void;
declare function UTF8ToString(address: number): string;
declare const HEAPU32: Uint32Array;

// And to a preamble.
declare const Module: { preRun: () => void };
declare const HEAPU8: Uint8Array<ArrayBuffer>;
declare function addRunDependency(name: string): void;
declare function removeRunDependency(name: string): void;
declare function abort(reason: unknown): never;
