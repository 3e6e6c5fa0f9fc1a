// The exercises in the page, against `envbump check`, and the reader's saved work.

import assert from "node:assert/strict";
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { test } from "node:test";

import { strToU8, zipSync } from "fflate";
import type { Locator, Page } from "playwright-core";

import { BOOK, readText, ROOT } from "../build/paths.ts";
import {
  envbump,
  eventually,
  goTo,
  newProfile,
  openBook,
  openTab,
  showFigure,
  temporaryFolder,
  typeInto,
} from "./browser.ts";

const TRANSLATE = "01-translate.glsl";
const RIGHT = "mat4 translate(vec3 offset) {\nmat4 m = mat4(1.0); m[3].xyz = offset; return m; }";
const TRANSPOSED = RIGHT.replace("return m", "return transpose(m)");

interface Result {
  exercise: string;
  pass: boolean;
  mistake: string | null;
  message: string;
}

const card = (page: Page, name: string) => goTo(page, `[data-exercise="${name}"]`);
const textIn = async (exercise: Locator) =>
  (await exercise.locator(".cm-line").allTextContents()).join("\n");

/** Waits for the badge of an exercise to say this. */
async function marked(exercise: Locator, badge: string): Promise<void> {
  await exercise.locator(".badge").getByText(badge, { exact: true }).waitFor();
}

function check(...words: string[]): Result[] {
  return JSON.parse(envbump("check", ...words, "--json")).results;
}

async function loadZip(page: Page, buffer: Uint8Array): Promise<string> {
  await page.locator("#open-work").click();
  await page
    .locator("#work input")
    .setInputFiles({ name: "work.zip", mimeType: "application/zip", buffer: Buffer.from(buffer) });
  const report = await page.locator("#work > [role=status]:not(:empty)").textContent();
  await page.keyboard.press("Escape");
  return report!;
}

test("an exercise goes from its starter to a pass, to a marked zip, and into another browser", async (t) => {
  const page = await openBook(t, "1-transforms");
  const exercise = await card(page, "translate");
  await marked(exercise, "not started");
  await typeInto(exercise, TRANSPOSED);
  await marked(exercise, "transposed");
  await typeInto(exercise, RIGHT.replace("= offset", "= ofset"));
  await marked(exercise, "compile-error");
  assert.match((await exercise.locator(".cm-lintRange-error").first().textContent())!, /^mat4 m/);
  await typeInto(exercise, RIGHT);
  await marked(exercise, "passes");

  await exercise.getByRole("button", { name: "Your work" }).click();
  await page.locator("#work li", { hasText: "translate" }).getByText("passes").waitFor();
  const saving = page.waitForEvent("download");
  await page.locator("#save-work").click();
  const zip = join(temporaryFolder(t), (await saving).suggestedFilename());
  await (await saving).saveAs(zip);
  for (const { exercise: name, pass, mistake } of check(zip)) {
    assert.deepEqual([pass, mistake], name === "translate" ? [true, null] : [false, "not-started"]);
    assert.equal(
      await page.locator(`[data-exercise="${name}"]`).count(),
      1,
      `${name} is in one lesson`,
    );
  }

  const other = await openBook(t, "1-transforms");
  assert.match(await loadZip(other, readFileSync(zip)), /^Loaded 1 edited file/);
  await marked(await card(other, "translate"), "passes");
});

