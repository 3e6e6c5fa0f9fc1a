// The numbers that each figure shows, at its start and after a control has moved. The expected ones
// are the lessons' worked answers, or come from `envbump matrix` or from trigonometry.

import assert from "node:assert/strict";
import { test } from "node:test";

import type { Locator } from "playwright-core";

import { figureNames } from "../build/bundle.ts";
import { drag, envbump, eventually, goTo, openBook, showFigure, typeInto } from "./browser.ts";

const radians = (degrees: number) => (degrees * Math.PI) / 180;
const degrees = (angle: number) => (angle * 180) / Math.PI;
const [sin, cos] = [Math.sin, Math.cos].map((of) => (angle: number) => of(radians(angle)));

/** The numbers in the texts that have this name. */
async function read(figure: Locator, name: string): Promise<number[]> {
  const texts = await figure.locator(`[data-name="${name}"]`).allTextContents();
  return [
    ...texts
      .join(" ")
      .replaceAll("−", "-")
      .matchAll(/-?\d+(\.\d+)?/g),
  ].map(([n]) => +n);
}

function assertClose(shown: number[], expected: number[], within = 0.0051): void {
  const isClose = (each: number, i: number) => Math.abs(each - expected[i]) <= within;
  assert.ok(
    shown.length === expected.length && shown.every(isClose),
    `${shown} is not ${expected}`,
  );
}

function shows(figure: Locator, name: string, expected: number[], within?: number) {
  return eventually(async () => assertClose(await read(figure, name), expected, within));
}

/** The entries of a product by the program, in the rows and columns that a figure keeps. */
function matrix(product: string, keep = [0, 1, 2, 3]): number[] {
  const rows = (JSON.parse(envbump("matrix", product, "--json")) as { matrix: number[][] }).matrix;
  return keep.flatMap((row) => keep.map((column) => rows[row][column]));
}

const knob = (figure: Locator, name: string) => figure.locator(`.handle[aria-label^="${name}:"]`);
const slide = (figure: Locator, name: string, value: number) =>
  figure.getByRole("slider", { name }).fill(String(value));

/** Drags a handle, waits for the numbers of this name to change, and gives the new ones. */
async function after(figure: Locator, handle: string, [right, down]: number[], name: string) {
  const before = await read(figure, name);
  await drag(knob(figure, handle), right, down);
  await figure.evaluate(() => new Promise(requestAnimationFrame));
  await eventually(async () => assert.notDeepEqual(await read(figure, name), before));
  return read(figure, name);
}

