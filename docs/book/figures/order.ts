// The same three steps in another order put a letter somewhere else.

import * as math from "#wasm";

import type { Figure } from "../page/figure.ts";
import { Controls, differs } from "./kit/controls.ts";
import { handle } from "./kit/handle.ts";
import { AXES, showMatrix } from "./kit/numbers.ts";
import { GHOST, axes, letter, paper } from "./kit/plane.ts";
import { type Colour, Sheet } from "./kit/sheet.ts";
import {
  IDENTITY,
  type Mat,
  type Vec,
  add,
  clamp,
  column,
  product,
  steps,
  vec,
} from "./kit/vectors.ts";
import { View } from "./kit/view.ts";

interface Card {
  name: string;
  colour: Colour;
  words: string;
  /** The exercise that builds it, its matrix and its argument, when a share of it is done. */
  step(share: number): [string, Mat, number | Vec];
}

const CARDS: Card[] = [
  {
    name: "translate",
    colour: "amber",
    words: "2, 0",
    step: (share) => ["translate", math.translate(vec(2 * share, 0)), vec(2 * share, 0)],
  },
  {
    name: "rotate",
    colour: "violet",
    words: "60°",
    step: (share) => ["rotate-z", math.rotate_z(60 * share), 60 * share],
  },
  {
    name: "scale",
    colour: "teal",
    words: "1.5, 1",
    step(share) {
      const factors = vec(1 + 0.5 * share, 1, 1);
      return ["scale", math.scale(factors), factors];
    },
  },
];

const PITCH = 104;
const middleOf = (slot: number) => vec(62 + PITCH * slot, 54);

export default function (figure: Figure): void {
  const plane = new View(figure, "A letter after each step", {
    centre: vec(1.35, 1.2),
    span: [5.2, 3.8],
  });
  const sheet = new Sheet(figure, "The three factors and their product", { height: 260 });
  const controls = new Controls(figure);
  const done = controls.slider({ label: "steps done", min: 0, max: 3, value: 3 });
  const answer = controls.answers();

  let cards = CARDS;
  for (const card of CARDS) {
    const move = ([x]: Vec) => {
      const slot = clamp(Math.round((x - middleOf(0)[0]) / PITCH), 0, 2);
      cards = cards.filter((each) => each !== card).toSpliced(slot, 0, card);
    };
    const at = () => middleOf(cards.indexOf(card));
    handle(sheet, { label: card.name, colour: card.colour, at, move, card: PITCH });
  }

  figure.onDraw(() => {
    paper(plane);
    letter(plane, IDENTITY, { fill: 0.1, width: 0 });
    let [matrix, right] = [IDENTITY, IDENTITY];
    for (const [turn, { name, colour, words, step }] of cards.toReversed().entries()) {
      const share = clamp(done.value - turn, 0, 1);
      const path = steps(0, share, 16).map((part) => column(product(step(part)[1], right), 3));
      plane.line(path, { colour, dashed: true });

      const [exercise, factor, argument] = step(share);
      const theirs = answer(exercise, factor, argument);
      matrix = answer("multiply", product(theirs, matrix), theirs, matrix);
      right = product(factor, right);
      if (share > 0) letter(plane, matrix, { colour, fill: turn + 1 < done.value ? 0.15 : 0.85 });

      const middle = middleOf(2 - turn);
      const [left, top] = [middle[0] - 44, middle[1] - 28];
      sheet.box([left, top, 88, 56], { colour, fill: 0.03 + 0.11 * share, width: 1.5 }, 10);
      sheet.text(middle, name, { colour, size: 15, shift: [0, -9] });
      sheet.text(middle, words, { colour, shift: [0, 12] });
      sheet.text(middle, ["first", "second", "third"][turn], { size: 12, shift: [0, -40] });
      sheet.dot(add(middle, vec(PITCH / 2, 0)), { colour: "soft" }, 1.75);
    }
    sheet.text(vec(332, 52), "p", { symbol: true, colour: "ink" });
    if (differs(matrix, right)) letter(plane, right, GHOST);
    axes(plane, matrix, 1.5);
    sheet.text(vec(52, 190), "=", { size: 20 });
    const columns = [AXES[0], AXES[1], AXES[3]];
    showMatrix(sheet, matrix, { top: 142, keep: [0, 1, 3], columns, right });
  });
}