test("every sample answer gets the mark and the words that envbump check gives it", async (t) => {
  const page = await openBook(t, "1-transforms");
  const starters = join(ROOT, "assets/exercises/starters");
  const samples = readdirSync(join(ROOT, "tests/data/answers"));
  assert.ok(samples.length > 30);
  const cases = samples.map((name) => ({
    source: `tests/data/answers/${name}`,
    only: ["--only", name.split(".")[0]],
  }));
  cases.push({ source: "assets/exercises/answers", only: [] });

  for (const { source, only } of cases) {
    const folder = temporaryFolder(t);
    for (const name of readdirSync(starters))
      copyFileSync(join(starters, name), join(folder, name));
    const files = readdirSync(join(ROOT, source)).map((name) => [
      name,
      readText(`${source}/${name}`),
    ]);
    for (const [name, text] of files) writeFileSync(join(folder, name), text);
    // The answers arrive as they would from another tab.
    await page.evaluate((answers) => {
      const old = Object.keys(localStorage);
      localStorage.clear();
      for (const [name, text] of answers)
        localStorage.setItem(`envbump.answer.${name}`, JSON.stringify({ version: 1, text }));
      for (const key of [...old, ...Object.keys(localStorage)])
        dispatchEvent(new StorageEvent("storage", { key }));
    }, files);

    const letters = (text: string) => text.replace(/[\s`]/g, "");
    for (const { exercise: name, pass, mistake, message } of check(folder, ...only)) {
      if (mistake === "not-started") continue;
      const exercise = await card(page, name);
      await eventually(async () => {
        assert.equal(
          letters((await exercise.locator(".verdict").textContent())!),
          letters(message),
          source,
        );
        assert.equal(
          await exercise.locator(".badge").textContent(),
          pass ? "passes" : (mistake ?? "wrong"),
        );
      });
    }
  }
});

test("the reader's function drives a figure, and an endless one freezes nothing", async (t) => {
  const page = await openBook(t, "1-transforms");
  const exercise = await card(page, "rotate-z");
  const figure = async () => (await showFigure(page, "turn")).locator(".live").innerHTML();
  const before = await figure();
  await typeInto(exercise, "mat4 rotate_z(float degrees) { return mat4(mat2(0.37, 0, 0, 1)); }");
  await eventually(async () => assert.match(await figure(), /0\.37/));

  await typeInto(exercise, "mat4 rotate_z(float degrees) { while (true) {} return mat4(1.0); }");
  await marked(exercise, "endless-loop");
  await eventually(async () => assert.doesNotMatch(await figure(), /0\.37/));
  await exercise.getByRole("button", { name: "Start again" }).click();
  await eventually(async () => assert.equal(await figure(), before));
});

test("a pair of shaders draws beside the right one, even with what GLSL ES refuses", async (t) => {
  const page = await openBook(t, "3-reflection");
  const exercise = await card(page, "reflection");
  const areSidesAlike = async () => {
    await exercise.locator(".picture").scrollIntoViewIfNeeded();
    await exercise.locator(".picture.live[aria-busy=false]").waitFor();
    return exercise
      .locator("canvas")
      .evaluateAll(([left, right]: HTMLCanvasElement[]) => left.toDataURL() === right.toDataURL());
  };
  assert.equal(await areSidesAlike(), false);
  for (const stage of ["vert", "frag"]) {
    await exercise.getByRole("button", { name: `10-reflection.${stage}` }).click();
    await typeInto(
      exercise,
      readText(`glsl/tutorial/reflection.${stage}`).replace("= mix(", "= 1 * mix("),
    );
  }
  await marked(exercise, "passes");
  assert.equal(await areSidesAlike(), true);
});

test("a reader's text stays text", async (t) => {
  const page = await openBook(t, "1-transforms");
  const exercise = await card(page, "translate");
  const text = `<img src=x onerror="document.title='run'"></script>`;
  await typeInto(exercise, text);
  await exercise.locator(".verdict", { hasText: text }).waitFor();
  assert.equal(await exercise.locator("img[src=x]").count(), 0);
});

test("work survives a reload, a second tab and another copy of the book", async (t) => {
  const profile = await newProfile(t);
  const [first, second] = [
    await openTab(profile, "1-transforms"),
    await openTab(profile, "1-transforms"),
  ];
  await typeInto(await card(first, "translate"), RIGHT);
  await typeInto(await card(second, "scale"), "// half done");
  await marked(await card(second, "translate"), "passes");
  await first.reload();

  const copy = join(temporaryFolder(t), "newer.html");
  copyFileSync(BOOK, copy);
  for (const page of [first, await openTab(profile, "1-transforms", pathToFileURL(copy).href)]) {
    await eventually(async () => assert.equal(await textIn(await card(page, "translate")), RIGHT));
    assert.equal(await textIn(await card(page, "scale")), "// half done");
  }
});

test("work of version 1 opens, and a newer book's is left as it is", async (t) => {
  const page = await openBook(t, "1-transforms");
  const stored: Record<string, string> = JSON.parse(readText("tests/data/book-work-1.json"));
  const newer = ["envbump.answer.03-scale.glsl", '{"version":2,"pieces":[]}'];
  await page.evaluate(
    (entries) => entries.forEach(([key, value]) => localStorage.setItem(key, value)),
    [...Object.entries(stored), newer],
  );
  await page.reload();
  await marked(await card(page, "translate"), "passes");

  const scale = await card(page, "scale");
  await scale.getByText("A newer book has stored this answer").waitFor();
  await typeInto(scale, "// typed in the older book");
  assert.equal(await page.evaluate((key) => localStorage.getItem(key), newer[0]), newer[1]);
});

test("a browser that stores nothing says so at once, and asks before the page is left", async (t) => {
  const profile = await newProfile(t);
  await profile.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  const page = await openTab(profile, "1-transforms");
  const exercise = await card(page, "translate");
  await exercise.getByText("This browser will not store your work").waitFor();
  await typeInto(exercise, RIGHT);
  await marked(exercise, "passes");

  const asking = page.waitForEvent("dialog");
  await page.close({ runBeforeUnload: true });
  assert.equal((await asking).type(), "beforeunload");
  await (await asking).accept();
});

test("loading a zip never drops an answer unasked, and names what it leaves out", async (t) => {
  const page = await openBook(t, "1-transforms");
  const exercise = await card(page, "translate");
  await typeInto(exercise, RIGHT);
  const zip = (files: Record<string, string>) =>
    zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)])));

  const untouched = zip({
    [TRANSLATE]: readText(`assets/exercises/starters/${TRANSLATE}`),
    "notes.txt": "",
    "03-scale.glsl": " ".repeat(1e6),
  });
  assert.match(
    await loadZip(page, untouched),
    /Loaded 0.*notes.txt \(no exercise.*03-scale.glsl \(too large/,
  );
  assert.match(await loadZip(page, strToU8("no zip")), /work.zip cannot be loaded/);
  assert.match(
    await loadZip(page, zip({ [`a/${TRANSLATE}`]: "a", [`b/${TRANSLATE}`]: "b" })),
    /it has both/,
  );

  const fromWindows = zip({
    [`Lab\\${TRANSLATE.toUpperCase()}`]: `\uFEFF${TRANSPOSED.replace("\n", "\r\n")}`,
  });
  page.once("dialog", (dialog) => dialog.dismiss());
  assert.match(await loadZip(page, fromWindows), /Kept the page's 01-translate.glsl/);
  assert.equal(await textIn(exercise), RIGHT);
  page.once("dialog", (dialog) => dialog.accept());
  await loadZip(page, fromWindows);
  assert.equal(await textIn(exercise), TRANSPOSED);
});
