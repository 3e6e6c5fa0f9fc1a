// The live demos, against the program's own pictures.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test, type TestContext } from "node:test";

import { unzipSync } from "fflate";
import type { Locator, Page } from "playwright-core";

import { readText } from "../build/paths.ts";
import {
  drag,
  drawn,
  envbump,
  eventually,
  goTo,
  newProfile,
  openBook,
  openTab,
  temporaryFolder,
  typeInto,
} from "./browser.ts";

const MIRROR = "tutorial/reflection.frag";

/** A demo on the page that has them all, with its settings unfolded. */
async function openDemo(page: Page, name: string): Promise<Locator> {
  const demo = await drawn(await goTo(page, `#demos [data-demo="${name}"]`));
  await demo.getByRole("button", { name: "More" }).click();
  await demo.locator(".picture").scrollIntoViewIfNeeded();
  return demo;
}

/** The picture, once it has caught up with the controls. */
async function pixels(demo: Locator, side = 0): Promise<string> {
  await demo.locator(".picture").scrollIntoViewIfNeeded();
  await demo.locator(".picture[aria-busy=false]").waitFor();
  assert.deepEqual(await demo.locator(":scope > .notice:visible").allTextContents(), []);
  return demo
    .locator("canvas")
    .nth(side)
    .evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
}

async function commandOf(demo: Locator): Promise<string[]> {
  return (await demo.locator(".command code").textContent())!.split(" ").slice(1);
}

/** Returns a check of whether `envbump diff` passes a canvas against the render of a command. */
function comparer(t: TestContext) {
  const folder = temporaryFolder(t);
  const [ours, theirs] = [join(folder, "book.png"), join(folder, "program.png")];
  let rendered = "";
  return async (demo: Locator, words: string[], side = 0) => {
    const png = Buffer.from((await pixels(demo, side)).split(",")[1], "base64");
    writeFileSync(ours, png);
    const render = [
      "render",
      ...words,
      "--size",
      `${png.readUInt32BE(16)}x${png.readUInt32BE(20)}`,
    ];
    if (render.join() !== rendered) envbump(...render, "-o", theirs);
    rendered = render.join();
    const verdict = JSON.parse(envbump("diff", ours, theirs, "--json"));
    assert.ok(verdict.pass, `${render.join(" ")}: ${JSON.stringify(verdict)}`);
  };
}

test("each variant of each demo passes envbump diff against its own command", async (t) => {
  const page = await openBook(t, "demos", { viewport: { width: 440, height: 900 } });
  const assertSame = comparer(t);
  const { demos } = JSON.parse(envbump("list", "--json"));
  assert.equal(demos.length, 10);
  for (const { name, variants } of demos) {
    await t.test(name, async () => {
      const demo = await openDemo(page, name);
      await drag(demo.locator(".picture"), -70, 30);
      for (const variant of variants.filter((each: string) => each !== "traced")) {
        if (variants.length > 1)
          await demo.getByRole("button", { name: variant, exact: true }).click();
        const words = await commandOf(demo);
        assert.deepEqual(words.slice(0, 3), [name, "--variant", variant]);
        await assertSame(demo, words);
      }
      if (name === "bump") await assert.rejects(assertSame(demo, [name]), /"pass":false/);
    });
  }
});

test("every demo that a lesson asks for draws", async (t) => {
  const page = await openBook(t, "", { viewport: { width: 360, height: 500 } });
  for (const demo of await page.locator("[data-demo]").all()) {
    await drawn(await goTo(page, demo));
    assert.equal(await demo.locator(":scope > .notice").textContent(), "");
    assert.equal(await demo.locator(".picture.live").count(), 1);
  }
});

test("the mouse, the keys, the sliders and the menus change the picture and its command", async (t) => {
  const demo = await openDemo(await openBook(t, "demos"), "reflection");
  const assertSame = comparer(t);
  const changes: [RegExp, () => Promise<unknown>][] = [
    [/eye-angle=/, () => drag(demo.locator(".picture"), 80, 0)],
    [/eye-height=/, () => demo.locator("canvas").first().press("ArrowUp")],
    [/reflectivity=0.5/, () => demo.locator(".more").getByLabel("reflectivity").fill("0.5")],
    [/--mesh torus/, () => demo.getByLabel("Mesh").selectOption("torus")],
    [/--env forest/, () => demo.getByLabel("Sky").selectOption("forest")],
    [/--view normals/, () => demo.getByLabel("View").selectOption("normals")],
  ];
  for (const [flag, change] of changes) {
    await change();
    const words = await commandOf(demo);
    assert.match(words.join(" "), flag);
    await assertSame(demo, words);
  }

  const still = await commandOf(demo);
  await demo.getByRole("button", { name: "Play" }).click();
  await eventually(async () => assert.notDeepEqual(await commandOf(demo), still));
  await demo.getByRole("button", { name: "Pause" }).click();
});

