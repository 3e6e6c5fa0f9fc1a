// A triangle's UVs give its tangent frame, in which its normal map is read.

import * as math from "#wasm";

import type { Figure } from "../page/figure.ts";
import { Controls } from "./kit/controls.ts";
import { handle } from "./kit/handle.ts";
import { showRows } from "./kit/numbers.ts";
import { Sheet } from "./kit/sheet.ts";
import {
  type Vec,
  Z,
  add,
  blend,
  clamp,
  mean,
  mix,
  onBall,
  times,
  vec,
  weightsOf,
} from "./kit/vectors.ts";
import { View } from "./kit/view.ts";

const CORNERS = [vec(-1.25, -0.85), vec(1.25, -0.85), vec(-0.2, 1.15)];
const CLAY = vec(232, 214, 190);
/** Where the picture lies on its sheet. */
const [LEFT, TOP, SIDE] = [60, 42, 220];
const DOMES = 5;

/** A green-down normal map of domes: y grows with v, down the picture. */
function domeNormal([u, v]: Vec): Vec {
  const [x, y] = [u, v].map((each) => 2 * ((DOMES * each) % 1) - 1);
  return (Math.hypot(x, y) < 0.72 && onBall(x, y)) || Z;
}

export default function (figure: Figure): void {
  const picture = new Sheet(figure, "The triangle's UVs in the normal map");
  const surface = new View(figure, "The triangle, lit from above, with its frame", {
    centre: vec(0, 0.15),
    span: [2.9, 2.6],
    from: [24, 12],
  });
  const sheet = new Sheet(figure, "The frame's axes", { height: 80 });
  const controls = new Controls(figure);
  const mirrored = controls.toggle("Mirror the UVs");
  const flipped = controls.toggle("Flip green");

  const laid = [vec(0.08, 0.86), vec(0.92, 0.86), vec(0.43, 0.18)];
  const mirror = ([u, v]: Vec) => vec(mirrored.value ? 1 - u : u, v);
  const inPicture = ([u, v]: Vec) => vec(LEFT + SIDE * u, TOP + SIDE * v);
  const uvAt = (x: number, y: number) => vec((x - LEFT) / SIDE, (y - TOP) / SIDE);
  for (const i of laid.keys()) {
    const move = ([x, y]: Vec) => (laid[i] = mirror(uvAt(x, y).map((each) => clamp(each, 0, 1))));
    handle(picture, {
      label: `UV of corner ${i}`,
      colour: "ink",
      at: () => inPicture(mirror(laid[i])),
      move,
    });
  }
  let place = [0.36, 0.28, 0.36];
  const pixels = () => CORNERS.map((corner) => surface.place(corner));
  function movePoint(to: Vec): void {
    const [x, y] = surface.place(to);
    const weights = weightsOf(x, y, pixels()).map((weight) => clamp(weight || 0, 0.001, 1));
    place = weights.map((weight) => weight / (weights[0] + weights[1] + weights[2]));
  }
  handle(surface, {
    label: "point",
    colour: "ink",
    at: () => blend(CORNERS, place),
    move: movePoint,
  });

  figure.onDraw(() => {
    const uvs = laid.map(mirror);
    const along = ([a, b, c]: Vec[]) =>
      math.uv_tangent(CORNERS[0], CORNERS[1], CORNERS[2], a, b, c);
    const tangent = along(uvs);
    const vGrows = along(uvs.map(([u, v]) => vec(v, u)));
    const handedness = math.dot(math.cross(tangent, Z), vGrows) < 0 ? -1 : 1;
    const bitangent = times(handedness, math.cross(tangent, Z));

    picture.raster([LEFT, TOP, SIDE, SIDE], [], (x, y) =>
      domeNormal(uvAt(x, y)).map((each) => 127.5 * (each + 1)),
    );
    picture.shape(uvs.map(inPicture), { colour: "paper", fill: 0.25, width: 2 });
    picture.arrow(inPicture(vec(0, -0.05)), inPicture(vec(0.4, -0.05)), { colour: "red" }, "u");
    picture.arrow(inPicture(vec(-0.05, 0)), inPicture(vec(-0.05, 0.4)), { colour: "green" }, "v");
    picture.dot(inPicture(blend(uvs, place)));

    const toLight = math.unit(vec(0, 1, 0.75));
    const [t, b, n] = [tangent, bitangent, Z].map((axis) => math.dot(axis, toLight));
    const lightInFrame = vec(t, flipped.value ? -b : b, n);
    const corners = pixels();
    surface.raster([0, 0, surface.width, surface.height], [uvs, corners, flipped.value], (x, y) => {
      const weights = weightsOf(x, y, corners);
      if (!weights.every((weight) => weight >= 0)) return undefined;
      const normal = domeNormal(blend(uvs, weights));
      return times(
        0.5 + 0.65 * Math.max(normal === Z ? n : math.dot(normal, lightInFrame), -0.2),
        CLAY,
      );
    });
    surface.shape(CORNERS, { colour: "soft", width: 1.75 });
    for (const i of CORNERS.keys()) {
      surface.text(times(1.11, CORNERS[i]), String(i));
      picture.text(inPicture(mix(uvs[i], mean(uvs), 0.24)), String(i), { colour: "ink", size: 14 });
    }
    const point = blend(CORNERS, place);
    const frame = [
      ["T", "red", tangent],
      ["B", "green", bitangent],
      ["N", "blue", Z],
    ] as const;
    for (const [name, colour, axis] of frame) {
      surface.arrow(point, add(point, times(0.75, axis)), { colour: "paper", width: 4.5 });
      surface.arrow(point, add(point, times(0.72, axis)), { colour, width: 2.5 }, name);
    }
    showRows(
      sheet,
      [110, 14],
      [
        ["T", "red", tangent],
        [handedness > 0 ? "B = T × N" : "B = −T × N", "green", bitangent],
        ["N", "blue", Z],
      ],
    );
  });
}