const CHECKS: Record<string, (figure: Locator) => Promise<void>> = {
  async axes(figure) {
    await shows(figure, "matrix", [1.4, 0.4, 0.3, 1.3]);
    // A unit is 85 pixels.
    await drag(knob(figure, "x axis"), -85, 85);
    await shows(figure, "matrix", [0.4, 0.4, -0.7, 1.3]);
  },
  async turn(figure) {
    await shows(figure, "matrix", matrix("rotate-z(30)", [0, 1]));
    const [angle] = await after(figure, "x axis", [-150, -30], "θ");
    assert.ok(angle > 90);
    await shows(figure, "matrix", [cos(angle), -sin(angle), sin(angle), cos(angle)]);
  },
  async columns(figure) {
    await shows(figure, "(1, 1, 1) goes to", [2.2, 2.4, 1]);
    const [, , x, , , y] = await after(figure, "origin", [-80, 40], "matrix");
    await shows(figure, "(1, 1, 1) goes to", [0.2 + x, 1.4 + y, 1]);
    await shows(figure, "(1, 1, 0) goes to", [0.2, 1.4, 0]);
  },
  async order(figure) {
    const [t, r, s] = ["translate(2,0,0)", "rotate-z(60)", "scale(1.5,1,1)"];
    await shows(figure, "matrix", matrix(`${t} * ${r} * ${s}`, [0, 1, 3]));
    await drag(knob(figure, "translate"), 208, 0);
    await shows(figure, "matrix", matrix(`${r} * ${s} * ${t}`, [0, 1, 3]));
    await knob(figure, "scale").press("ArrowLeft");
    await slide(figure, "steps done", 2);
    await shows(figure, "matrix", matrix(`${r} * ${t}`, [0, 1, 3]));
  },
  async rodrigues(figure) {
    await slide(figure, "θ", 120);
    for (const builder of ["rodrigues", "rotate"]) {
      await figure.getByRole("switch", { name: "Transpose" }).setChecked(builder === "rotate");
      const rows = matrix(`${builder}(120,0.15,1,0)`, [0, 1, 2]);
      await shows(figure, "matrix", rows);
      // The three arrows add up to the matrix times p.
      const turned = [0, 3, 6].map((i) => -1.1 * rows[i] + 1.9 * rows[i + 1] + 1.1 * rows[i + 2]);
      await shows(figure, "= p′", turned);
    }
  },
  async normals(figure) {
    for (const width of [1.9, 0.5]) {
      await slide(figure, "scale x", width);
      const normal = Math.atan2(sin(55), width * cos(55));
      const tangent = Math.atan2(cos(55), -width * sin(55));
      await shows(figure, "model", [degrees(tangent - normal)], 0.51);
      await shows(figure, "normal matrix", [90]);
    }
  },
  async camera(figure) {
    const start = matrix("look-at(3.5,2,2.8, 0,0.6,0)");
    await shows(figure, "matrix", start);
    // A hint can roll the camera, but cannot change where it looks.
    const rolled = await after(figure, "hint of up", [-50, 0], "matrix");
    assertClose(rolled.slice(8), start.slice(8));
  },
  async orthographic(figure) {
    await shows(figure, "matrix", matrix("orthographic(-3,2,-1,1,1,5)"));
    // A unit is 33.75 pixels.
    await drag(knob(figure, "left and near"), 67, -34);
    await shows(figure, "matrix", matrix("orthographic(-1,2,-1,1,2,5)"));
  },
  async perspective(figure) {
    await shows(figure, "matrix", matrix("perspective(30,1.6,2,8.2)"));
    await slide(figure, "fov", 55);
    await slide(figure, "near", 4);
    await slide(figure, "far", 6);
    await shows(figure, "matrix", matrix("perspective(55,1.6,4,6)"));
  },
  async depth(figure) {
    await shows(figure, "step", [(40 * 40) / 0.1 / 2 ** 16], 0.01);
    await slide(figure, "near", 0);
    await shows(figure, "halfway", [100 / 51]);
  },
  async spaces(figure) {
    await shows(figure, "clip", [3.35, 2.198, 3.163, 5], 0);
    await shows(figure, "NDC", [0.67, 0.44, 0.633], 0);
    await shows(figure, "pixel", [668, 168.1], 0);
    await shows(figure, "depth", [0.816], 0);
    const [x, y] = await after(figure, "vertex", [-100, 50], "model");
    await shows(figure, "eye", [x * cos(30) + 0.5, y - 0.5, x * sin(30) + 0.35 - 6, 1]);
  },
  async "cube-map"(figure) {
    await shows(figure, "s", [0.35]);
    await shows(figure, "t", [0.6]);
    // In the cross, +X is the next face to the right.
    await slide(figure, "unfold", 1);
    await figure.evaluate(() => new Promise(requestAnimationFrame));
    const [x, y, z] = await after(figure, "direction", [90, -20], "direction");
    assert.equal(await figure.locator('[data-name="face"]').textContent(), "+X");
    await shows(figure, "s", [(1 - z / x) / 2], 0.012);
    await shows(figure, "t", [(1 - y / x) / 2], 0.012);
  },
  async reflection(figure) {
    await shows(figure, "R", [1.2, 0.8, 0]);
    await shows(figure, "s, t", [0.5, (1 - 0.8 / 1.2) / 2]);
    const [x, y] = await after(figure, "normal", [-30, 0], "N");
    const along = 1.2 * x - 0.8 * y;
    await shows(figure, "R", [1.2 - 2 * along * x, -0.8 - 2 * along * y, 0], 0.03);
  },
  async interpolation(figure) {
    const [large] = await read(figure, "error");
    await drag(knob(figure, "corner 1").first(), 80, -50);
    await drag(knob(figure, "corner 2").first(), -90, -45);
    await drag(knob(figure, "corner 3").first(), 10, 75);
    assert.ok(large > 20);
    await shows(figure, "error", [0], 1);
  },
  async refraction(figure) {
    await shows(figure, "sin i", [sin(50)]);
    await shows(figure, "sin t", [0.67 * sin(50)]);
    // Fresnel's equations in their other form, by angles.
    const inside = degrees(Math.asin(0.67 * sin(50)));
    const [less, more] = [50 - inside, 50 + inside];
    const share = (sin(less) / sin(more)) ** 2 * (1 + (cos(more) / cos(less)) ** 2);
    await shows(figure, "share", [share / 2, 50], 0.00051);
    await slide(figure, "η", 1.5);
    await shows(figure, "critical", [41.8]);
    await shows(figure, "share", [1, 50]);
    await shows(figure, "sin t", []);
  },
  async dispersion(figure) {
    await slide(figure, "spread", 0.2);
    for (const [colour, index] of Object.entries({ red: 1.3, green: 1.5, blue: 1.7 })) {
      await shows(figure, colour, [index, degrees(Math.asin(sin(62) / index))], 0.051);
    }
  },
  async heights(figure) {
    const map = figure.locator(".sheet:last-of-type canvas:not(.coarse)").last();
    const texel = (x: number, y: number) =>
      map.evaluate(
        (canvas: HTMLCanvasElement, at) => [
          ...canvas.getContext("2d")!.getImageData(at.x, at.y, 1, 1).data,
        ],
        { x, y },
      );
    // A corner is flat. Right of the middle the hill falls away, until it is made a pit.
    assertClose(await texel(1, 1), [128, 128, 255, 255], 1);
    assert.ok((await texel(85, 75))[0] > 150);
    await drag(knob(figure, "height 1"), 0, 60);
    await eventually(async () => assert.ok((await texel(85, 75))[0] < 100));
  },
  async "tangent-space"(figure) {
    await shows(figure, "T", [1, 0, 0]);
    await shows(figure, "B = T × N", [0, -1, 0]);
    await figure.getByRole("switch", { name: "Mirror the UVs" }).check();
    await shows(figure, "T", [-1, 0, 0]);
    await shows(figure, "B = −T × N", [0, -1, 0]);
  },
  async lighting(figure) {
    await shows(figure, "diffuse", [cos(38)]);
    await shows(figure, "specular", [cos(16) ** 15]);
    await slide(figure, "shininess", 60);
    await shows(figure, "specular", [cos(16) ** 60]);
  },
  async ball(figure) {
    for (const eta of [0.67, 0.5]) {
      await slide(figure, "η", eta);
      const bend = 45 - degrees(Math.asin(eta * sin(45)));
      await shows(figure, "bend going in", [bend], 0.051);
      await shows(figure, "bend going out", [bend], 0.051);
    }
  },
};

