// Ambient, Lambert's diffuse and Phong's specular light, at one point and on a ball.

import * as math from "#wasm";

import type { Figure } from "../page/figure.ts";
import { Controls } from "./kit/controls.ts";
import { handle } from "./kit/handle.ts";
import { type Row, showRows } from "./kit/numbers.ts";
import { type Box } from "./kit/raster.ts";
import { Sheet } from "./kit/sheet.ts";
import {
  ORIGIN,
  type Vec,
  Y,
  Z,
  add,
  angleOf,
  clamp,
  onBall,
  polar,
  steps,
  times,
  vec,
} from "./kit/vectors.ts";
import { View } from "./kit/view.ts";

const AMBIENT = 0.2;
const BRICK = vec(196, 108, 84);
/** The ball's centre and radius, in pixels. */
const [MIDDLE, RADIUS] = [vec(170, 92), 84];

export default function (figure: Figure): void {
  const plane = new View(figure, "The light that a point sends each way", {
    centre: vec(0, 1.15),
    span: [5.6, 3.2],
    height: 230,
  });
  const ball = new Sheet(figure, "A ball in the same light, and the point's terms", {
    height: 270,
  });
  const controls = new Controls(figure);
  const shininess = controls.slider({ label: "shininess", min: 1, max: 100, step: 1, value: 15 });
  const shown = controls.choice("Terms", ["all", "ambient", "diffuse", "specular"]);

  const angles = { light: 128, eye: 68 };
  for (const [name, colour] of [
    ["light", "amber"],
    ["eye", "teal"],
  ] as const) {
    const move = ([x, y]: Vec) =>
      (angles[name] = clamp(Math.round(angleOf(vec(x, Math.abs(y)))), 5, 175));
    handle(plane, { label: name, colour, at: () => polar(angles[name], 2.3), move });
  }

  function terms(normal: Vec, toLight: Vec, toEye: Vec): number[] {
    const diffuse = Math.max(math.dot(normal, toLight), 0);
    const mirrored = math.reflect(times(-1, toLight), normal);
    const highlight = Math.max(math.dot(mirrored, toEye), 0) ** shininess.value;
    // As in the tutorial, the highlight fades out where the light gets low.
    return [AMBIENT, diffuse, Math.min(4 * diffuse, 1) * highlight];
  }
  const names = ["ambient", "diffuse", "specular"];
  const chosen = (all: number[]) =>
    all.map((term, i) => (["all", names[i]].includes(shown.value) ? term : 0));

  figure.onDraw(() => {
    const [toLight, toEye] = [polar(angles.light), polar(angles.eye)];
    const brightness = (towards: Vec) => chosen(terms(Y, toLight, towards)).reduce((a, b) => a + b);
    const lobe = steps(0, 180, 240).map((angle) => polar(angle, brightness(polar(angle))));
    plane.shape([vec(-2.5, 0), vec(2.5, 0), vec(2.5, -0.2), vec(-2.5, -0.2)], {
      colour: "soft",
      fill: 0.15,
      width: 0,
    });
    plane.shape(lobe, { colour: "red", fill: 0.14, width: 1.5 });
    plane.line([vec(-2.5, 0), vec(2.5, 0)], { colour: "soft", width: 1.5 });
    plane.arrow(ORIGIN, vec(0, 1.5), { colour: "blue", width: 1.5 }, "N");
    plane.arrow(
      ORIGIN,
      times(2.3, math.reflect(times(-1, toLight), Y)),
      { colour: "violet", width: 1.25, dashed: true },
      "R",
    );
    plane.arrow(ORIGIN, times(2.3, toLight), { colour: "amber" }, "L");
    plane.arrow(ORIGIN, times(2.3, toEye), { colour: "teal" }, "V");
    plane.dot(times(brightness(toEye), toEye), { colour: "red" }, 4.5);

    // The ball is seen from the eye. The ring marks the point of it whose normal is N.
    const seen = (angle: number) =>
      math.transform_direction(math.rodrigues(angles.eye - angle, Y), Z);
    const lightSeen = seen(angles.light);
    const box: Box = [MIDDLE[0] - RADIUS, MIDDLE[1] - RADIUS, 2 * RADIUS, 2 * RADIUS];
    ball.raster(box, [lightSeen, shininess.value, shown.value], (x, y) => {
      const normal = onBall((x - MIDDLE[0]) / RADIUS, (MIDDLE[1] - y) / RADIUS);
      if (normal === undefined) return undefined;
      const [ambient, diffuse, specular] = chosen(terms(normal, lightSeen, Z));
      return BRICK.map((channel) => channel * (ambient + diffuse) + 255 * specular);
    });
    ball.arc(MIDDLE, RADIUS, 0, 360, { colour: "soft", width: 1.5 });
    ball.dot(add(MIDDLE, vec(RADIUS * seen(90)[0], 0)), { colour: "blue", fill: 0, width: 2 }, 5);
    const values = terms(Y, toLight, toEye);
    showRows(
      ball,
      [168, 202],
      names.map((name, i): Row => [name, "ink", [values[i]]]),
    );
  });
}