test("a wipe shows another variant, or the original's recorded frame in its own pose", async (t) => {
  const demo = await openDemo(await openBook(t, "demos"), "refraction");
  const assertSame = comparer(t);
  await demo.getByRole("button", { name: "nvidia" }).click();
  await demo.getByLabel("Wipe").selectOption("recorded");
  const words = await commandOf(demo);
  for (const side of [0, 1]) await assertSame(demo, words, side);
  assert.match((await demo.locator(".wipe").textContent())!, /recorded from NVIDIA's Cg/);

  await demo.getByLabel("Wipe").selectOption("corrected");
  await assertSame(demo, words.with(2, "corrected"), 1);
  await drag(demo.locator(".divider"), 100, 0);
  assert.ok(Number(await demo.locator(".wipe input").inputValue()) > 60);
});

test("an edited shader draws, an error names its line, and an endless loop ends", async (t) => {
  const page = await openBook(t, "demos", { viewport: { width: 440, height: 1800 } });
  const demo = await openDemo(page, "reflection");
  await demo.getByRole("button", { name: "tutorial", exact: true }).click();
  await demo.getByRole("button", { name: MIRROR }).click();
  const source = readText(`glsl/${MIRROR}`);
  const withLastLine = (line: string) => source.replace(/}\s*$/, `${line}\n}`);
  const lineNumber = source.trimEnd().split("\n").length;

  await typeInto(demo, withLastLine("colour = 2 * colour;"));
  await demo.locator(".errors", { hasText: `${MIRROR}, line ${lineNumber}: colour = 2` }).waitFor();
  assert.match((await demo.locator(".errors").textContent())!, /Write `2.0` for `2`/);
  assert.equal(
    await demo.locator(".cm-lintRange-error").first().textContent(),
    "colour = 2 * colour;",
  );

  const before = await pixels(demo);
  await typeInto(demo, withLastLine("while (colour.a > -1.0) colour.r = 1.0;"));
  await eventually(async () => assert.notEqual(await pixels(demo), before));

  await typeInto(demo, withLastLine("colour = colour.bgra;"));
  const folder = temporaryFolder(t);
  const saving = page.waitForEvent("download");
  await demo.getByRole("button", { name: "Save them" }).click();
  mkdirSync(join(folder, "tutorial"));
  writeFileSync(
    join(folder, MIRROR),
    unzipSync(readFileSync(await (await saving).path()))[`shaders/${MIRROR}`],
  );
  const assertSame = comparer(t);
  await eventually(async () => assertSame(demo, (await commandOf(demo)).with(-1, folder)));
});

test("a lost context is replaced", async (t) => {
  const page = await openBook(t, "demos");
  const demo = await openDemo(page, "reflection");
  const [worker] = page.workers();
  await worker.evaluate(() => {
    WebGL2RenderingContext.prototype.clear = function () {
      this.getExtension("WEBGL_lose_context")?.loseContext();
    };
  });
  await drag(demo.locator(".picture"), 80, 0);
  const assertSame = comparer(t);
  await assertSame(demo, await commandOf(demo));
  assert.ok(!page.workers().includes(worker));
});

test("without WebGL 2 a still and a clear word remain, and the demo starts when it can", async (t) => {
  const profile = await newProfile(t);
  await profile.addInitScript(() => {
    // Each worker starts with a line that takes WebGL away, for as long as `hasWebGl` is unset.
    const Original = Blob;
    window.Blob = class extends Original {
      constructor(parts: BlobPart[] = [], options?: BlobPropertyBag) {
        const off = "if (name !== 'on') OffscreenCanvas.prototype.getContext = () => null;";
        super(options?.type === "text/javascript" ? [off, ...parts] : parts, options);
      }
    };
    window.Worker = class extends Worker {
      constructor(script: string | URL) {
        super(script, { name: "hasWebGl" in window ? "on" : "off" });
      }
    };
  });
  const page = await openTab(profile);
  await drawn(await goTo(page, "[data-figure]"));
  const demo = await goTo(page, "[data-demo]");
  await demo.getByText("This needs WebGL 2").waitFor();
  assert.ok(
    await demo
      .locator("img")
      .evaluate((still: HTMLImageElement) => still.checkVisibility() && still.naturalWidth > 0),
  );

  await page.evaluate(() => Object.assign(window, { hasWebGl: true }));
  await demo.getByRole("button", { name: "Try again" }).click();
  await demo.locator(".picture.live").waitFor();
});
