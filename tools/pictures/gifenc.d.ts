// The part of gifenc that the moving picture uses. The package has no types.
declare module "gifenc" {
  type Palette = number[][];
  const gifenc: {
    quantize(rgba: Uint8Array, colours: number): Palette;
    applyPalette(rgba: Uint8Array, palette: Palette): Uint8Array;
    GIFEncoder(): {
      writeFrame(indices: Uint8Array, width: number, height: number, options: object): void;
      finish(): void;
      bytes(): Uint8Array;
    };
  };
  export default gifenc;
}
