// Numbers on a sheet: a matrix, a table of vectors, and a graph.

import type { Colour, Sheet } from "./sheet.ts";
import { type Mat, type Vec, vec } from "./vectors.ts";

export function format(value: number, digits = 2): string {
  const text = Math.abs(value) < 1e4 ? value.toFixed(digits) : value.toExponential(0);
  return Number(text) === 0 ? (0).toFixed(digits) : text.replace("-", "−");
}

export const degrees = (value: number): string => `${format(value, 0)}°`;

type Heading = [string, Colour];

export const AXES: Heading[] = [
  ["x axis", "red"],
  ["y axis", "green"],
  ["z axis", "blue"],
  ["origin", "amber"],
];

interface Layout {
  top: number;
  /** Which rows and columns to show: 0, 1 and 3 are a matrix of the plane. */
  keep?: number[];
  columns?: Heading[];
  rows?: Heading[];
  /** What the entries should be. Any that is not has the right one beneath it. */
  right?: Mat;
}

export function showMatrix(sheet: Sheet, matrix: Mat, layout: Layout): void {
  const { top, keep = [0, 1, 2, 3], columns, rows, right = matrix } = layout;
  const [wide, high] = [keep.length === 2 ? 76 : 60, keep.length === 2 ? 42 : 32];
  const [width, height] = [wide * keep.length, high * keep.length];
  const left = (sheet.width - width) / 2 + (rows ? 18 : 0);

  for (const [j, [words, colour]] of (columns ?? []).entries()) {
    sheet.box([left + j * wide + 3, top, wide - 6, height], { colour, fill: 0.09, width: 0 }, 6);
    sheet.text(vec(left + (j + 0.5) * wide, top - 15), words, { colour });
  }
  for (const [i, [words, colour]] of (rows ?? []).entries()) {
    sheet.box([left, top + i * high + 2, width, high - 4], { colour, fill: 0.09, width: 0 }, 6);
    sheet.text(vec(left - 14, top + (i + 0.5) * high), words, { colour, anchor: "end" });
  }
  for (const [x, inwards] of [
    [left - 5, 6],
    [left + width + 5, -6],
  ]) {
    const [y0, y1] = [top - 3, top + height + 3];
    const bracket = [vec(x + inwards, y0), vec(x, y0), vec(x, y1), vec(x + inwards, y1)];
    sheet.line(bracket, { colour: "soft" });
  }
  for (const [i, row] of keep.entries()) {
    for (const [j, column] of keep.entries()) {
      const [entry, expected] = [matrix[4 * row + column], right[4 * row + column]];
      const at = vec(left + (j + 0.5) * wide + 19, top + (i + 0.5) * high);
      const isWrong = !(Math.abs(entry - expected) < 0.004);
      const colour = (columns?.[j] ?? rows?.[i])?.[1] ?? (entry === 0 ? "soft" : "ink");
      const size = keep.length === 2 ? 18 : 15;
      const shift: [number, number] = [0, isWrong ? -6 : 0];
      sheet.text(at, format(entry), { colour, size, anchor: "end", shift, name: "matrix" });
      if (isWrong) {
        const words = `≠ ${format(expected)}`;
        sheet.text(at, words, { size: 11, anchor: "end", shift: [0, 8], name: "expected" });
      }
    }
  }
}

export type Row = [
  name: string,
  colour: Colour,
  values: ArrayLike<number> | string,
  digits?: number,
];

/** Named rows of numbers, whose columns line up. The names end at `left`. */
export function showRows(sheet: Sheet, [left, top]: number[], rows: Row[], wide = 56): void {
  for (const [i, [name, colour, values, digits]] of rows.entries()) {
    const y = top + 26 * i;
    sheet.text(vec(left, y), name, { colour, size: 14, anchor: "end" });
    const cells =
      typeof values === "string" ? [values] : Array.from(values, (each) => format(each, digits));
    for (const [j, cell] of cells.entries()) {
      sheet.text(vec(left + wide * (j + 1), y), cell, { colour, size: 14, anchor: "end", name });
    }
  }
}

/** Draws the axes of a graph from 0 to the last mark of each. Gives the pixel of a value. */
export function graph(
  sheet: Sheet,
  across: { name: string; marks: number[] },
  up: { name: string; marks: number[] },
): (x: number, y: number) => Vec {
  const [lastX, lastY] = [across.marks.at(-1)!, up.marks.at(-1)!];
  const at = (x: number, y: number) =>
    vec(44 + (x / lastX) * (sheet.width - 66), 34 + (1 - y / lastY) * (sheet.height - 82));
  for (const x of across.marks) {
    sheet.line([at(x, 0), at(x, lastY)], { colour: "line", width: 1 });
    sheet.text(at(x, 0), String(x), { size: 12, shift: [0, 14] });
  }
  for (const y of up.marks) {
    sheet.line([at(0, y), at(lastX, y)], { colour: "line", width: 1 });
    sheet.text(at(0, y), String(y), { size: 12, anchor: "end", shift: [-9, 0] });
  }
  sheet.text(at(lastX / 2, 0), across.name, { shift: [0, 34] });
  sheet.title(up.name);
  return at;
}
