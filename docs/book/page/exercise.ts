// An exercise in the page: its editor, and its mark, which follows the typing.

import { shaders_of } from "#wasm";

import { button } from "./controls.ts";
import { type Exercise, exerciseNamed, isStarted, type Mark } from "./course.ts";
import { Picture } from "./demo/picture.ts";
import { DemoState, RIGHT_ANSWER } from "./demo/state.ts";
import { element, messageOf } from "./dom.ts";
import { Editor } from "./editor.ts";
import { marker } from "./jobs.ts";
import { whenOnScreen } from "./on-screen.ts";
import { openWorkDialog, saveWork } from "./work-dialog.ts";
import { answers, onWorkChange, setAnswer, storageWarning } from "./work.ts";

/** Half a line is never right, so marking waits for a pause. */
const PAUSE_MILLISECONDS = 400;

export function startExercise(host: HTMLElement): void {
  const exercise = exerciseNamed(host.dataset.exercise!);
  const { name, starters } = exercise;
  const files = Object.keys(starters);
  const textOf = (file: string) => answers()[file] ?? starters[file];

  const texts = Object.fromEntries(files.map((file) => [file, textOf(file)]));
  const editor = new Editor(texts, (file, text) => setAnswer(file, text, starters[file]));
  const badge = element("span", { class: "badge", role: "status" });
  const verdict = element("div", { class: "verdict" });
  const warning = element("span");
  const notice = element("p", { class: "notice" }, warning, button("Save as a zip", saveWork));
  const again = button("Start again", () => {
    for (const file of files) setAnswer(file, starters[file], starters[file]);
  });
  again.title = "Undo brings your answer back";

  const preview = exercise.scene === null ? undefined : new Preview(name, exercise.scene);

  const markAgain = whenOnScreen(host, async () => {
    const mark = await markOf(exercise);
    const state = mark === undefined ? "new" : mark.pass ? "pass" : "fail";
    host.dataset.state = badge.dataset.state = state;
    badge.textContent =
      mark === undefined ? "not started" : mark.pass ? "passes" : (mark.mistake ?? "wrong");
    verdict.replaceChildren(...(mark === undefined ? [] : paragraphs(mark.message)));
    editor.showErrors(mark?.message ?? "");
    preview?.update();
  });

  const showWork = () => {
    for (const file of files) editor.set(file, textOf(file));
    warning.textContent = storageWarning(files) ?? "";
    notice.hidden = warning.textContent === "";
    again.hidden = !isStarted(exercise);
  };
  let timer = 0;
  // An answer may call the functions of others, so any change can change this mark.
  onWorkChange(() => {
    showWork();
    clearTimeout(timer);
    timer = window.setTimeout(markAgain, PAUSE_MILLISECONDS);
  });
  showWork();

  const title = element("h3", {}, element("small", {}, "Exercise"), " ", name);
  const buttons = element("footer", {}, again, button("Your work", openWorkDialog));
  host.id = `${host.closest("article")!.id}/exercise-${name}`;
  host.append(
    element("header", {}, title, badge),
    notice,
    preview?.element ?? "",
    editor.element,
    verdict,
    buttons,
  );
}

/** What the reader's shaders draw, in a wipe against the right ones. */
class Preview {
  readonly element = element("figure", { class: "demo" });
  private readonly state: DemoState;

  constructor(
    private readonly exercise: string,
    scene: string[],
  ) {
    this.state = new DemoState(scene, RIGHT_ANSWER);
    this.state.otherEdits = JSON.parse(shaders_of(exercise));
    this.state.edits = JSON.parse(shaders_of(exercise, "{}"));
    const picture = new Picture(this.state, this.element);
    this.element.append(picture.element, picture.notice);
  }

  update(): void {
    try {
      const edits = JSON.parse(shaders_of(this.exercise, JSON.stringify(answers())));
      this.state.change(() => (this.state.edits = edits));
    } catch {
      // The mark says why they do not compile, and the last picture stays.
    }
  }
}

async function markOf(exercise: Exercise): Promise<Mark | undefined> {
  if (!isStarted(exercise)) return undefined;
  try {
    return await marker.call("mark", exercise.name, answers());
  } catch (error) {
    return { pass: false, mistake: "not marked", place: null, message: messageOf(error) };
  }
}

/** A mark's message is sentences, with `code` in them, and indented tables of numbers. */
function paragraphs(message: string): HTMLElement[] {
  const blocks = message.match(/(^ .*\n?)+|.+/gm) ?? [];
  return blocks.map((block) => {
    if (block.startsWith(" "))
      return element("pre", { tabindex: 0 }, block.replace(/^ {1,4}/gm, ""));
    const pieces = block.split(/`([^`]*)`/);
    return element(
      "p",
      {},
      ...pieces.map((text, index) => (index % 2 ? element("code", {}, text) : text)),
    );
  });
}
