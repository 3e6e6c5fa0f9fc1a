// A ray through a glass ball is bent twice, and the shader bends it once.

import * as math from "#wasm";

import type { Figure } from "../page/figure.ts";
import { Controls } from "./kit/controls.ts";
import { handle } from "./kit/handle.ts";
import { format, showRows } from "./kit/numbers.ts";
import { Sheet } from "./kit/sheet.ts";
import {
  ORIGIN,
  type Vec,
  X,
  add,
  angleBetween,
  angleOf,
  clamp,
  sub,
  times,
  vec,
} from "./kit/vectors.ts";
import { View } from "./kit/view.ts";

export default function (figure: Figure): void {
  const plane = new View(figure, "A ray through a glass ball", {
    centre: vec(0.4, 0),
    span: [5.2, 2.5],
    wide: true,
    height: 270,
  });
  const sheet = new Sheet(figure, "The angles", { height: 80 });
  const eta = new Controls(figure).slider({
    label: "η",
    min: 0.5,
    max: 1,
    step: 0.01,
    value: 0.67,
  });
  let height = Math.SQRT1_2;
  const move = ([, y]: Vec) => (height = clamp(y, -0.99, 0.99));
  handle(plane, { label: "ray", colour: "amber", at: () => vec(-1.9, height), move });

  figure.onDraw(() => {
    // On a unit ball, a point is its own normal.
    const entry = vec(-Math.sqrt(1 - height * height), height);
    const once = math.refract(X, entry, eta.value) ?? X;
    const exit = sub(entry, times(2 * math.dot(entry, once), once));
    const twice = math.refract(once, times(-1, exit), 1 / eta.value) ?? once;
    const beyond = (ray: Vec, length: number) => add(exit, times(length, ray));

    plane.arc(ORIGIN, 1, 0, 360, { colour: "blue", fill: 0.1 });
    for (const point of [entry, exit])
      plane.line([ORIGIN, times(1.3, point)], { colour: "faint", width: 1 });
    plane.arc(exit, 1.2, angleOf(once), angleOf(twice), { colour: "red", fill: 0.14, width: 0 });
    plane.arrow(vec(-1.9, height), entry, { colour: "amber" });
    plane.line([entry, exit], { colour: "teal", width: 2.25 });
    plane.arrow(exit, beyond(once, 1.8), { colour: "red", width: 1.75, dashed: true });
    plane.arrow(exit, beyond(twice, 1.45), { colour: "teal" });
    for (const point of [entry, exit]) plane.dot(point, {}, 3);
    const side = height < 0 ? -1 : 1;
    plane.text(beyond(once, 1.4), "the shader's", { colour: "red", shift: [-12, -26 * side] });
    plane.text(beyond(twice, 1), "the true ray", { colour: "teal", shift: [-14, 34 * side] });

    const between = (a: Vec, b: Vec) => `${format(angleBetween(a, b), 1)}°`;
    showRows(
      sheet,
      [200, 14],
      [
        ["angle of incidence", "amber", between(times(-1, X), entry)],
        ["bend going in", "teal", between(X, once)],
        ["bend going out", "red", between(once, twice)],
      ],
    );
  });
}
