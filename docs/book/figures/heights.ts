// Heights give normals, which a flat surface borrows.

import * as math from "#wasm";

import type { Figure } from "../page/figure.ts";
import { handle } from "./kit/handle.ts";
import { Sheet } from "./kit/sheet.ts";
import { type Vec, add, angleOf, clamp, polar, steps, times, vec } from "./kit/vectors.ts";
import { View } from "./kit/view.ts";

const STONE = vec(226, 214, 196);
/** The heights that the reader sets lie this far apart, from the middle out to 1. */
const SPACING = 0.25;
const FLAT = -0.62;

export default function (figure: Figure): void {
  const section = new View(figure, "A profile, and a flat surface with its normals", {
    centre: vec(0, 0.14),
    span: [2.3, 1.9],
  });
  const maps = new Sheet(figure, "The normal map, and the lit surface", { height: 200 });
  const heights = [0.3, 0.22, 0.08, 0.1, 0, 0];
  let light = 140;
  for (const i of [0, 1, 2, 3]) {
    const move = ([, y]: Vec) => (heights[i] = clamp(y, -0.2, 0.45));
    handle(section, {
      label: `height ${i + 1}`,
      colour: "ink",
      at: () => vec(i * SPACING, heights[i]),
      move,
    });
  }
  const moveLight = ([x, y]: Vec) => (light = clamp(angleOf(vec(x, Math.abs(y))), 10, 170));
  handle(section, {
    label: "light",
    colour: "amber",
    at: () => polar(light, 0.92),
    move: moveLight,
  });

  /** A Catmull-Rom curve through the heights, the same on both sides of the middle. */
  function heightAt(x: number): number {
    const along = Math.min(Math.abs(x), 1) / SPACING;
    const t = along % 1;
    const [a, b, c, d] = [-1, 0, 1, 2].map(
      (step) => heights[Math.abs(Math.floor(along) + step)] ?? 0,
    );
    return b + (t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)))) / 2;
  }
  const slopeAt = (x: number) => (heightAt(x + 0.005) - heightAt(x - 0.005)) / 0.01;

  figure.onDraw(() => {
    const outline = steps(-1, 1, 96).map((x) => vec(x, heightAt(x)));
    section.shape([...outline, vec(1, -0.26), vec(-1, -0.26)], {
      colour: "soft",
      fill: 0.12,
      width: 0,
    });
    section.line(outline, { colour: "soft", width: 1.5 });
    const toLight = polar(light);
    for (const x of steps(-0.9375, 0.9375, 15)) {
      const normal = math.unit(vec(-slopeAt(x), 1));
      for (const foot of [vec(x, heightAt(x)), vec(x, FLAT)]) {
        section.arrow(foot, add(foot, times(0.17, normal)), { colour: "violet", width: 1 });
      }
    }
    const lit = (normal: Vec, from: Vec) =>
      times(0.15 + 0.95 * Math.max(math.dot(normal, from), 0), STONE);
    const [left, top] = section.place(vec(-1, FLAT)).map(Math.round);
    const width = section.width - 2 * left;
    section.raster([left, top, width, 16], [heights, light], (x) =>
      lit(math.unit(vec(-slopeAt((2 * (x - left)) / width - 1), 1)), toLight),
    );
    section.line([vec(-1, FLAT), vec(1, FLAT)], { colour: "soft", width: 1.5 });
    section.arrow(times(0.62, toLight), times(0.86, toLight), { colour: "amber" });
    section.text(times(0.92, toLight), "L", {
      colour: "amber",
      symbol: true,
      shift: [light > 90 ? -20 : 20, 0],
    });

    // The maps show the profile spun about its middle, from above. Their z is the section's y.
    const slopes = steps(0, 1.5, 450).map(slopeAt);
    const normalAt = (x: number, y: number) => {
      const out = Math.hypot(x, y);
      const slope = slopes[Math.round(4 * out)] / out;
      return math.unit(vec(-slope * x, -slope * y, 1));
    };
    const encoded = (normal: Vec) => normal.map((each) => 127.5 * (each + 1));
    maps.raster([14, 30, 150, 150], [heights], (x, y) => encoded(normalAt(x - 89, y - 105)));
    const lightAbove = vec(toLight[0], 0, toLight[1]);
    maps.raster([176, 30, 150, 150], [heights, light], (x, y) =>
      lit(normalAt(x - 251, y - 105), lightAbove),
    );
    maps.text(vec(89, 14), "the normal map");
    maps.text(vec(251, 14), "a flat square, lit by it");
  });
}
