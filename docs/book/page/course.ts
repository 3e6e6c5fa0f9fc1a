// The exercises, as the program lists them.

import { course } from "#wasm";

import type { Texts } from "./worker.ts";
import { answers } from "./work.ts";

export interface Exercise {
  name: string;
  starters: Texts;
  /** For whole shaders, the arguments of the `envbump` command whose picture they draw. */
  scene: string[] | null;
}

/** A result of `envbump check --json`. */
export interface Mark {
  pass: boolean;
  mistake: string | null;
  place: string | null;
  message: string;
}

let listed: Exercise[] | undefined;

export function exercises(): Exercise[] {
  return (listed ??= JSON.parse(course()) as Exercise[]);
}

export function exerciseNamed(name: string): Exercise {
  const found = exercises().find((exercise) => exercise.name === name);
  if (found === undefined) throw new Error(`there is no exercise ${name}`);
  return found;
}

export function starters(): Texts {
  return Object.assign({}, ...exercises().map((exercise) => exercise.starters));
}

export function isStarted(exercise: Exercise): boolean {
  return Object.keys(exercise.starters).some((file) => file in answers());
}
