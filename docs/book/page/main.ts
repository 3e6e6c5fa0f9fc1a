// Starts the book. The text needs none of this; each page comes alive when it is first opened.

import "katex/dist/katex.css";
import "./styles/theme.css";
import "./styles/layout.css";
import "./styles/text.css";
import "./styles/controls.css";
import "./styles/demo.css";
import "./styles/exercise.css";
import "./styles/print.css";

import startWasm from "#wasm";

import { startDemo } from "./demo/demo.ts";
import { find, findAll, messageOf } from "./dom.ts";
import { startExercise } from "./exercise.ts";
import { type Figures, startFigure } from "./figure.ts";
import { startNavigation } from "./navigation.ts";
import { program } from "./packed.ts";
import { startSearch } from "./search.ts";
import { startWorkDialog } from "./work-dialog.ts";

const THEME_KEY = "envbump.theme";

export function start(figures: Figures): void {
  startTheme();
  startSearch();
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.addEventListener(
      "click",
      (event) => event.target === dialog && closeIfOutside(dialog, event),
    );
  }
  addEventListener("beforeprint", () => {
    const answers = findAll(document, "article.open details:not([open], .more)");
    for (const each of answers) each.toggleAttribute("open");
    const foldAgain = () => answers.forEach((each) => each.removeAttribute("open"));
    addEventListener("afterprint", foldAgain, { once: true });
  });

  const isReady = startProgram();
  const started = new Set<HTMLElement>();
  void startNavigation(async (page) => {
    if (!(await isReady) || started.has(page)) return;
    started.add(page);
    for (const host of findAll(page, "[data-figure]")) startFigure(host, figures);
    for (const host of findAll(page, "[data-demo]")) startDemo(host);
    for (const host of findAll(page, "[data-exercise]")) startExercise(host);
    page.classList.add("started");
  });
}

async function startProgram(): Promise<boolean> {
  try {
    await startWasm({ module_or_path: await program() });
    startWorkDialog();
    return true;
  } catch (error) {
    find("#trouble").hidden = false;
    find("#trouble").textContent =
      "This browser cannot run the figures, demos and exercises, which need WebAssembly. " +
      `The text and the stills are all here. (${messageOf(error)})`;
    return false;
  }
}

/** The theme follows the system's, until the reader picks one. */
function startTheme(): void {
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const follow = () => (root.dataset.theme = system.matches ? "dark" : "light");
  follow();
  system.addEventListener("change", follow);
  find("#theme").addEventListener("click", () => {
    root.dataset.theme = root.dataset.theme === "dark" ? "light" : "dark";
    ifStorageWorks(() => localStorage.setItem(THEME_KEY, root.dataset.theme!));
  });
  ifStorageWorks(
    () => (root.dataset.theme = localStorage.getItem(THEME_KEY) ?? root.dataset.theme),
  );
}

function ifStorageWorks(use: () => void): void {
  try {
    use();
  } catch {
    // The choice of theme then lasts until the page is closed.
  }
}

/** A click on a dialog's backdrop comes to the dialog, as one on its padding does. */
function closeIfOutside(dialog: HTMLDialogElement, { clientX, clientY }: MouseEvent): void {
  const { left, right, top, bottom } = dialog.getBoundingClientRect();
  if (clientX < left || clientX > right || clientY < top || clientY > bottom) dialog.close();
}
