// Draws and marks away from the page, which therefore never waits for a shader or an answer.

import startWasm, { Gpu, mark } from "#wasm";

import type { Mark } from "./course.ts";
import { messageOf } from "./dom.ts";

/** The text of some files, by their names. */
export type Texts = Record<string, string>;

export interface Frame {
  picture: ImageData;
  /** `model`, `view` and `projection` as `display()` used them, each row by row. */
  matrices: Record<string, number[]>;
  views: string[];
  warnings: string[];
}

let context: WebGL2RenderingContext | null = null;
let gpu: Gpu | undefined;

const jobs = {
  /** `words` are the arguments of an `envbump` command. */
  draw(words: string[], edits: Texts, width: number, height: number): Frame {
    gpu ??= new Gpu(context);
    const pixels = gpu.draw(words, JSON.stringify(edits), width, height);
    const picture = new ImageData(new Uint8ClampedArray(pixels.buffer as ArrayBuffer), width);
    return { picture, ...JSON.parse(gpu.about_frame()) };
  },
  mark(exercise: string, answers: Texts): Mark {
    return JSON.parse(mark(exercise, JSON.stringify(answers)));
  },
};

export type Jobs = typeof jobs;
export type Request = { program: WebAssembly.Module; job: keyof Jobs; values: unknown[] };
/** Only `refused` is the fault of the request. After any other, this worker is of no more use. */
export type Fault = "refused" | "no-webgl" | "lost" | "crashed" | "too-slow";
export type Reply = { result: unknown } | { fault: Fault; message: string };

addEventListener("message", async ({ data }: MessageEvent<Request>) =>
  postMessage(await run(data)),
);

async function run({ program, job, values }: Request): Promise<Reply> {
  if (job === "draw") {
    context ??= globalThis.OffscreenCanvas ? new OffscreenCanvas(1, 1).getContext("webgl2") : null;
    if (context === null) return { fault: "no-webgl", message: "" };
  }
  let reply: Reply;
  try {
    await startWasm({ module_or_path: program });
    reply = { result: Reflect.apply(jobs[job], undefined, values) };
  } catch (error) {
    // Rust's own errors come as text.
    reply = { fault: typeof error === "string" ? "refused" : "crashed", message: messageOf(error) };
  }
  return context?.isContextLost() ? { fault: "lost", message: "" } : reply;
}
