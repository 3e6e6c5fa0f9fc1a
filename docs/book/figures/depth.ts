// Depth is spent close to the eye, so a small near lets distant surfaces fight.

import * as math from "#wasm";

import type { Figure } from "../page/figure.ts";
import { Controls } from "./kit/controls.ts";
import { format, graph } from "./kit/numbers.ts";
import { Sheet } from "./kit/sheet.ts";
import { steps, vec } from "./kit/vectors.ts";

const FAR = 50;
const DEPTHS = 2 ** 16;
const GAP = 0.1;
const [WALL, POSTER] = [vec(150, 158, 172), vec(236, 170, 60)];

export default function (figure: Figure): void {
  const curve = new Sheet(figure, "Window depth against distance", { height: 250 });
  const wall = new Sheet(figure, "A poster on a wall", { height: 250 });
  // The slider holds the logarithm of near.
  const power = new Controls(figure).slider({
    label: "near",
    min: -2,
    max: 1,
    step: 0.02,
    value: -1,
    format: (value) => format(10 ** value),
  });

  figure.onDraw(() => {
    const near = 10 ** power.value;
    const projection = math.perspective(40, 1, near, FAR);
    const depthAt = (distance: number) =>
      math.to_window(math.to_clip(projection, vec(0, 0, -distance)), 1, 1)[2];

    const across = { name: "distance from the eye", marks: steps(0, FAR, 5) };
    const at = graph(curve, across, { name: "window depth", marks: [0, 0.5, 1] });
    const distances = steps(0, 1, 120).map((share) => near * (FAR / near) ** share);
    curve.line(
      distances.map((each) => at(each, depthAt(each))),
      { colour: "blue", width: 2.25 },
    );
    const halfway = projection[11] / projection[10];
    curve.dot(at(halfway, 0.5), { colour: "blue" });
    curve.text(at(halfway, 0.5), `half is spent by ${format(halfway)}`, {
      colour: "blue",
      anchor: "start",
      shift: [10, 12],
      name: "halfway",
    });
    curve.dot(at(40, depthAt(40)), { colour: "amber" });
    curve.text(at(40, depthAt(40)), "the poster", { colour: "amber", shift: [0, 16] });

    // The wall is seen at a slant. It is drawn first, so the poster shows only where it is nearer.
    const stored = (distance: number) => Math.round(DEPTHS * depthAt(distance));
    const wins = steps(38, 42, 400).map((distance) => stored(distance - GAP) < stored(distance));
    wall.raster([30, 34, 280, 168], [near], (x, y) => {
      const isPoster = Math.abs(x - 170) < 105 && Math.abs(y - 118) < 58;
      return isPoster && wins[Math.floor(x + y / 3)] ? POSTER : WALL;
    });
    wall.box([65, 60, 210, 116], { colour: "paper", dashed: true, width: 1 });
    wall.title("the poster, about 40 away");
    const step = 1 / DEPTHS / ((depthAt(45) - depthAt(35)) / 10);
    wall.text(vec(170, 236), `one step of depth there is about ${format(step)} long`, {
      name: "step",
    });
  });
}
