// One panel of a figure: an SVG that is drawn afresh for each frame, in pixels from its top left.

import "./kit.css";

import { element } from "../../page/dom.ts";
import type { Figure } from "../../page/figure.ts";
import { type Box, Raster, type Shade } from "./raster.ts";
import { type Vec, add, clamp, polar, steps, vec } from "./vectors.ts";

type Hue = "red" | "green" | "blue" | "amber" | "violet" | "teal";
/** One of the theme's colours. */
export type Colour = Hue | "ink" | "soft" | "faint" | "line" | "paper";

export interface Pen {
  colour?: Colour;
  width?: number;
  dashed?: boolean;
  opacity?: number;
  /** How opaque the inside of a shape is. */
  fill?: number;
}

export interface Type {
  colour?: Colour;
  size?: number;
  anchor?: "start" | "middle" | "end";
  /** A letter of the equations, which is set in italics as they are. */
  symbol?: boolean;
  /** Pixels to the right and down. */
  shift?: [number, number];
  /** What the tests find this text by. */
  name?: string;
}

export interface Size {
  height?: number;
  /** As wide as the column, where the others stand two to a row if there is room. */
  wide?: boolean;
}

const SVG = "http://www.w3.org/2000/svg";
const WIDTH = 340;

export class Sheet {
  readonly element = element("div", { class: "sheet" });
  readonly svg = document.createElementNS(SVG, "svg");
  width = WIDTH;
  height: number;
  private readonly rasters = new Map<string, Raster>();

  /** Make a figure's sheets before you call its `onDraw`, so that they are cleared first. */
  constructor(
    readonly figure: Figure,
    label: string,
    { height = 280, wide = false }: Size = {},
  ) {
    this.height = height;
    this.svg.role = "group";
    this.svg.ariaLabel = label;
    this.element.classList.toggle("wide", wide);
    this.element.append(this.svg);
    figure.element.classList.add("sheets");
    figure.element.append(this.element);
    if (wide) new ResizeObserver(() => figure.redraw()).observe(this.element);
    figure.onDraw(() => {
      if (wide) {
        // Its drawing shrinks on a narrow page, but its text does not.
        this.width = this.element.clientWidth || 2 * WIDTH;
        this.height = Math.round(height * clamp(this.width / 600, 0.75, 1));
      }
      this.svg.setAttribute("viewBox", `0 0 ${this.width} ${this.height}`);
      this.svg.replaceChildren();
    });
  }

  /** The pixel of a point. */
  place(point: Vec): Vec {
    return point;
  }

  /** The point at a pixel, with the depth that `place` gave. */
  pointAt(pixel: Vec): Vec {
    return pixel;
  }

  line(points: Vec[], pen: Pen = {}): void {
    this.stroke("polyline", { points: listed(points.map((each) => this.place(each))) }, pen);
  }

  shape(points: Vec[], pen: Pen = {}): void {
    this.stroke("polygon", { points: listed(points.map((each) => this.place(each))) }, pen);
  }

  box([x, y, width, height]: Box, pen: Pen = {}, corner = 0): void {
    this.stroke("rect", { x, y, width, height, rx: corner }, pen);
  }

  dot(point: Vec, pen: Pen = {}, radius = 4): void {
    const [cx, cy] = this.place(point).map(bounded);
    this.stroke("circle", { cx, cy, r: radius }, { fill: 1, width: 0, ...pen });
  }

  /** An arc of the xy plane, between two angles in degrees. */
  arc(centre: Vec, radius: number, from: number, to: number, pen: Pen = {}): void {
    const points = steps(from, to, 72).map((angle) => add(centre, polar(angle, radius)));
    if (pen.fill === undefined) this.line(points, pen);
    else this.shape(Math.abs(to - from) < 360 ? [centre, ...points] : points, pen);
  }

  /** An arrow, with a symbol beyond its tip. */
  arrow(from: Vec, to: Vec, pen: Pen = {}, symbol = ""): void {
    const [[x0, y0], [x1, y1]] = [this.place(from), this.place(to)];
    const length = Math.hypot(x1 - x0, y1 - y0);
    if (!(length > 0.5)) return;
    const [dx, dy] = [(x1 - x0) / length, (y1 - y0) / length];
    const { width = 2.25, colour } = pen;
    const head = Math.min(4 + 3 * width, length);
    const behind = (back: number, aside: number) =>
      vec(x1 - back * dx - aside * dy, y1 - back * dy + aside * dx);
    this.stroke("polyline", { points: listed([vec(x0, y0), behind(head, 0)]) }, { ...pen, width });
    const tip = [behind(0, 0), behind(head, 0.38 * head), behind(head, -0.38 * head)];
    this.stroke("polygon", { points: listed(tip) }, { ...pen, fill: 1, width: 0 });
    if (symbol) this.text(to, symbol, { colour, symbol: true, shift: [21 * dx, 21 * dy] });
  }

  /** Text whose middle is level with a point. */
  text(point: Vec, words: string, type: Type = {}): void {
    const { colour = "soft", symbol = false, shift = [0, 0], anchor = "middle", name } = type;
    const size = type.size ?? (symbol ? 17 : 13);
    const [x, y] = this.place(point).map(bounded);
    const text = this.add("text", {
      x: x + shift[0],
      y: y + shift[1] + 0.35 * size,
      fill: `var(--${colour})`,
      "font-size": size,
      "text-anchor": anchor,
    });
    if (symbol) text.classList.add("symbol");
    if (name !== undefined) text.dataset.name = name;
    text.textContent = words;
  }

  /** A line of text across the top. */
  title(words: string, colour: Colour = "soft"): void {
    this.text(this.pointAt(vec(this.width / 2, 12)), words, { colour });
  }

  /** Paints a box beneath the drawing. `shade` is asked again only when `inputs` have changed. */
  raster(box: Box, inputs: unknown[], shade: Shade): void {
    const [left, top, width] = box;
    let raster = this.rasters.get(String(box));
    if (raster === undefined) {
      raster = new Raster(box);
      raster.canvas.style.left = `${(100 * left) / this.width}%`;
      raster.canvas.style.top = `${(100 * top) / this.height}%`;
      raster.canvas.style.width = `${(100 * width) / this.width}%`;
      this.element.prepend(raster.canvas);
      this.rasters.set(String(box), raster);
    }
    raster.paint(String(inputs), shade);
  }

  private stroke(tag: string, geometry: Record<string, string | number>, pen: Pen): void {
    const { colour = "ink", width = 1.25, dashed = false, opacity = 1, fill = 0 } = pen;
    const paint = `var(--${colour})`;
    this.add(tag, {
      ...geometry,
      ...(fill > 0 && { fill: paint, "fill-opacity": fill * opacity }),
      ...(width > 0 && { stroke: paint, "stroke-width": width }),
      ...(width > 0 && opacity < 1 && { "stroke-opacity": opacity }),
      ...(width > 0 && dashed && { "stroke-dasharray": "4 5" }),
    });
  }

  private add(tag: string, attributes: Record<string, string | number>): SVGElement {
    const made = document.createElementNS(SVG, tag);
    for (const [name, value] of Object.entries(attributes)) {
      made.setAttribute(name, typeof value === "number" ? String(+value.toFixed(2)) : value);
    }
    this.svg.append(made);
    return made;
  }
}

/** A reader's function may send a point anywhere, and SVG takes only finite numbers. */
function bounded(pixels: number): number {
  return clamp(pixels || 0, -1e4, 1e4);
}

function listed(pixels: Vec[]): string {
  return pixels.map(([x, y]) => `${bounded(x).toFixed(1)},${bounded(y).toFixed(1)}`).join(" ");
}
