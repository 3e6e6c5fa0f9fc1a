// The projection takes a frustum to the cube, and so makes what is far away small.

import * as math from "#wasm";

import type { Figure } from "../page/figure.ts";
import { Controls, differs } from "./kit/controls.ts";
import { degrees, format, showMatrix } from "./kit/numbers.ts";
import { GHOST } from "./kit/plane.ts";
import { type Pen, Sheet } from "./kit/sheet.ts";
import { block, clipped, crossSection, drawSolids, mapSolid, picture } from "./kit/solids.ts";
import {
  IDENTITY,
  type Mat,
  ORIGIN,
  type Vec,
  mix,
  product,
  steps,
  times,
  vec,
} from "./kit/vectors.ts";
import { View } from "./kit/view.ts";

const ASPECT = 1.6;
const FLOOR = -0.7;
/** Where the cube is shown in eye space, and half its side. */
const [CUBE_CENTRE, CUBE_SIZE] = [vec(0, 0, -5), 2.2];

export default function (figure: Figure): void {
  const space = new View(figure, "A frustum with posts in it", {
    centre: vec(0, 0.3, -4.8),
    span: [11, 7.4],
    from: [64, 14],
    wide: true,
    height: 360,
  });
  const controls = new Controls(figure);
  const percent = (value: number) => `${format(100 * value, 0)}%`;
  const morph = controls.slider({
    label: "to the cube",
    min: 0,
    max: 1,
    value: 0,
    format: percent,
  });
  const fov = controls.slider({
    label: "fov",
    min: 15,
    max: 60,
    step: 1,
    value: 30,
    format: degrees,
  });
  const near = controls.slider({ label: "near", min: 0.5, max: 4.8, step: 0.1, value: 2 });
  const far = controls.slider({ label: "far", min: 5, max: 10, step: 0.1, value: 8.2 });
  const answer = controls.answers();
  const shot = new Sheet(figure, "The camera's picture", { height: 200 });
  const sheet = new Sheet(figure, "The projection matrix", { height: 180 });

  const colours = ["red", "amber", "green", "blue"] as const;
  const posts = colours.flatMap((colour, i) =>
    [-1, 1].map((x) => block(colour, vec(x, FLOOR, -3.1 - 1.5 * i), 0.9, [0.16, 0.16])),
  );
  const track = [
    ...[-1, 1].map((x) => [vec(x, FLOOR, -1), vec(x, FLOOR, -10)]),
    ...steps(-1.6, -9.1, 10).map((z) => [vec(-1, FLOOR, z), vec(1, FLOOR, z)]),
  ];

  figure.onDraw(() => {
    const right = math.perspective(fov.value, ASPECT, near.value, far.value);
    const matrix = answer("perspective", right, fov.value, ASPECT, near.value, far.value);

    // Any multiple of a matrix gives the same points after the divide. This one has w = 1 in the
    // middle, as the identity has, so that a blend of the two moves at an even pace.
    const onShow = product(
      math.translate(CUBE_CENTRE),
      math.scale(times(CUBE_SIZE, vec(1, 1, -1))),
    );
    const morphed = (projection: Mat) => {
      const blended = mix(IDENTITY, times(1 / 5, product(onShow, projection)), morph.value);
      return (points: Vec[]) => points.map((point) => math.to_ndc(math.to_clip(blended, point)));
    };
    const frustum = (projection: Mat, pen: Pen) => {
      const [front, back] = [near, far].map(({ value }) =>
        morphed(projection)(crossSection(right, value)),
      );
      space.shape(back, pen);
      for (const [i, corner] of front.entries()) space.line([corner, back[i]], { ...pen, fill: 0 });
      return [front, back];
    };

    const fading = {
      colour: "faint",
      width: 1,
      opacity: Math.max(1 - 3 * morph.value, 0),
    } as const;
    for (const corner of crossSection(right, near.value)) space.line([ORIGIN, corner], fading);
    space.dot(ORIGIN, { ...fading, colour: "ink", width: 0 });
    if (fading.opacity > 0.5) space.text(ORIGIN, "eye", { colour: "ink", shift: [-6, 16] });
    for (const { corners } of posts.flatMap(({ faces }) => faces)) {
      space.shape(morphed(matrix)(corners), fading);
    }
    if (differs(matrix, right)) space.shape(frustum(right, GHOST)[0], GHOST);
    const glass = { colour: "blue", fill: 0.07 } as const;
    const [front, back] = frustum(matrix, glass);
    const show = morphed(matrix);
    for (const line of track)
      space.line(show(clipped(matrix, line)), { colour: "faint", width: 1 });
    drawSolids(
      space,
      posts.map((post) => mapSolid(post, (face) => show(clipped(matrix, face)))),
    );
    space.shape(front, glass);
    const isCube = morph.value > 0.9;
    space.text(front[3], isCube ? "z = −1" : "near", { colour: "blue", shift: [-6, -12] });
    space.text(back[3], isCube ? "z = 1" : "far", { colour: "blue", shift: [0, -12] });

    const ghost = differs(matrix, right) ? right : undefined;
    picture(shot, { box: [26, 10, 288, 180], toClip: matrix, solids: posts, lines: track, ghost });
    sheet.title(`the projection matrix, for an aspect of ${ASPECT}`);
    showMatrix(sheet, matrix, { top: 34, right });
  });
}