test("each figure shows the right numbers", async (t) => {
  assert.deepEqual(Object.keys(CHECKS).sort(), figureNames());
  assert.throws(() => assertClose([0.87, 0.5], [0.87, -0.5]));
  const page = await openBook(t);
  for (const [name, check] of Object.entries(CHECKS)) {
    await t.test(name, async () => check(await showFigure(page, name)));
  }
});

test("a finger moves a handle, and does not scroll the page", async (t) => {
  const phone = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
  const page = await openBook(t, "", phone);
  const figure = await showFigure(page, "axes");
  const { x, y } = (await knob(figure, "x axis").boundingBox())!;
  const scrolled = await page.evaluate(() => scrollY);
  const touch = await page.context().newCDPSession(page);
  for (const down of [0, 30, 60, 90]) {
    const touchPoints = [{ x: x + 20, y: y + 20 + down }];
    await touch.send("Input.dispatchTouchEvent", {
      type: down ? "touchMove" : "touchStart",
      touchPoints,
    });
  }
  await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await shows(figure, "matrix", [1.4, 0.4, -0.8, 1.3], 0.11);
  assert.equal(await page.evaluate(() => scrollY), scrolled);
});

test("the reader's own function drives a figure, beside the right answer", async (t) => {
  const page = await openBook(t);
  // Each of these is wrong in a way of its own: [figure, its exercise, the body, what it shows].
  const shift = "mat4 m = mat4(1.0); m[3].x =";
  const answers: [string, string, string, number[]][] = [
    ["turn", "mat4 rotate_z(float degrees)", "return mat4(degrees);", [30, 0, 0, 30]],
    ["order", "mat4 translate(vec3 offset)", "return mat4(0.0);", Array<number>(9).fill(0)],
    [
      "rodrigues",
      "mat4 rodrigues(float degrees, vec3 axis)",
      "return mat4(degrees);",
      matrix("scale(50)", [0, 1, 2]),
    ],
    [
      "camera",
      "mat4 look_at(vec3 eye, vec3 target, vec3 up_hint)",
      `${shift} eye.x; return m;`,
      matrix("translate(3.5,0,0)"),
    ],
    [
      "orthographic",
      "mat4 orthographic(float left, float right, float bottom, float top, float near, float far)",
      `${shift} left; return m;`,
      matrix("translate(-3,0,0)"),
    ],
    [
      "perspective",
      "mat4 perspective(float fov_degrees, float aspect, float near, float far)",
      `${shift} far; return m;`,
      matrix("translate(8.2,0,0)"),
    ],
  ];
  for (const [name, signature, body, theirs] of answers) {
    await t.test(name, async () => {
      const figure = await showFigure(page, name);
      const exercise = signature.match(/\w+(?=\()/)![0].replace("_", "-");
      const editor = await goTo(page, `[data-exercise="${exercise}"]`);
      await typeInto(editor, `${signature} { ${body} }`);
      await showFigure(page, name);
      await shows(figure, "matrix", theirs);
      assert.notDeepEqual(await read(figure, "expected"), []);
      await figure.getByRole("switch", { name: "Draw with my code" }).uncheck();
      await shows(figure, "expected", []);
    });
  }
});
