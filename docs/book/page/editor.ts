// An editor for one or more GLSL files, with a tab for each and errors at their lines.

import {
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
  completeAnyWord,
  completeFromList,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import {
  bracketMatching,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { Annotation, EditorState, type Extension } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";

import { choice } from "./controls.ts";
import { element } from "./dom.ts";
import { COLOURS, FUNCTIONS, GLSL, KEYWORDS, TYPES } from "./highlight.ts";
import type { Texts } from "./worker.ts";
import { MOST_BYTES_IN_A_FILE } from "./zip.ts";

/** Marks a change that the reader did not type. */
const FROM_OUTSIDE = Annotation.define<boolean>();

// Tab is left to the browser, so that it never traps a reader who has only a keyboard.
const BASICS: Extension = [
  GLSL,
  syntaxHighlighting(COLOURS),
  lineNumbers(),
  EditorView.lineWrapping,
  history(),
  indentUnit.of("    "),
  indentOnInput(),
  bracketMatching(),
  closeBrackets(),
  autocompletion({
    activateOnTyping: false,
    icons: false,
    override: [completeFromList([...KEYWORDS, ...TYPES, ...FUNCTIONS]), completeAnyWord],
  }),
  keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap]),
];

export class Editor {
  readonly element = element("div", { class: "editor" });
  private readonly views = new Map<string, EditorView>();
  private readonly notice = element("p", { class: "notice", role: "alert", hidden: true });

  constructor(files: Texts, onEdit: (file: string, text: string) => void, first?: string) {
    const names = Object.keys(files);
    for (const name of names) {
      const extensions = [
        BASICS,
        EditorView.contentAttributes.of({ "aria-label": name, tabindex: "0" }),
        EditorState.changeFilter.of(
          ({ newDoc, docChanged }) => !docChanged || this.allows(newDoc.length),
        ),
        EditorView.updateListener.of(({ docChanged, transactions, state }) => {
          const isTyped = !transactions.some((each) => each.annotation(FROM_OUTSIDE));
          if (docChanged && isTyped) onEdit(name, state.doc.toString());
        }),
      ];
      this.views.set(name, new EditorView({ doc: files[name], extensions }));
    }

    const pane = element("div");
    const show = (name: string) => pane.replaceChildren(this.views.get(name)!.dom);
    const value = first !== undefined && names.includes(first) ? first : names[0];
    show(value);
    if (names.length > 1)
      this.element.append(choice({ label: "File", options: names, value, onInput: show }));
    this.element.append(pane, this.notice);
  }

  private allows(length: number): boolean {
    this.notice.hidden = length <= MOST_BYTES_IN_A_FILE;
    this.notice.textContent = `That would take the file past ${MOST_BYTES_IN_A_FILE} characters.`;
    return length <= MOST_BYTES_IN_A_FILE;
  }

  /** Replaces a file's text. The reader can undo it. */
  set(file: string, text: string): void {
    const view = this.views.get(file)!;
    if (view.state.doc.toString() === text) return;
    const changes = { from: 0, to: view.state.doc.length, insert: text };
    view.dispatch({ changes, annotations: FROM_OUTSIDE.of(true), filter: false });
  }

  /** Underlines each place that a message names as `FILE, line N`. */
  showErrors(message: string): void {
    for (const [name, view] of this.views) {
      const diagnostics: Diagnostic[] = [];
      for (const [, file, number] of message.matchAll(/(\S+), line (\d+)/g)) {
        if (file !== name) continue;
        const line = view.state.doc.line(
          Math.max(1, Math.min(Number(number), view.state.doc.lines)),
        );
        const indent = line.text.length - line.text.trimStart().length;
        diagnostics.push({ from: line.from + indent, to: line.to, severity: "error", message });
      }
      view.dispatch(setDiagnostics(view.state, diagnostics));
    }
  }
}
