// What holds for every figure. figures.test.ts checks the numbers of each.

import assert from "node:assert/strict";
import { test } from "node:test";

import { figureNames } from "../build/bundle.ts";
import { drag, eventually, openBook, showFigure } from "./browser.ts";

test("every figure is in a lesson, and changes when it is dragged and by the keys", async (t) => {
  const page = await openBook(t);
  assert.ok(figureNames().length > 0);
  for (const name of figureNames()) {
    await t.test(name, async () => {
      assert.ok((await page.locator(`[data-figure="${name}"]`).count()) > 0);
      const figure = await showFigure(page, name);
      const drawing = () =>
        figure
          .locator("svg, canvas")
          .evaluateAll((all) => all.map((each) => each.outerHTML).join());
      const handles = figure.locator(".handle");
      const control = (
        (await handles.count()) > 0 ? handles : figure.locator("[type=range]")
      ).first();

      const start = await drawing();
      // A handle may start in a corner, or move along one axis only.
      await drag(control, 60, 25);
      await eventually(async () => assert.notEqual(await drawing(), start));

      const dragged = await drawing();
      await eventually(async () => {
        await control.press("ArrowLeft");
        if ((await drawing()) === dragged) await control.press("ArrowDown");
        assert.notEqual(await drawing(), dragged);
      });
      assert.doesNotMatch(await drawing(), /NaN|undefined/);
    });
  }
});
