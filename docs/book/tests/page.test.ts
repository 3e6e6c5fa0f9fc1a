// The book as a book: its addresses, search, sources, themes, and that anyone can use it.

import assert from "node:assert/strict";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { test } from "node:test";

import axe from "axe-core";
import type { Page } from "playwright-core";

import { readBytes, readText } from "../build/paths.ts";
import { drawn, eventually, goTo, newProfile, openBook, openTab } from "./browser.ts";

const openPage = (page: Page) => page.locator("article.open").getAttribute("id");

async function chapters(page: Page): Promise<string[]> {
  return page.locator(".contents > ol > li > a").evaluateAll((links) => {
    return links.map((link) => link.getAttribute("href")!.slice(1));
  });
}

async function seriousFaults(page: Page): Promise<string[]> {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => {
    // A formula is read from its MathML, and its thousands of spans would take axe minutes.
    return (window as unknown as { axe: typeof axe }).axe.run(
      { exclude: [".katex-html", "article:not(.open)"] },
      { resultTypes: ["violations"] },
    );
  });
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  return serious.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.html.slice(0, 200)}`),
  );
}

test("a section has an address, and Back returns to the place that was left", async (t) => {
  const page = await openBook(t, "1-transforms/order");
  const top = async (id: string) => (await page.locator(`[id="${id}"]`).boundingBox())!.y;
  await eventually(async () => assert.ok(Math.abs(await top("1-transforms/order")) < 100));

  await page.evaluate(() => scrollBy(0, 300));
  const left = await top("1-transforms/order");
  await page.locator(".contents a[href='#2-cameras']").click();
  await eventually(async () => assert.equal(await openPage(page), "2-cameras"));
  await page.goBack();
  await eventually(async () => assert.ok(Math.abs((await top("1-transforms/order")) - left) < 30));
});

test("search finds a section by keyboard alone, and takes a query as text", async (t) => {
  const page = await openBook(t);
  await page.keyboard.press("/");
  await page.keyboard.type("<b>(*");
  assert.equal(await page.locator("#search [role=status]").textContent(), "No sections");
  await page.locator("#search input").fill("SNELL vector");
  await page.keyboard.press("Enter");
  await eventually(async () => assert.match(page.url(), /#4-refraction\/snells-law/));
  assert.equal(await page.locator("#search").isVisible(), false);
});

test("a link to the source opens the real file, and the licences are in the book", async (t) => {
  const page = await openBook(t, "1-transforms");
  await page.locator("article.open .file a", { hasText: "src/math/model.rs" }).first().click();
  assert.equal(await page.locator("#source.open pre").textContent(), readText("src/math/model.rs"));

  await page.locator(".contents").getByText("Licences").click();
  for (const name of [
    "npm/katex.txt",
    "npm/fflate.txt",
    "npm/@codemirror/view.txt",
    "rust/glow-",
  ]) {
    await page.locator("#source a", { hasText: name }).waitFor();
  }
});

test("the theme follows the system until the reader picks one", async (t) => {
  const page = await openBook(t, "", { colorScheme: "dark" });
  const theme = () => page.locator("html").getAttribute("data-theme");
  assert.equal(await theme(), "dark");
  await page.locator("#theme").click();
  await page.reload();
  assert.equal(await theme(), "light");
});

test("every chapter fits a phone, and axe finds no serious fault in either theme", async (t) => {
  const page = await openBook(t, "", { viewport: { width: 360, height: 740 }, hasTouch: true });
  const faults: string[] = [];
  for (const [index, id] of (await chapters(page)).entries()) {
    await page.emulateMedia({ colorScheme: index % 2 === 0 ? "light" : "dark" });
    await page.locator("#menu").tap();
    await page.locator(`.contents a[href="#${id}"]`).tap();
    await page.locator(`article.open.started[id="${id}"]`).waitFor();
    // Printing draws every figure, and unfolds every answer.
    await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
    const width = await page.evaluate(() => document.documentElement.scrollWidth);
    if (width > 360) faults.push(`${id} is ${width} pixels wide`);
    faults.push(...(await seriousFaults(page)).map((fault) => `${id}: ${fault}`));
  }
  assert.deepEqual(faults, []);
});

test("axe finds no serious fault in a demo's settings or the dialogs, but would find one", async (t) => {
  const page = await openBook(t);
  const demo = await drawn(await goTo(page, "[data-demo]"));
  await demo.getByRole("button", { name: "More" }).click();
  assert.deepEqual(await seriousFaults(page), []);
  await page.locator("#open-work").click();
  assert.deepEqual(await seriousFaults(page), []);
  await page
    .locator("#work [aria-label=Close]")
    .evaluate((button) => button.removeAttribute("aria-label"));
  assert.match((await seriousFaults(page)).join(), /button-name/);
});

test("only figures on screen are drawn, and an idle page draws nothing", async (t) => {
  const page = await openBook(t, "1-transforms");
  await drawn(await goTo(page, "[data-figure]"));
  assert.equal(await page.locator("article.open [data-demo][data-frames]").count(), 0);
  await drawn(await goTo(page, "article.open [data-demo]"));

  await eventually(async () => {
    const requests = await page.evaluate(async () => {
      const original = requestAnimationFrame.bind(window);
      let count = 0;
      window.requestAnimationFrame = (callback) => (count++, original(callback));
      for (let frame = 0; frame < 30; frame++) await new Promise(original);
      return count;
    });
    assert.equal(requests, 0);
  });
});

test("the book works from a static host, and reads without JavaScript", async (t) => {
  const server = createServer((_, response) => {
    response
      .writeHead(200, { "Content-Type": "text/html" })
      .end(readBytes("target/book/envbump.html"));
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  t.after(() => server.close());
  const book = `http://127.0.0.1:${(server.address() as AddressInfo).port}/envbump.html`;

  const page = await openTab(await newProfile(t), "", book);
  await (await goTo(page, "[data-demo]")).locator(".picture.live").waitFor();

  const plain = await (await newProfile(t, { javaScriptEnabled: false })).newPage();
  await plain.goto(book);
  assert.ok(await plain.locator("[data-figure] img").first().isVisible());
  assert.ok(await plain.locator(".equations").last().isVisible());
});
