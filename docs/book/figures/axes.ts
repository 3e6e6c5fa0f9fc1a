// The columns of a 2×2 matrix are where the axes go.

import type { Figure } from "../page/figure.ts";
import { handle } from "./kit/handle.ts";
import { AXES, showMatrix } from "./kit/numbers.ts";
import { axes, grid, letter, paper } from "./kit/plane.ts";
import { Sheet } from "./kit/sheet.ts";
import { ORIGIN, X, Y, fromColumns, moved, snap, vec } from "./kit/vectors.ts";
import { View } from "./kit/view.ts";

export default function (figure: Figure): void {
  const plane = new View(figure, "A letter on two axes", { centre: vec(0.35, 0.4), span: [4, 3] });
  const sheet = new Sheet(figure, "Their matrix", { height: 140 });
  let [x, y] = [vec(1.4, 0.3), vec(0.4, 1.3)];
  handle(plane, { label: "x axis", colour: "red", at: () => x, move: (to) => (x = snap(to)) });
  handle(plane, { label: "y axis", colour: "green", at: () => y, move: (to) => (y = snap(to)) });

  figure.onDraw(() => {
    const matrix = fromColumns(x, y);
    paper(plane);
    grid(plane, matrix, { colour: "blue", width: 1, opacity: 0.3 });
    const square = moved(matrix, [ORIGIN, X, vec(1, 1), Y]);
    plane.shape(square, { colour: "blue", fill: 0.08, width: 0 });
    letter(plane, matrix);
    axes(plane, matrix);
    showMatrix(sheet, matrix, { top: 36, keep: [0, 1], columns: AXES.slice(0, 2) });
  });
}
