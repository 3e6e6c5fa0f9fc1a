// One vertex in each space, from the model to its pixel. The scene is the lesson's.

import * as math from "#wasm";

import type { Figure } from "../page/figure.ts";
import { handle } from "./kit/handle.ts";
import { showRows } from "./kit/numbers.ts";
import { Sheet } from "./kit/sheet.ts";
import { crossSection } from "./kit/solids.ts";
import {
  ORIGIN,
  type Vec,
  X,
  Y,
  Z,
  add,
  clamp,
  mix,
  moved,
  product,
  snap,
  times,
  vec,
} from "./kit/vectors.ts";
import { View } from "./kit/view.ts";

const [WIDTH, HEIGHT] = [800, 600];
const EYE = vec(0, 0, 6);
const SQUARE = [vec(-1.3, -1.3), vec(1.3, -1.3), vec(1.3, 1.3), vec(-1.3, 1.3)];

export default function (figure: Figure): void {
  const modelSpace = new View(figure, "The square in model space", {
    span: [4, 4],
    centre: vec(0, 0.15),
    height: 220,
  });
  const world = new View(figure, "The square and the camera in the world", {
    centre: vec(0, 0, 2.4),
    span: [8.4, 5.4],
    from: [-62, 20],
    height: 220,
  });
  const window = new Sheet(figure, "The square in the window", { height: 225 });
  const sheet = new Sheet(figure, "The vertex in each space", { height: 180 });

  let vertex = SQUARE[2];
  const move = (to: Vec) => (vertex = snap(to).map((each) => clamp(each, -1.3, 1.3)));
  handle(modelSpace, { label: "vertex", colour: "violet", at: () => vertex, move });

  /** The square with its letter, axes and vertex, wherever `to` takes them. */
  function drawModel(on: Sheet, to: (point: Vec) => Vec): void {
    on.shape(SQUARE.map(to), { colour: "soft", fill: 0.12 });
    on.arrow(to(ORIGIN), to(X), { colour: "red", width: 1.5 });
    on.arrow(to(ORIGIN), to(Y), { colour: "green", width: 1.5 });
    on.dot(to(vertex), { colour: "violet" }, 4.5);
  }

  figure.onDraw(() => {
    const model = product(math.translate(vec(0.5, -0.5, 0.35)), math.rodrigues(-30, Y));
    const view = math.look_at(EYE, ORIGIN, Y);
    const projection = math.perspective(40, WIDTH / HEIGHT, 1, 50);
    const inWorld = math.transform_point(model, vertex);
    const inEye = math.transform_point(view, inWorld);
    const clip = math.to_clip(projection, inEye);
    const pixel = math.to_window(clip, WIDTH, HEIGHT);

    drawModel(modelSpace, (point) => point);
    modelSpace.title("model space");

    for (const axis of [X, Y, Z]) world.line([times(-2, axis), times(2, axis)], { colour: "line" });
    world.line([ORIGIN, EYE], { colour: "line" });
    drawModel(world, (point) => math.transform_point(model, point));
    const camera = math.rigid_inverse(view);
    const screen = moved(camera, crossSection(projection, 2));
    for (const corner of screen) world.line([EYE, corner], { colour: "blue", width: 1 });
    world.shape(screen, { colour: "blue", fill: 0.1 });
    world.line([EYE, inWorld], { colour: "violet", dashed: true });
    world.dot(mix(EYE, inWorld, 2 / clip[3]), { colour: "violet" }, 2.5);
    world.dot(EYE);
    world.text(EYE, "eye", { colour: "ink", shift: [0, 16] });
    world.title("world space");

    const mvp = product(projection, view, model);
    window.box([42, 26, 256, 192], { colour: "blue", fill: 0.05 });
    drawModel(window, (point) =>
      add(vec(42, 26), math.to_window(math.to_clip(mvp, point), 256, 192)),
    );
    window.title(`the window, ${WIDTH} by ${HEIGHT}`);

    showRows(
      sheet,
      [76, 16],
      [
        ["model", "ink", [...vertex, 1], 3],
        ["world", "ink", [...inWorld, 1], 3],
        ["eye", "ink", [...inEye, 1], 3],
        ["clip", "ink", clip, 3],
        ["NDC", "ink", math.to_ndc(clip), 3],
        ["pixel", "violet", pixel.slice(0, 2), 1],
        ["depth", "violet", pixel.slice(2), 3],
      ],
      61,
    );
  });
}
