// What the figures of the plane share: squared paper, and a letter that has no symmetry.

import type { Pen } from "./sheet.ts";
import { IDENTITY, type Mat, column, moved, steps, vec } from "./vectors.ts";
import type { View } from "./view.ts";

/** How the right answer is drawn beside the reader's. */
export const GHOST: Pen = { colour: "ink", dashed: true, width: 1.5 };

// prettier-ignore
const LETTER = [
  [0.15, 0.1], [0.33, 0.1], [0.33, 0.42], [0.62, 0.42], [0.62, 0.58],
  [0.33, 0.58], [0.33, 0.74], [0.75, 0.74], [0.75, 0.9], [0.15, 0.9],
].map(([x, y]) => vec(x, y));

export function letter(view: View, matrix: Mat, pen: Pen = { fill: 0.75, width: 0 }): void {
  view.shape(moved(matrix, LETTER), pen);
}

/** The lines of whole numbers, as a matrix lays them. */
export function grid(view: View, matrix: Mat, pen: Pen): void {
  for (const i of steps(-9, 9, 18)) {
    view.line(moved(matrix, [vec(i, -9), vec(i, 9)]), pen);
    view.line(moved(matrix, [vec(-9, i), vec(9, i)]), pen);
  }
}

export function paper(view: View): void {
  view.element.classList.add("framed");
  grid(view, IDENTITY, { colour: "line", width: 1 });
  view.line([vec(-9, 0), vec(9, 0)], { colour: "faint", width: 1 });
  view.line([vec(0, -9), vec(0, 9)], { colour: "faint", width: 1 });
}

/** The first two columns of a matrix as arrows, from its fourth. */
export function axes(view: View, matrix: Mat, width?: number): void {
  const [x, y] = moved(matrix, [vec(1, 0), vec(0, 1)]);
  view.arrow(column(matrix, 3), x, { colour: "red", width }, width ? "" : "x");
  view.arrow(column(matrix, 3), y, { colour: "green", width }, width ? "" : "y");
}
