// An orthographic projection moves and scales a box onto the cube.

import * as math from "#wasm";

import type { Figure } from "../page/figure.ts";
import { Controls, differs } from "./kit/controls.ts";
import { handle } from "./kit/handle.ts";
import { format, showMatrix } from "./kit/numbers.ts";
import { GHOST } from "./kit/plane.ts";
import { Sheet } from "./kit/sheet.ts";
import { clipped } from "./kit/solids.ts";
import { type Mat, ORIGIN, type Vec, clamp, polar, snap, steps, vec } from "./kit/vectors.ts";
import { View } from "./kit/view.ts";

/** The page shows eye space from above, with the distance −z running up it. */
const onPage = ([x, , z]: Vec) => vec(x, -z);

export default function (figure: Figure): void {
  const eyeSpace = new View(figure, "A box in eye space", {
    centre: vec(0, 3.2),
    span: [8, 8],
    height: 270,
  });
  const ndc = new View(figure, "The same in NDC", {
    centre: vec(0, 0.05),
    span: [3, 3],
    height: 270,
  });
  const sheet = new Sheet(figure, "The projection matrix", { height: 140 });
  const answer = new Controls(figure).answers();

  let [left, right, near, far] = [-3, 2, 1, 5];
  handle(eyeSpace, {
    label: "left and near",
    colour: "blue",
    at: () => vec(left, near),
    move(to) {
      [left, near] = [Math.min(snap(to)[0], right - 1), Math.min(snap(to)[1], far - 1)];
    },
  });
  handle(eyeSpace, {
    label: "right and far",
    colour: "blue",
    at: () => vec(right, far),
    move(to) {
      [right, far] = [Math.max(snap(to)[0], left + 1), clamp(snap(to)[1], near + 1, 6)];
    },
  });

  const diamond = (x: number, z: number) =>
    steps(90, 360, 3)
      .map((angle) => polar(angle, 0.7))
      .map(([dx, dz]) => vec(x + dx, 0, z + dz));
  const shapes = [
    { colour: "red", corners: diamond(-1.6, -2) },
    { colour: "green", corners: diamond(0.7, -4) },
  ] as const;

  figure.onDraw(() => {
    const expected = math.orthographic(left, right, -1, 1, near, far);
    const matrix = answer("orthographic", expected, left, right, -1, 1, near, far);
    const inNdc = (by: Mat, points: Vec[]) =>
      points.map((point) => math.to_ndc(math.to_clip(by, point))).map(([x, , z]) => vec(x, z));
    const inside = { colour: "blue", fill: 0.07 } as const;

    eyeSpace.title("eye space");
    eyeSpace.arrow(ORIGIN, vec(0, 6), { colour: "faint", width: 1 });
    eyeSpace.text(vec(0, 6), "−z", { symbol: true, size: 14, shift: [-16, 2] });
    eyeSpace.arrow(vec(-4, 0), vec(4, 0), { colour: "faint", width: 1 });
    eyeSpace.text(vec(4, 0), "x", { symbol: true, size: 14, shift: [10, 0] });
    eyeSpace.dot(ORIGIN);
    eyeSpace.text(ORIGIN, "eye", { colour: "ink", shift: [0, 14] });
    eyeSpace.shape([vec(left, near), vec(right, near), vec(right, far), vec(left, far)], inside);
    const [x, y] = [(left + right) / 2, (near + far) / 2];
    eyeSpace.text(vec(left, y), `left ${format(left, 1)}`, {
      colour: "blue",
      size: 12,
      anchor: "end",
      shift: [-6, 0],
    });
    eyeSpace.text(vec(right, y), `right ${format(right, 1)}`, {
      colour: "blue",
      size: 12,
      anchor: "start",
      shift: [6, 0],
    });
    eyeSpace.text(vec(x, near), `near ${format(near, 1)}`, {
      colour: "blue",
      size: 12,
      shift: [-12, 11],
    });
    eyeSpace.text(vec(x, far), `far ${format(far, 1)}`, {
      colour: "blue",
      size: 12,
      shift: [-12, -11],
    });

    ndc.title("NDC");
    ndc.shape([vec(-1, -1), vec(1, -1), vec(1, 1), vec(-1, 1)], inside);
    for (const end of [-1, 1]) {
      ndc.text(vec(end, 0), `x = ${format(end, 0)}`, {
        colour: "blue",
        size: 12,
        shift: [26 * end, 0],
      });
      ndc.text(vec(0, end), `z = ${format(end, 0)}`, {
        colour: "blue",
        size: 12,
        shift: [0, -11 * end],
      });
    }
    for (const { colour, corners } of shapes) {
      eyeSpace.shape(corners.map(onPage), { colour, opacity: 0.4 });
      eyeSpace.shape(clipped(expected, corners).map(onPage), { colour, fill: 0.6 });
      ndc.shape(inNdc(matrix, corners), { colour, opacity: 0.4 });
      ndc.shape(inNdc(matrix, clipped(matrix, corners)), { colour, fill: 0.6 });
      if (differs(matrix, expected)) ndc.shape(inNdc(expected, corners), GHOST);
    }
    showMatrix(sheet, matrix, { top: 6, right: expected });
  });
}
