// Cosine and sine become the columns of a turn.

import * as math from "#wasm";

import type { Figure } from "../page/figure.ts";
import { Controls, differs } from "./kit/controls.ts";
import { handle } from "./kit/handle.ts";
import { AXES, degrees, showMatrix, showRows } from "./kit/numbers.ts";
import { GHOST, axes, letter } from "./kit/plane.ts";
import { Sheet } from "./kit/sheet.ts";
import { ORIGIN, type Vec, angleOf, column, polar, product, vec } from "./kit/vectors.ts";
import { View } from "./kit/view.ts";

export default function (figure: Figure): void {
  const plane = new View(figure, "A letter, turned in the unit circle", {
    span: [2.7, 2.7],
    height: 300,
  });
  const sheet = new Sheet(figure, "The angle and its matrix", { height: 230 });
  const answer = new Controls(figure).answers();
  let angle = 30;
  const move = (to: Vec) => (angle = Math.round(angleOf(to)));
  handle(plane, { label: "x axis", colour: "red", at: () => polar(angle), move });

  figure.onDraw(() => {
    const right = math.rotate_z(angle);
    const matrix = answer("rotate-z", right, angle);
    plane.line([vec(-1.25, 0), vec(1.25, 0)], { colour: "faint", width: 1 });
    plane.line([vec(0, -1.25), vec(0, 1.25)], { colour: "faint", width: 1 });
    plane.arc(ORIGIN, 1, 0, 360, { colour: "faint", width: 1 });

    const [x, y] = [column(right, 0), column(right, 1)];
    const triangles = [
      { tip: x, foot: vec(x[0], 0), colour: "red" },
      { tip: y, foot: vec(0, y[1]), colour: "green" },
    ] as const;
    for (const { tip, foot, colour } of triangles) {
      plane.shape([ORIGIN, foot, tip], { colour, fill: 0.12, width: 1, opacity: 0.8 });
    }
    plane.arc(ORIGIN, 0.24, 0, angle, { colour: "soft" });
    plane.text(polar(angle / 2, 0.35), "θ", { symbol: true, size: 15 });
    plane.text(vec(x[0] / 2, 0), "cos θ", { colour: "red", shift: [0, x[1] < 0 ? -12 : 12] });
    plane.text(vec(x[0], x[1] / 2), "sin θ", { colour: "red", shift: [x[0] < 0 ? -36 : 36, 0] });

    const smaller = math.scale(vec(0.8, 0.8, 1));
    letter(plane, product(matrix, smaller), { fill: 0.25, width: 0 });
    if (differs(matrix, right)) letter(plane, product(right, smaller), GHOST);
    axes(plane, matrix);

    showRows(
      sheet,
      [160, 18],
      [
        ["θ", "ink", degrees(angle)],
        ["cos θ", "ink", [x[0]]],
        ["sin θ", "ink", [x[1]]],
      ],
    );
    showMatrix(sheet, matrix, { top: 130, keep: [0, 1], columns: AXES.slice(0, 2), right });
  });
}
