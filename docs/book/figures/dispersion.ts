// Three indices give three rays, and a black and white sky gets coloured fringes.

import * as math from "#wasm";

import type { Figure } from "../page/figure.ts";
import { Controls } from "./kit/controls.ts";
import { handle } from "./kit/handle.ts";
import { format } from "./kit/numbers.ts";
import { Sheet } from "./kit/sheet.ts";
import { chequer } from "./kit/sky.ts";
import {
  ORIGIN,
  type Vec,
  Y,
  angleBetween,
  angleOf,
  clamp,
  onBall,
  polar,
  steps,
  times,
  vec,
} from "./kit/vectors.ts";
import { View } from "./kit/view.ts";

const CHANNELS = ["red", "green", "blue"] as const;
const INDEX = 1.5;
/** The ball's centre and radius, in pixels. */
const [MIDDLE, RADIUS] = [vec(170, 135), 112];

export default function (figure: Figure): void {
  const plane = new View(figure, "One ray that becomes three", {
    centre: vec(0, -0.3),
    span: [2.9, 2.9],
    height: 270,
  });
  const ball = new Sheet(figure, "A glass ball with fringes", { height: 270 });
  const spread = new Controls(figure).slider({
    label: "spread",
    min: 0,
    max: 0.2,
    step: 0.005,
    value: 0.06,
    format: (value) => format(value, 3),
  });
  let angle = 62;
  const move = ([x, y]: Vec) => (angle = clamp(angleOf(vec(y, -x)), 0, 88));
  handle(plane, { label: "incident ray", colour: "ink", at: () => polar(90 + angle), move });

  figure.onDraw(() => {
    const indices = [-1, 0, 1].map((step) => INDEX + step * spread.value);
    const rays = (incident: Vec, normal: Vec) =>
      indices.map((index) => math.refract(incident, normal, 1 / index) ?? incident);

    plane.shape([vec(-1.6, 0), vec(1.6, 0), vec(1.6, -1.7), vec(-1.6, -1.7)], {
      colour: "blue",
      fill: 0.08,
      width: 0,
    });
    plane.line([vec(-1.6, 0), vec(1.6, 0)], { colour: "soft" });
    plane.line([Y, vec(0, -1.6)], { colour: "faint", width: 1 });
    plane.arrow(polar(90 + angle), ORIGIN);
    for (const [i, ray] of rays(polar(270 + angle), Y).entries()) {
      const colour = CHANNELS[i];
      plane.arrow(ORIGIN, times(1.65, ray), { colour, width: 1.5 });
      const words = `index ${format(indices[i])}: ${format(angleBetween(ray, vec(0, -1)), 1)}°`;
      plane.text(vec(-1.48, -0.85 - 0.25 * i), words, { colour, anchor: "start", name: colour });
    }

    // A ball bends rays alike all round its axis, so one radius of it is enough to work out.
    const slopes = steps(0, 1, 4 * RADIUS).map((out) =>
      rays(vec(0, 0, -1), onBall(0.9999 * out, 0)!).map(([x, , z]) => x / -z),
    );
    ball.raster(
      [MIDDLE[0] - RADIUS, MIDDLE[1] - RADIUS, 2 * RADIUS, 2 * RADIUS],
      [spread.value],
      (x, y) => {
        const [right, down] = [x - MIDDLE[0], y - MIDDLE[1]];
        const out = Math.hypot(right, down);
        return slopes[Math.round(4 * out)]?.map(
          (slope) =>
            28 +
            220 * chequer((5 * slope * right) / out + 0.5, (5 * slope * down) / out + 0.5, 0.07),
        );
      },
    );
    ball.arc(MIDDLE, RADIUS, 0, 360, { colour: "soft", width: 2 });
  });
}
