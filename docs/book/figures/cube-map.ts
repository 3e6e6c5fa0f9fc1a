// A direction picks a face of the cube, and a place on it.

import * as math from "#wasm";

import type { Figure } from "../page/figure.ts";
import { Controls } from "./kit/controls.ts";
import { handle } from "./kit/handle.ts";
import { showRows } from "./kit/numbers.ts";
import { Sheet } from "./kit/sheet.ts";
import { FACES } from "./kit/sky.ts";
import {
  IDENTITY,
  type Mat,
  ORIGIN,
  type Vec,
  X,
  Y,
  product,
  sub,
  times,
  vec,
  weightsOf,
} from "./kit/vectors.ts";
import { View } from "./kit/view.ts";

const FOLDED_FROM = [32, 22];
const CORNERS = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
];

/** The matrix of each face, as the cube opens about its +Z face into a cross. */
function unfolding(share: number): Mat[] {
  const hinge = (through: Vec, axis: Vec, sign: number) =>
    product(
      math.translate(through),
      math.rodrigues(90 * sign * share, axis),
      math.translate(times(-1, through)),
    );
  const right = hinge(vec(1, 0, 1), Y, -1);
  return [
    right,
    hinge(vec(-1, 0, 1), Y, 1),
    hinge(vec(0, 1, 1), X, 1),
    hinge(vec(0, -1, 1), X, -1),
    IDENTITY,
    product(right, hinge(vec(1, 0, -1), Y, -1)),
  ];
}

export default function (figure: Figure): void {
  const [around, above] = FOLDED_FROM;
  const space = new View(figure, "A cube with a ray from its centre", {
    span: [3.8, 3.6],
    from: [around, above],
    height: 300,
  });
  const sheet = new Sheet(figure, "The direction, its face and its place", { height: 130 });
  const open = new Controls(figure).slider(
    { label: "unfold", min: 0, max: 1, value: 0 },
    (share) => {
      space.from = [around * (1 - share), above * (1 - share)];
      space.span = [3.8 + 4.5 * Math.sqrt(share), 3.6];
      space.centre = vec(share, 0);
    },
  );

  let faces = unfolding(0);
  const on = (face: number, s: number, t: number) =>
    math.transform_point(faces[face], math.cube_point(face, s, t));
  const backToFront = () =>
    [...FACES.keys()].sort(
      (a, b) => space.place(on(a, 0.5, 0.5))[2] - space.place(on(b, 0.5, 0.5))[2],
    );

  let direction = math.unit(vec(-0.3, -0.2, 1));
  const hit = () => {
    faces = unfolding(open.value);
    const [face, s, t] = math.cube_place(direction);
    return on(face, s, t);
  };
  function aim(to: Vec): void {
    const [x, y] = space.place(to);
    for (const face of backToFront()) {
      const [, s, t] = weightsOf(
        x,
        y,
        [on(face, 0, 0), on(face, 1, 0), on(face, 0, 1)].map((each) => space.place(each)),
      );
      if (s >= 0 && s <= 1 && t >= 0 && t <= 1) direction = math.unit(math.cube_point(face, s, t));
    }
  }
  handle(space, { label: "direction", colour: "ink", at: hit, move: aim });

  figure.onDraw(() => {
    const point = hit();
    const [face, s, t] = math.cube_place(direction);
    for (const each of backToFront()) {
      const { name, colour } = FACES[each];
      const corners = CORNERS.map(([across, down]) => on(each, across, down));
      const [a, b, c] = corners.map((corner) => space.place(corner));
      const isFront = math.cross(sub(b, a), sub(c, a))[2] > 0;
      space.shape(corners, {
        colour,
        fill: each === face ? 0.22 : 0.12,
        opacity: isFront ? 1 : 0.25,
      });
      if (isFront) space.text(on(each, 0.76, 0.76), name, { colour, size: 15 });
    }
    const opacity = Math.max(1 - 4 * open.value, 0);
    space.dot(ORIGIN, { opacity }, 3);
    space.arrow(ORIGIN, point, { opacity });
    space.arrow(on(face, 0, 0), on(face, s, 0), { colour: "red", width: 2.5 });
    space.arrow(on(face, s, 0), point, { colour: "green", width: 2.5 });
    space.text(on(face, s / 2, 0), "s", { colour: "red", symbol: true, shift: [0, -12] });
    space.text(on(face, s, t / 2), "t", { colour: "green", symbol: true, shift: [11, -3] });
    space.dot(point);

    showRows(
      sheet,
      [116, 24],
      [
        ["direction", "ink", direction],
        ["face", FACES[face].colour, FACES[face].name],
        ["s", "red", [s]],
        ["t", "green", [t]],
      ],
    );
  });
}
