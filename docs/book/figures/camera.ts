// A camera from outside, the picture that it takes, and its view matrix.

import * as math from "#wasm";

import type { Figure } from "../page/figure.ts";
import { Controls, differs } from "./kit/controls.ts";
import { handle } from "./kit/handle.ts";
import { showMatrix } from "./kit/numbers.ts";
import { type Colour, Sheet } from "./kit/sheet.ts";
import { block, crossSection, drawSolids, floor, picture } from "./kit/solids.ts";
import { Y, add, column, moved, product, sub, times, vec } from "./kit/vectors.ts";
import { View } from "./kit/view.ts";

const CAMERA_AXES: [string, Colour][] = [
  ["right", "red"],
  ["up", "green"],
  ["back", "blue"],
];

export default function (figure: Figure): void {
  const world = new View(figure, "A camera and a house", {
    centre: vec(1.4, 1, 0.3),
    span: [9.8, 5.4],
    from: [-8, 22],
    wide: true,
    height: 340,
  });
  const shot = new Sheet(figure, "The camera's picture", { height: 200 });
  const sheet = new Sheet(figure, "The view matrix", { height: 180 });
  const answer = new Controls(figure).answers();

  const solids = [
    block("amber", vec(-0.6, 0, -0.6), 1, [0.8, 0.6]),
    block("red", vec(-0.6, 1, -0.6), 0.65, [0.8, 0.6], [0.8, 0]),
    block("green", vec(0.8, 0, -2.2), 1.9, [0.45, 0.45], [0, 0]),
    block("blue", vec(-1.5, 0, 1.5), 0.5, [0.25, 0.25]),
  ];
  let [eye, target, hint] = [vec(3.5, 2, 2.8), vec(0, 0.6, 0), Y];
  const hintTip = () => add(eye, times(1.6, hint));
  handle(world, { label: "eye", colour: "ink", at: () => eye, move: (to) => (eye = to) });
  handle(world, { label: "target", colour: "ink", at: () => target, move: (to) => (target = to) });
  handle(world, {
    label: "hint of up",
    colour: "violet",
    at: hintTip,
    move: (to) => (hint = math.unit(sub(to, eye))),
  });

  figure.onDraw(() => {
    const right = math.look_at(eye, target, hint);
    const view = answer("look-at", right, eye, target, hint);
    const projection = math.perspective(40, 1.6, 0.3, 30);
    const camera = math.rigid_inverse(right);

    for (const line of floor(3)) world.line(line, { colour: "line", width: 1 });
    drawSolids(world, solids);
    for (const point of [eye, target]) {
      const foot = vec(point[0], 0, point[2]);
      world.line([point, foot], { colour: "faint", width: 1 });
      world.dot(foot, { colour: "faint" }, 2);
      world.dot(point);
    }
    world.line([eye, target], { colour: "soft", dashed: true });
    const screen = moved(camera, crossSection(projection, 1.2));
    for (const corner of screen) world.line([eye, corner], { colour: "soft", width: 1 });
    world.shape(screen, { colour: "soft", fill: 0.15 });
    world.arrow(eye, hintTip(), { colour: "violet", width: 1.25, dashed: true });
    world.text(hintTip(), "hint", { colour: "violet", shift: [30, 0] });
    for (const [j, [name, colour]] of CAMERA_AXES.entries()) {
      world.arrow(eye, add(eye, column(camera, j)), { colour });
      world.text(add(eye, times(1.15, column(camera, j))), name, {
        colour,
        shift: [j === 1 ? -12 : 16, 0],
      });
    }
    world.text(eye, "eye", { colour: "ink", shift: [16, 20] });
    world.text(target, "target", { colour: "ink", shift: [32, 16] });

    picture(shot, {
      box: [26, 10, 288, 180],
      toClip: product(projection, view),
      solids,
      lines: floor(3),
      ghost: differs(view, right) ? product(projection, right) : undefined,
    });
    sheet.title("the view matrix");
    showMatrix(sheet, view, { top: 34, rows: CAMERA_AXES, right });
  });
}
