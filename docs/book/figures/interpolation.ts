// A reflected ray that is interpolated, against one that is found for each pixel.

import * as math from "#wasm";

import type { Figure } from "../page/figure.ts";
import { handle } from "./kit/handle.ts";
import { degrees } from "./kit/numbers.ts";
import { chequeredSky } from "./kit/sky.ts";
import {
  ORIGIN,
  type Vec,
  angleBetween,
  blend,
  clamp,
  onBall,
  steps,
  sub,
  vec,
  weightsOf,
} from "./kit/vectors.ts";
import { View } from "./kit/view.ts";

const EYE = vec(0, 0, 6);

export default function (figure: Figure): void {
  const framing = { span: [1.4, 1.4] as [number, number], centre: ORIGIN, height: 270 };
  const perVertex = new View(figure, "Reflected at each vertex", framing);
  const perPixel = new View(figure, "Reflected at each pixel", framing);
  // On a unit ball, a point is its own normal.
  const corners = [vec(-0.52, -0.36), vec(0.54, -0.3), vec(-0.05, 0.5)].map(([x, y]) =>
    onBall(x, y)!,
  );
  for (const view of [perVertex, perPixel]) {
    for (const i of corners.keys()) {
      const move = ([x, y]: Vec) => {
        corners[i] = onBall(clamp(x, -0.7, 0.7), clamp(y, -0.55, 0.55))!;
      };
      handle(view, { label: `corner ${i + 1}`, colour: "ink", at: () => corners[i], move });
    }
  }

  figure.onDraw(() => {
    const rayAt = (point: Vec) => math.reflect(sub(point, EYE), math.unit(point));
    const rays = corners.map(rayAt);
    const interpolated = (weights: number[]) => blend(rays, weights);
    const exact = (weights: number[]) => rayAt(blend(corners, weights));

    for (const [view, ray] of [
      [perVertex, interpolated],
      [perPixel, exact],
    ] as const) {
      const pixels = corners.map((corner) => view.place(corner));
      view.raster([34, 28, 272, 214], corners, (x, y) => {
        const weights = weightsOf(x, y, pixels);
        return weights.every((weight) => weight >= 0) ? chequeredSky(ray(weights)) : undefined;
      });
      view.shape(corners, { colour: "soft", width: 1.75 });
    }
    perVertex.title("R for each vertex, interpolated");
    perPixel.title("R for each pixel");
    const inside = steps(0, 1, 12).flatMap((a) =>
      steps(0, 1 - a, 12).map((b) => [a, b, 1 - a - b]),
    );
    const worst = Math.max(...inside.map((at) => angleBetween(interpolated(at), exact(at))));
    perVertex.text(vec(0, -0.62), `up to ${degrees(worst)} off`, { name: "error" });
  });
}
