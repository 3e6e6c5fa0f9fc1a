// A point of a figure that the mouse, a finger or the arrow keys can move.

import { element } from "../../page/dom.ts";
import type { Colour, Sheet } from "./sheet.ts";
import { type Vec, clamp, vec } from "./vectors.ts";

interface Handle {
  label: string;
  colour: Colour;
  at(): Vec;
  /** Gets the point that was asked for. In space, that is as far from the reader as `at` was. */
  move(to: Vec): void;
  /** For a card, whose drawing is its handle: how many pixels an arrow key moves it. */
  card?: number;
}

export const ARROW_KEYS = new Map([
  ["ArrowLeft", [-1, 0]],
  ["ArrowRight", [1, 0]],
  ["ArrowUp", [0, -1]],
  ["ArrowDown", [0, 1]],
]);

const MARGIN = 12;

export function handle(sheet: Sheet, { label, colour, at, move, card }: Handle): void {
  const knob = element("button", {
    type: "button",
    class: card === undefined ? "handle" : "handle card",
    "aria-label": `${label}: drag it, or use the arrow keys`,
  });
  knob.style.color = `var(--${colour})`;
  sheet.element.append(knob);

  const inside = ([x, y, depth]: Vec) =>
    vec(clamp(x, MARGIN, sheet.width - MARGIN), clamp(y, MARGIN, sheet.height - MARGIN), depth);
  const grab = () => {
    const [x, y, depth] = inside(sheet.place(at()));
    return (right: number, down: number) => {
      move(sheet.pointAt(inside(vec(x + right, y + down, depth))));
      sheet.figure.redraw();
    };
  };

  onDrag(knob, () => {
    const pull = grab();
    const zoom = sheet.width / sheet.element.clientWidth;
    return (right, down) => pull(zoom * right, zoom * down);
  });
  knob.addEventListener("keydown", (event) => {
    const way = ARROW_KEYS.get(event.key);
    if (way === undefined) return;
    event.preventDefault();
    const step = card ?? (event.shiftKey ? 32 : 8);
    grab()(step * way[0], step * way[1]);
  });
  sheet.figure.onDraw(() => {
    const [x, y] = inside(sheet.place(at()));
    knob.style.left = `${(100 * x) / sheet.width}%`;
    knob.style.top = `${(100 * y) / sheet.height}%`;
  });
}

/** `start` runs when a drag begins, and what it returns gets the way that the pointer has come. */
export function onDrag(
  target: Element & GlobalEventHandlers,
  start: () => (right: number, down: number) => void,
): void {
  target.onpointerdown = (down) => {
    if (down.button !== 0) return;
    const pull = start();
    target.setPointerCapture(down.pointerId);
    target.onpointermove = (now) => {
      if (now.pointerId !== down.pointerId) return;
      pull(now.clientX - down.clientX, now.clientY - down.clientY);
    };
  };
  target.addEventListener("lostpointercapture", () => (target.onpointermove = null));
}
