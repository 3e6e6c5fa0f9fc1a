// Writes each live figure, as it starts, to docs/figures: the still that a repository's page shows.
// It also takes the README's picture of the book.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { launch } from "../tests/launch.ts";
import { figureNames } from "./bundle.ts";
import { BOOK, ROOT } from "./paths.ts";

const MARGIN = 14;

/** It runs in the page. A still has the light theme's own paper, so that it reads on any page. */
function still(figure: Element, margin: number): string {
  const boxes = [...figure.querySelectorAll(".sheet")].map((each) => each.getBoundingClientRect());
  const left = Math.min(...boxes.map((box) => box.left)) - margin;
  const top = Math.min(...boxes.map((box) => box.top)) - margin;
  const width = Math.round(Math.max(...boxes.map((box) => box.right)) + margin - left);
  const height = Math.round(Math.max(...boxes.map((box) => box.bottom)) + margin - top);
  const parts = [...figure.querySelectorAll(".sheet > :is(canvas, svg)")].map((part) => {
    const box = part.getBoundingClientRect();
    const [x, y, w, h] = [box.left - left, box.top - top, box.width, box.height].map(Math.round);
    const place = `x="${x}" y="${y}" width="${w}" height="${h}"`;
    return part instanceof HTMLCanvasElement
      ? `<image ${place} href="${part.toDataURL()}"/>`
      : `<svg ${place} viewBox="${part.getAttribute("viewBox")}">${part.innerHTML}</svg>`;
  });
  const theme = getComputedStyle(figure);
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}"`,
    ` viewBox="0 0 ${width} ${height}" fill="none" stroke-linecap="round" stroke-linejoin="round"`,
    ` font-family="Inter, Helvetica, Arial, sans-serif">`,
    `<rect width="${width}" height="${height}" rx="10" fill="var(--paper)"/>`,
    ...parts,
    "</svg>\n",
  ]
    .join("")
    .replaceAll('class="symbol"', 'font-family="Georgia, serif" font-style="italic"')
    .replace(/ data-name=".*?"/g, "")
    .replace(/var\((.*?)\)/g, (_, name: string) => theme.getPropertyValue(name))
    .replace(/><(?!\/)/g, ">\n<");
}

const browser = await launch();
const page = await browser.newPage({ viewport: { width: 1280, height: 1000 } });
await page.goto(pathToFileURL(BOOK).href);
await page.addStyleTag({ content: ".figure-controls { display: none }" });
for (const name of figureNames()) {
  const figure = page.locator(`[data-figure="${name}"]`);
  await figure.evaluate((element) => (location.hash = element.closest("article")!.id));
  await figure.locator(".sheet").first().scrollIntoViewIfNeeded();
  await figure.and(page.locator("[data-frames]:not(:has(.coarse))")).waitFor();
  writeFileSync(join(ROOT, `docs/figures/${name}.svg`), await figure.evaluate(still, MARGIN));
}

await page.goto(`${pathToFileURL(BOOK).href}#2-cameras`);
await page.setViewportSize({ width: 1100, height: 850 });
await page.reload();
const camera = page.locator('article.started [data-figure="camera"]');
await camera.scrollIntoViewIfNeeded();
await camera.and(page.locator("[data-frames]")).waitFor();
await camera.evaluate((element) => element.scrollIntoView({ block: "end" }));
await page.screenshot({ path: join(ROOT, "docs/figures/book.jpg"), quality: 85 });
await browser.close();
