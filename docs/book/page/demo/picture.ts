// A demo's picture: the live frame, the other side of the wipe, and the still that stands in.

import { button } from "../controls.ts";
import { element, messageOf } from "../dom.ts";
import { JobError, painter } from "../jobs.ts";
import { whenOnScreen } from "../on-screen.ts";
import type { Frame } from "../worker.ts";
import { type DemoState, NO_WIPE, RECORDED, RIGHT_ANSWER } from "./state.ts";

const MOST_PIXELS_ACROSS = 1400;
/** Where a frame takes longer than this, frames are drawn at half their size while they move. */
const SLOW_MILLISECONDS = 70;
const PIXELS_FOR_A_KEY = 20;
const RETRY_MILLISECONDS = 3000;

export class Picture {
  readonly element = element("div", { class: "picture" });
  /** Says why there is no live frame. */
  readonly notice = element("p", { class: "notice", role: "status", hidden: true });
  /** Gets each frame, or else the message of the shader that does not compile. */
  onFrame?: (frame: Frame | string) => void;

  private readonly still = element("img");
  private readonly left = element("canvas", { role: "img", tabindex: 0 });
  private readonly right = element("canvas", { class: "other", "aria-hidden": "true" });
  private readonly names = [element("span"), element("span")];
  private readonly redraw: () => void;
  private isOutOfDate = true;
  private isSlow = false;
  private lastFrame = -Infinity;
  private timer = 0;

  constructor(
    private readonly state: DemoState,
    host: HTMLElement,
  ) {
    this.still.alt = `A still of the ${state.about.name} demo`;
    this.still.src = URL.createObjectURL(state.recordedFrame());
    this.left.ariaLabel = `${state.about.summary}. The arrow keys move the eye, and Space plays.`;
    this.element.append(this.still, this.left, this.right, this.wipe());
    this.listen();
    this.redraw = whenOnScreen(this.element, async () => {
      await this.draw();
      host.dataset.frames = String(Number(host.dataset.frames ?? 0) + 1);
    });
    state.onChange(() => {
      this.isOutOfDate = true;
      this.element.ariaBusy = "true";
      this.redraw();
    });
    let width = 0;
    new ResizeObserver(([{ contentRect }]) => {
      if (width > 0 && contentRect.width > 0 && contentRect.width !== width) this.redraw();
      width = contentRect.width || width;
    }).observe(this.element);
  }

  private wipe(): HTMLElement {
    const input = element("input", {
      type: "range",
      value: 50,
      "aria-label": "The divider's place",
    });
    const grip = element("div", { class: "divider" });
    const place = () => this.element.style.setProperty("--divider", `${input.value}%`);
    input.addEventListener("input", place);
    onDrag(grip, (_, event) => {
      const { left, width } = this.element.getBoundingClientRect();
      input.valueAsNumber = (100 * (event.clientX - left)) / width;
      place();
    });
    return element("div", { class: "wipe" }, ...this.names, input, grip);
  }

  private listen(): void {
    const { state, left } = this;
    const drag = ([right, down]: number[]) => {
      if (state.about.can_drag) state.move((scene) => scene.drag(right, down));
    };
    left.classList.toggle("draggable", state.about.can_drag);
    onDrag(left, drag);
    left.addEventListener("keydown", (event) => {
      const steps = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
      const step = steps[event.key as keyof typeof steps];
      if (step !== undefined) drag(step.map((each) => each * PIXELS_FOR_A_KEY));
      else if (event.key === " ") state.move(() => (state.isPlaying = !state.isPlaying));
      else return;
      event.preventDefault();
    });
  }

  private async draw(): Promise<void> {
    const { state } = this;
    const started = performance.now();
    const sinceLast = started - this.lastFrame;
    const isRough = this.isSlow && (state.isPlaying || (this.isOutOfDate && sinceLast < 100));
    clearTimeout(this.timer);
    this.isOutOfDate = false;
    try {
      const frame = await this.drawBothSides(isRough ? 0.5 : 1);
      const milliseconds = performance.now() - started;
      if (!isRough) this.isSlow = milliseconds > SLOW_MILLISECONDS;
      this.element.classList.add("live");
      this.notice.hidden = true;
      this.onFrame?.(frame);
      const seconds = Math.min(0.25, (milliseconds + Math.min(sinceLast, 17)) / 1000);
      if (state.isPlaying) state.move((scene) => scene.advance(seconds));
    } catch (error) {
      this.fail(error);
    }
    this.lastFrame = performance.now();
    const wantsSharpFrame = isRough && this.notice.hidden === true;
    if (wantsSharpFrame) this.timer = window.setTimeout(this.redraw, 200);
    this.element.ariaBusy = String(this.isOutOfDate || wantsSharpFrame);
  }

  private async drawBothSides(scale: number): Promise<Frame> {
    const { scene, edits, otherEdits, wipe, about } = this.state;
    const words = scene.arguments();
    let other: ImageBitmap | undefined;
    if (wipe === RECORDED) other = await createImageBitmap(this.state.recordedFrame());

    const across =
      Math.min(this.element.clientWidth * devicePixelRatio, MOST_PIXELS_ACROSS) * scale;
    const width = other?.width ?? Math.max(1, Math.round(across));
    const height = other?.height ?? Math.max(1, Math.round(across / shapeOf(this.element)));
    const frame = await painter.call("draw", words, edits, width, height);
    if (wipe !== NO_WIPE && wipe !== RECORDED) {
      const otherWords = wipe === RIGHT_ANSWER ? words : this.state.scene.arguments_as(wipe);
      other = await createImageBitmap(
        (await painter.call("draw", otherWords, otherEdits, width, height)).picture,
      );
    }

    for (const canvas of [this.left, this.right]) Object.assign(canvas, { width, height });
    this.left.getContext("2d")!.putImageData(frame.picture, 0, 0);
    if (other !== undefined) this.right.getContext("2d")!.drawImage(other, 0, 0);
    other?.close();
    this.element.classList.toggle("wiped", other !== undefined);
    this.names[0].textContent = wipe === RIGHT_ANSWER ? "yours" : about.variant;
    this.names[1].textContent = wipe === RECORDED ? `recorded from ${about.recorded_by}` : wipe;
    return frame;
  }

  private fail(error: unknown): void {
    const fault = error instanceof JobError ? error.fault : "crashed";
    if (fault === "refused" && this.onFrame && Object.keys(this.state.edits).length > 0) {
      this.onFrame(messageOf(error));
      return;
    }
    const rest = this.element.classList.contains("live") ? "the last frame" : "a still";
    this.notice.replaceChildren(
      `${messageOf(error).replace(/\.?$/, ".")} This is ${rest}.`,
      button("Try again", this.redraw),
    );
    this.notice.hidden = false;
    if (fault === "lost") this.timer = window.setTimeout(this.redraw, RETRY_MILLISECONDS);
  }
}

function shapeOf(box: Element): number {
  const { width, height } = box.getBoundingClientRect();
  return width / height || 1;
}

/** Tells of each move of a pointer that went down on `target`, in pixels to the right and down. */
function onDrag(target: HTMLElement, move: (by: number[], event: PointerEvent) => void): void {
  let last: PointerEvent;
  target.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    target.setPointerCapture(event.pointerId);
    last = event;
  });
  target.addEventListener("pointermove", (event) => {
    if (!target.hasPointerCapture(event.pointerId)) return;
    move([event.clientX - last.clientX, event.clientY - last.clientY], event);
    last = event;
  });
}
