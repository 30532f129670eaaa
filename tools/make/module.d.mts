// Stands in for Emscripten's generated glue, which the type checker should not read.
export default function instantiate(options?: object): Promise<unknown>;
