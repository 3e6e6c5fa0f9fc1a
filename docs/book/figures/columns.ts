// The last column is the origin. A point gains it, and a direction does not.

import * as math from "#wasm";

import type { Figure } from "../page/figure.ts";
import { handle } from "./kit/handle.ts";
import { AXES, showMatrix, showRows } from "./kit/numbers.ts";
import { axes, letter, paper } from "./kit/plane.ts";
import { Sheet } from "./kit/sheet.ts";
import { IDENTITY, ORIGIN, type Vec, Z, add, fromColumns, snap, sub, vec } from "./kit/vectors.ts";
import { View } from "./kit/view.ts";

export default function (figure: Figure): void {
  const plane = new View(figure, "A letter on two axes with an origin", {
    centre: vec(1.4, 1.15),
    span: [4.4, 3.4],
  });
  const sheet = new Sheet(figure, "Their matrix, a point and a direction", { height: 220 });
  let [x, y, origin] = [vec(0.8, 0.6), vec(-0.6, 0.8), vec(2, 1)];
  const fromOrigin = (to: Vec) => snap(sub(to, origin));
  handle(plane, {
    label: "origin",
    colour: "amber",
    at: () => origin,
    move: (to) => (origin = snap(to)),
  });
  handle(plane, {
    label: "x axis",
    colour: "red",
    at: () => add(origin, x),
    move: (to) => (x = fromOrigin(to)),
  });
  handle(plane, {
    label: "y axis",
    colour: "green",
    at: () => add(origin, y),
    move: (to) => (y = fromOrigin(to)),
  });

  figure.onDraw(() => {
    const matrix = fromColumns(x, y, Z, origin);
    const point = math.transform_point(matrix, vec(1, 1));
    const direction = math.transform_direction(matrix, vec(1, 1));
    paper(plane);
    letter(plane, IDENTITY, { fill: 0.1, width: 0 });
    plane.line([add(origin, x), point, add(origin, y)], {
      colour: "violet",
      dashed: true,
      width: 1,
    });
    letter(plane, matrix);
    plane.arrow(ORIGIN, origin, { colour: "amber", width: 1.5 });
    axes(plane, matrix);
    plane.arrow(ORIGIN, direction, { colour: "teal" });
    plane.text(direction, "direction", { colour: "teal", shift: [0, -13] });
    plane.dot(point, { colour: "violet" }, 5);
    plane.text(point, "point", { colour: "violet", shift: [0, -16] });

    showMatrix(sheet, matrix, { top: 34, keep: [0, 1, 3], columns: [AXES[0], AXES[1], AXES[3]] });
    showRows(
      sheet,
      [146, 170],
      [
        ["(1, 1, 1) goes to", "violet", [point[0], point[1], 1]],
        ["(1, 1, 0) goes to", "teal", [direction[0], direction[1], 0]],
      ],
    );
  });
}
