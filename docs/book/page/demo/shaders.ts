// The editor for a demo's shaders, which draw as soon as they compile.

import { button } from "../controls.ts";
import { download, element } from "../dom.ts";
import { Editor } from "../editor.ts";
import { zipFolder } from "../zip.ts";
import type { DemoState } from "./state.ts";

const PAUSE_MILLISECONDS = 300;
const NOTE = "Edits last until the page is closed. Loops stop after 1000 turns in all.";

export class ShaderEditor {
  readonly element = element("div", { class: "shaders" });
  private readonly errors = element("pre", {
    class: "errors",
    role: "status",
    tabindex: 0,
    hidden: true,
  });
  private editor!: Editor;

  constructor(state: DemoState, first?: string) {
    let timer = 0;
    const onEdit = (file: string, text: string) => {
      if (text === state.about.shaders[file]) delete state.edits[file];
      else state.edits[file] = text;
      clearTimeout(timer);
      timer = window.setTimeout(() => state.change(() => {}), PAUSE_MILLISECONDS);
    };
    const undo = button("Undo all edits", () => {
      for (const [file, text] of Object.entries(state.about.shaders)) this.editor.set(file, text);
      state.change(() => (state.edits = {}));
    });
    const save = button("Save them for the command", () => {
      download("shaders.zip", zipFolder("shaders", state.edits));
    });
    const buttons = element("div", { class: "row" }, undo, save);

    const note = element("p", { class: "note" }, NOTE);

    let variant = "";
    state.onChange(() => {
      buttons.hidden = Object.keys(state.edits).length === 0;
      if (variant === state.about.variant) return;
      variant = state.about.variant;
      const files = Object.entries(state.about.shaders);
      const texts = files.map(([file, text]) => [file, state.edits[file] ?? text]);
      this.editor = new Editor(Object.fromEntries(texts), onEdit, first);
      this.element.replaceChildren(this.editor.element, this.errors, note, buttons);
    });
  }

  report(message: string): void {
    if (message === "" && this.errors.hidden) return;
    this.errors.textContent = message;
    this.errors.hidden = message === "";
    this.editor.showErrors(message);
  }
}
