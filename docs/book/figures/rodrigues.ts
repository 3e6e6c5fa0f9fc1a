// A turn about any axis is the sum of three arrows.

import * as math from "#wasm";

import type { Figure } from "../page/figure.ts";
import { Controls, differs } from "./kit/controls.ts";
import { handle } from "./kit/handle.ts";
import { degrees, showMatrix, showRows } from "./kit/numbers.ts";
import { GHOST } from "./kit/plane.ts";
import { Sheet } from "./kit/sheet.ts";
import { ORIGIN, type Vec, add, mix, polar, steps, sub, times, vec } from "./kit/vectors.ts";
import { View } from "./kit/view.ts";

export default function (figure: Figure): void {
  const space = new View(figure, "A point that goes round an axis", {
    centre: vec(0, 1.3),
    span: [4.6, 3.5],
    from: [12, 24],
    wide: true,
    height: 340,
  });
  const controls = new Controls(figure);
  const angle = controls.slider({
    label: "θ",
    min: -180,
    max: 180,
    step: 1,
    value: 50,
    format: degrees,
  });
  const transposed = controls.toggle("Transpose");
  const answer = controls.answers();
  const sums = new Sheet(figure, "The three terms", { height: 124 });
  const sheet = new Sheet(figure, "The matrix", { height: 124 });

  let [u, p] = [math.unit(vec(0.15, 1, 0)), vec(-1.1, 1.9, 1.1)];
  const shortened = (to: Vec) => times(Math.min(1, 2.6 / math.length(to)), to);
  handle(space, {
    label: "axis u",
    colour: "ink",
    at: () => times(2.8, u),
    move: (to) => (u = math.unit(to)),
  });
  handle(space, {
    label: "point p",
    colour: "ink",
    at: () => p,
    move: (to) => (p = shortened(to)),
  });

  figure.onDraw(() => {
    const build = transposed.value ? math.rotate : math.rodrigues;
    const right = build(angle.value, u);
    const matrix = answer(transposed.value ? "rotate" : "rodrigues", right, angle.value, u);
    const round = (to: number) =>
      steps(0, to, 64).map((each) => math.transform_point(build(each, u), p));

    const centre = times(math.dot(u, p), u);
    const [radius, ahead] = [sub(p, centre), math.cross(u, p)];
    const [cos, sin] = polar(transposed.value ? -angle.value : angle.value);
    const elbow = add(centre, times(cos, radius));
    const sum = add(elbow, times(sin, ahead));

    space.dot(ORIGIN, { colour: "soft" }, 3);
    space.text(ORIGIN, "origin", { shift: [30, 4] });
    space.arrow(times(-0.4, u), times(2.8, u), { colour: "soft", width: 1.25 }, "u");
    space.shape(round(360), { colour: "faint", fill: 0.07, width: 1 });
    space.shape([centre, ...round(angle.value)], { colour: "ink", fill: 0.06, width: 0 });
    space.line(round(angle.value), { width: 1.75 });
    space.line([ORIGIN, p], { colour: "faint", width: 1 });
    space.line([ORIGIN, sum], { colour: "faint", width: 1 });
    space.arrow(centre, p, { colour: "violet", width: 1, dashed: true });
    space.text(mix(centre, p, 0.8), "r", { colour: "violet", symbol: true, shift: [-6, -12] });
    space.arrow(centre, add(centre, ahead), { colour: "teal", width: 1, dashed: true });
    space.text(add(centre, times(1.2, ahead)), "u × p", { colour: "teal", symbol: true });
    space.arrow(ORIGIN, centre, { colour: "amber", width: 3 });
    space.arrow(centre, elbow, { colour: "violet", width: 3 });
    space.arrow(elbow, sum, { colour: "teal", width: 3 });

    const turned = math.transform_point(matrix, p);
    if (differs(matrix, right)) space.dot(sum, { ...GHOST, fill: 0 }, 9);
    space.dot(p);
    space.text(p, "p", { colour: "ink", symbol: true, shift: [-22, 0] });
    space.dot(turned, {}, 5);
    space.text(turned, "p′", { colour: "ink", symbol: true, shift: [-12, 16] });

    showRows(
      sums,
      [140, 22],
      [
        ["(u · p) u", "amber", centre],
        ["+ cos θ r", "violet", times(cos, radius)],
        [`${transposed.value ? "−" : "+"} sin θ (u × p)`, "teal", sub(sum, elbow)],
        ["= p′", "ink", sum],
      ],
    );
    sums.line([vec(156, 87), vec(310, 87)], { colour: "faint", width: 1 });
    showMatrix(sheet, matrix, { top: 14, keep: [0, 1, 2], right });
    sheet.text(vec(46, 62), transposed.value ? "Rᵀ =" : "R =", { colour: "ink", size: 15 });
  });
}
