// A picture beneath a sheet's drawing, which is worked out pixel by pixel.

import { element } from "../../page/dom.ts";

export type Rgb = ArrayLike<number>;
export type Box = [left: number, top: number, width: number, height: number];
/** The colour at a pixel of the sheet, or nothing where the page shows through. */
export type Shade = (x: number, y: number) => Rgb | undefined;

const COARSE = 3;
const SLICE_MILLISECONDS = 12;

/** It is painted coarsely at once, so that a drag keeps up, and then finely in spare moments. */
export class Raster {
  readonly canvas: HTMLCanvasElement;
  private readonly picture: ImageData;
  private inputs?: string;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(private readonly box: Box) {
    const [, , width, height] = box;
    this.canvas = element("canvas", { width, height, "aria-hidden": "true" });
    this.picture = new ImageData(width, height);
  }

  paint(inputs: string, shade: Shade): void {
    if (inputs === this.inputs) return;
    this.inputs = inputs;
    const { height } = this.picture;
    for (let row = 0; row < height; row += COARSE) this.paintRow(row, COARSE, shade);

    let row = 0;
    const show = (wait: number) => {
      const context = this.canvas.getContext("2d", { willReadFrequently: true });
      context?.putImageData(this.picture, 0, 0);
      this.canvas.classList.toggle("coarse", row < height);
      clearTimeout(this.timer);
      if (row < height) this.timer = setTimeout(refine, wait);
    };
    const refine = () => {
      const until = performance.now() + SLICE_MILLISECONDS;
      while (row < height && performance.now() < until) this.paintRow(row++, 1, shade);
      show(0);
    };
    show(80);
  }

  /** Paints a row of square blocks. */
  private paintRow(row: number, side: number, shade: Shade): void {
    const [left, top, width, height] = this.box;
    const { data } = this.picture;
    for (let column = 0; column < width; column += side) {
      const rgb = shade(left + column + side / 2, top + row + side / 2);
      for (let y = row; y < Math.min(row + side, height); y++) {
        for (let x = column; x < Math.min(column + side, width); x++) {
          const at = 4 * (y * width + x);
          for (let channel = 0; channel < 3; channel++) data[at + channel] = rgb?.[channel] ?? 0;
          data[at + 3] = rgb === undefined ? 0 : 255;
        }
      }
    }
  }
}
