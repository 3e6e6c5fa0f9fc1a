// What a file of docs/book/figures is given, and how it takes the place of its still.

import { Answer } from "#wasm";

import { exerciseNamed, isStarted } from "./course.ts";
import { element, findAll } from "./dom.ts";
import { whenOnScreen } from "./on-screen.ts";
import { answers, onWorkChange } from "./work.ts";

export interface Figure {
  /** Empty, and as wide as the column. */
  element: HTMLElement;
  /** `draw` runs while the figure is on screen: once at first, and again after `redraw`. */
  onDraw(draw: () => void): void;
  redraw(): void;
  /**
   * What the reader's answer to an exercise gives for these arguments, with matrices row by row, or
   * nothing if they have no answer that runs. The figure is drawn again as they type.
   */
  answer(exercise: string, ...values: Argument[]): number[] | undefined;
}

type Argument = number | ArrayLike<number>;

export type Figures = Record<string, (figure: Figure) => void>;

export function startFigure(host: HTMLElement, figures: Figures): void {
  const live = element("div", { class: "live" });
  for (const still of findAll(host, ":scope > p:has(img)")) still.remove();
  host.prepend(live);

  const drawers: (() => void)[] = [];
  const draw = () => {
    for (const drawer of drawers) drawer();
    host.dataset.frames = String(Number(host.dataset.frames ?? 0) + 1);
  };
  const redraw = whenOnScreen(host, draw);
  onWorkChange(redraw);
  addEventListener("beforeprint", draw);

  figures[host.dataset.figure!]({
    element: live,
    onDraw: (drawer) => drawers.push(drawer),
    redraw,
    answer,
  });
}

/** The reader's functions, each compiled when a figure first calls it. */
const compiled = new Map<string, Answer | undefined>();

onWorkChange(() => {
  for (const each of compiled.values()) each?.free();
  compiled.clear();
});

function answer(exercise: string, ...values: Argument[]): number[] | undefined {
  if (!isStarted(exerciseNamed(exercise))) return undefined;
  if (!compiled.has(exercise))
    compiled.set(exercise, Answer.compile(exercise, JSON.stringify(answers())));
  const lists = values.map((value) => (typeof value === "number" ? [value] : Array.from(value)));
  const numbers = compiled.get(exercise)?.call(JSON.stringify(lists));
  // The exercise's own card says why an answer gives nothing.
  return numbers?.every(Number.isFinite) ? [...numbers] : undefined;
}
