// The reflected ray, built from its parts, and the texel that it hits.

import * as math from "#wasm";

import type { Figure } from "../page/figure.ts";
import { handle } from "./kit/handle.ts";
import { showRows } from "./kit/numbers.ts";
import { Sheet } from "./kit/sheet.ts";
import { FACES } from "./kit/sky.ts";
import {
  ORIGIN,
  type Vec,
  add,
  angleOf,
  clamp,
  mix,
  polar,
  sub,
  times,
  vec,
} from "./kit/vectors.ts";
import { View } from "./kit/view.ts";

/** Half the side of the cube map, and its texels to a side. */
const [REACH, TEXELS] = [2, 12];

export default function (figure: Figure): void {
  const plane = new View(figure, "A ray and a mirror inside a cube map", {
    span: [4.8, 4.8],
    height: 330,
  });
  const sheet = new Sheet(figure, "The vectors and the texel", { height: 170 });
  let [eye, tilt] = [vec(-1.2, 0.8), 90];
  const moveEye = (to: Vec) => (eye = polar(angleOf(to), clamp(math.length(to), 0.6, 1.6)));
  handle(plane, { label: "eye", colour: "amber", at: () => eye, move: moveEye });
  handle(plane, {
    label: "normal",
    colour: "blue",
    at: () => polar(tilt),
    move: (to) => (tilt = angleOf(to)),
  });

  figure.onDraw(() => {
    const [incident, normal] = [sub(ORIGIN, eye), polar(tilt)];
    const reflected = math.reflect(incident, normal);
    const [face, s, t] = math.cube_place(reflected);
    const texelOf = (along: number) => Math.min(Math.floor(along * TEXELS), TEXELS - 1);

    // The xy plane cuts the X faces along t, and the Y faces along s.
    for (const [each, { name, colour }] of FACES.slice(0, 4).entries()) {
      const at = (along: number, out: number) =>
        times(
          REACH + out,
          each < 2 ? math.cube_point(each, 0.5, along) : math.cube_point(each, along, 0.5),
        );
      for (let i = 0; i < TEXELS; i++) {
        const [from, to] = [i / TEXELS, (i + 1) / TEXELS];
        const isHit = each === face && i === texelOf(each < 2 ? t : s);
        const fill = isHit ? 1 : 0.18 + 0.14 * (i % 2);
        plane.shape([at(from, 0), at(to, 0), at(to, 0.14), at(from, 0.14)], {
          colour,
          fill,
          width: 0,
        });
      }
      plane.text(at(0.5, 0.3), name, { colour, size: 12 });
    }

    const along = polar(tilt - 90, 1.6);
    const [end, other, back] = [along, times(-1, along), times(-0.12, normal)];
    plane.shape([end, other, add(other, back), add(end, back)], {
      colour: "soft",
      fill: 0.18,
      width: 0,
    });
    plane.line([end, other], { colour: "soft", width: 1.5 });

    const sliding = mix(incident, reflected, 0.5);
    plane.arrow(ORIGIN, incident, { colour: "amber", width: 1.25, dashed: true });
    plane.arrow(incident, sliding, { colour: "blue", width: 1.25 });
    plane.arrow(sliding, reflected, { colour: "blue", width: 1.25 });
    plane.text(incident, "−(N·I) N, twice", {
      colour: "blue",
      size: 12,
      shift: [0, incident[1] < 0 ? 14 : -14],
    });
    plane.line([reflected, times(REACH, math.cube_point(face, s, t))], {
      colour: "violet",
      dashed: true,
    });
    plane.arrow(eye, ORIGIN, { colour: "amber" });
    plane.text(times(0.5, eye), "I", { colour: "amber", symbol: true, shift: [8, -13] });
    plane.text(eye, "E", { colour: "amber", symbol: true, shift: [-16, -14] });
    plane.arrow(ORIGIN, normal, { colour: "blue" }, "N");
    plane.arrow(ORIGIN, reflected, { colour: "violet" });
    plane.text(times(0.6, reflected), "R", { colour: "violet", symbol: true, shift: [-8, -13] });
    plane.text(times(-0.3, normal), "P", { colour: "ink", symbol: true });

    showRows(
      sheet,
      [110, 18],
      [
        ["I", "amber", incident],
        ["N", "blue", normal],
        ["N · I", "ink", [math.dot(normal, incident)]],
        ["R", "violet", reflected],
        ["face", FACES[face].colour, FACES[face].name],
        ["s, t", "ink", [s, t]],
      ],
    );
  });
}
