// Snell's law, the critical angle, and the ray's place on Fresnel's curve.

import * as math from "#wasm";

import type { Figure } from "../page/figure.ts";
import { Controls } from "./kit/controls.ts";
import { handle } from "./kit/handle.ts";
import { degrees, format, graph } from "./kit/numbers.ts";
import { Sheet } from "./kit/sheet.ts";
import { ORIGIN, type Vec, Y, angleOf, clamp, polar, steps, times, vec } from "./kit/vectors.ts";
import { View } from "./kit/view.ts";

export default function (figure: Figure): void {
  const plane = new View(figure, "A ray at a surface", { span: [2.6, 2.6] });
  const curve = new Sheet(figure, "The reflected share against the angle");
  const eta = new Controls(figure).slider({ label: "η", min: 0.4, max: 1.8, value: 0.67 });
  let angle = 50;
  const move = ([x, y]: Vec) => (angle = clamp(Math.round(angleOf(vec(y, -x))), 0, 89));
  handle(plane, { label: "incident ray", colour: "amber", at: () => polar(90 + angle), move });

  figure.onDraw(() => {
    const start = polar(90 + angle);
    const incident = times(-1, start);
    const refracted = math.refract(incident, Y, eta.value);
    const shareAt = (each: number) => math.fresnel(polar(each)[0], eta.value);
    const share = shareAt(angle);
    const critical = eta.value > 1 ? (Math.asin(1 / eta.value) * 180) / Math.PI : undefined;

    // The slower material is the tinted one.
    const side = eta.value > 1 ? 1.25 : -1.25;
    const fill = 0.18 * Math.min(Math.abs(Math.log(eta.value)) * 2, 1);
    plane.shape([vec(-1.45, 0), vec(1.45, 0), vec(1.45, side), vec(-1.45, side)], {
      colour: "blue",
      fill,
      width: 0,
    });
    plane.line([vec(-1.45, 0), vec(1.45, 0)], { colour: "soft" });
    plane.arc(ORIGIN, 1, 0, 360, { colour: "faint", width: 1, opacity: 0.6 });
    plane.line([ORIGIN, vec(0, -1.1)], { colour: "faint", width: 1 });
    plane.arrow(ORIGIN, Y, { colour: "blue", width: 1.5 }, "N");
    if (critical !== undefined)
      plane.line([ORIGIN, polar(90 + critical, 1.2)], { colour: "red", dashed: true });

    plane.line([start, vec(0, start[1])], { colour: "amber", width: 4, opacity: 0.45 });
    plane.text(vec(start[0] / 2, start[1]), format(-start[0]), {
      colour: "amber",
      shift: [4, -11],
      name: "sin i",
    });
    plane.arrow(start, ORIGIN, { colour: "amber" });
    plane.text(times(1.2, start), "I", { colour: "amber", symbol: true });
    plane.arrow(
      ORIGIN,
      math.reflect(incident, Y),
      { colour: "violet", width: 0.75 + 1.75 * share },
      "R",
    );
    if (refracted === undefined) {
      plane.text(vec(0, -0.55), "total internal reflection", { colour: "red", name: "no ray" });
    } else {
      plane.line([refracted, vec(0, refracted[1])], { colour: "teal", width: 4, opacity: 0.45 });
      plane.text(vec(refracted[0] / 2, refracted[1]), format(refracted[0]), {
        colour: "teal",
        shift: [-2, -11],
        name: "sin t",
      });
      plane.arrow(ORIGIN, refracted, { colour: "teal", width: 2.5 - 1.75 * share }, "T");
    }

    const across = { name: "angle of incidence, in degrees", marks: [0, 30, 60, 90] };
    const at = graph(curve, across, { name: "the share that is reflected", marks: [0, 0.5, 1] });
    if (critical !== undefined) {
      curve.line([at(critical, 0), at(critical, 1)], { colour: "red", dashed: true });
      const words = `critical: ${format(critical, 1)}°`;
      curve.text(at(critical, 0.7), words, {
        colour: "red",
        anchor: "end",
        shift: [-8, 0],
        name: "critical",
      });
    }
    curve.line(
      steps(0, 89.9, 360).map((each) => at(each, shareAt(each))),
      { colour: "violet", width: 2.25 },
    );
    const toTheRight = angle < (refracted === undefined ? 64 : 30);
    curve.dot(at(angle, share), { colour: "violet" }, 5);
    curve.text(at(angle, share), `${format(share, 3)} at ${degrees(angle)}`, {
      colour: "violet",
      anchor: toTheRight ? "start" : "end",
      shift: [toTheRight ? 4 : -8, share > 0.9 ? 14 : -15],
      name: "share",
    });
  });
}
