// Under an uneven scale, only the inverse transpose keeps a normal perpendicular.

import * as math from "#wasm";

import type { Figure } from "../page/figure.ts";
import { Controls, differs } from "./kit/controls.ts";
import { handle } from "./kit/handle.ts";
import { degrees } from "./kit/numbers.ts";
import { GHOST } from "./kit/plane.ts";
import { type Colour } from "./kit/sheet.ts";
import {
  type Mat,
  ORIGIN,
  type Vec,
  X,
  add,
  angleBetween,
  angleOf,
  moved,
  onBall,
  polar,
  steps,
  sub,
  times,
  vec,
} from "./kit/vectors.ts";
import { View } from "./kit/view.ts";

const CLAY = vec(196, 205, 222);

export default function (figure: Figure): void {
  const framing = { span: [5.4, 3.6] as [number, number], centre: vec(0, 0.1), height: 250 };
  const wrong = new View(figure, "Normals by the model matrix", framing);
  const fixed = new View(figure, "Normals by the inverse transpose", framing);
  const controls = new Controls(figure);
  const width = controls.slider({ label: "scale x", min: 0.4, max: 2, value: 1.9 });
  const answer = controls.answers();
  const modelMatrix = () => math.scale(vec(width.value, 1, 1));

  let angle = 55;
  for (const view of [wrong, fixed]) {
    handle(view, {
      label: "point of the outline",
      colour: "ink",
      at: () => math.transform_point(modelMatrix(), polar(angle)),
      move: ([x, y]) => (angle = angleOf(vec(x / width.value, y))),
    });
  }

  function draw(view: View, forNormals: Mat, colour: Colour, name: string): void {
    const model = modelMatrix();
    const normalAt = (point: Vec) => math.unit(math.transform_direction(forNormals, point));
    const toLight = math.unit(vec(0.5, 0.75, 0.45));
    const [[x0, y0], [x1]] = [view.place(ORIGIN), view.place(X)];
    view.raster([42, 66, 256, 130], [forNormals, model], (x, y) => {
      const point = onBall((x - x0) / (x1 - x0) / width.value, (y0 - y) / (x1 - x0));
      return point && times(0.5 + 0.68 * Math.max(math.dot(normalAt(point), toLight), 0), CLAY);
    });
    view.shape(
      moved(
        model,
        steps(0, 360, 96).map((each) => polar(each)),
      ),
      { colour: "soft", width: 2 },
    );
    for (const each of steps(15, 360, 23)) {
      const foot = math.transform_point(model, polar(each));
      view.line([foot, add(foot, times(0.28, normalAt(polar(each))))], { colour, opacity: 0.7 });
    }

    const point = math.transform_point(model, polar(angle));
    const tangent = math.unit(math.transform_direction(model, polar(angle + 90)));
    const normal = normalAt(polar(angle));
    view.line([sub(point, tangent), add(point, tangent)], { width: 1.5 });
    const [along, out] = [times(0.26, tangent), times(0.26, normal)];
    view.line(
      [along, add(along, out), out].map((each) => add(point, each)),
      { colour },
    );
    view.arrow(point, add(point, times(0.72, normal)), { colour, width: 2.75 });
    view.text(vec(0, -1.62), `${degrees(angleBetween(normal, tangent))} to the tangent`, {
      colour,
      size: 14,
      name,
    });
  }

  figure.onDraw(() => {
    const model = modelMatrix();
    const right = math.normal_matrix(model);
    const matrix = answer("normal-matrix", right, model);
    draw(wrong, model, "red", "model");
    wrong.title("by the model matrix");
    draw(fixed, matrix, "blue", "normal matrix");
    fixed.title("by its inverse transpose");
    if (differs(matrix, right)) {
      const point = math.transform_point(model, polar(angle));
      const normal = math.unit(math.transform_direction(right, polar(angle)));
      fixed.arrow(point, add(point, times(0.72, normal)), GHOST);
    }
  });
}
