// A sheet that looks at the xy plane, or at space from a side that the reader can change.

import * as math from "#wasm";

import type { Figure } from "../../page/figure.ts";
import { ARROW_KEYS, onDrag } from "./handle.ts";
import { Sheet, type Size } from "./sheet.ts";
import { IDENTITY, ORIGIN, type Vec, X, Y, clamp, product, times, vec } from "./vectors.ts";

interface Framing extends Size {
  /** The point in the middle. */
  centre?: Vec;
  /** How many units fit across and up, at least. */
  span: [number, number];
  /** Degrees to the right and above, which make it a view of space. */
  from?: [number, number];
}

export class View extends Sheet {
  centre: Vec;
  span: [number, number];
  from: [number, number];
  private toPixels = IDENTITY;
  private fromPixels = IDENTITY;

  constructor(figure: Figure, label: string, framing: Framing) {
    super(figure, label, framing);
    this.centre = framing.centre ?? ORIGIN;
    this.span = framing.span;
    this.from = framing.from ?? [0, 0];
    if (framing.from !== undefined) this.letOrbit();
    figure.onDraw(() => {
      const [around, above] = this.from;
      const camera = product(
        math.translate(this.centre),
        math.rodrigues(around, Y),
        math.rodrigues(-above, X),
      );
      const zoom = Math.min(this.width / this.span[0], this.height / this.span[1]);
      const middle = vec(this.width / 2, this.height / 2);
      this.toPixels = product(
        math.translate(middle),
        math.scale(vec(zoom, -zoom, 1)),
        math.rigid_inverse(camera),
      );
      this.fromPixels = product(
        camera,
        math.scale(vec(1 / zoom, -1 / zoom, 1)),
        math.translate(times(-1, middle)),
      );
    });
  }

  /** The third number grows towards the reader. */
  override place(point: Vec): Vec {
    return math.transform_point(this.toPixels, point);
  }

  override pointAt(pixel: Vec): Vec {
    return math.transform_point(this.fromPixels, pixel);
  }

  private letOrbit(): void {
    const turnTo = (around: number, above: number) => {
      this.from = [around, clamp(above, -85, 85)];
      this.figure.redraw();
    };
    this.element.classList.add("orbits");
    this.svg.tabIndex = 0;
    this.svg.ariaLabel += ". The arrow keys turn the view";
    onDrag(this.svg, () => {
      const [around, above] = this.from;
      return (right, down) => turnTo(around - right / 2, above + down / 2);
    });
    this.svg.addEventListener("keydown", (event) => {
      const way = ARROW_KEYS.get(event.key);
      if (way === undefined) return;
      event.preventDefault();
      turnTo(this.from[0] - 5 * way[0], this.from[1] + 5 * way[1]);
    });
  }
}
