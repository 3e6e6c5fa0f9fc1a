// A live demo: its picture, the few controls that its lesson asks for, and all the rest under More.

import { button, choice, menu, slider, toggle } from "../controls.ts";
import { element } from "../dom.ts";
import type { Frame } from "../worker.ts";
import { Picture } from "./picture.ts";
import { ShaderEditor } from "./shaders.ts";
import { DemoState, NO_WIPE, type Parameter, RECORDED } from "./state.ts";

const NO_VIEW = "colour";

export function startDemo(host: HTMLElement): void {
  const options = new URLSearchParams(host.dataset.options!.replaceAll(" ", "&"));
  const list = (key: string) => options.get(key)?.split(",") ?? [];
  const state = new DemoState(host.dataset.demo!.split(" "), options.get("wipe") ?? NO_WIPE);
  const picture = new Picture(state, host);

  const asked = list("sliders").flatMap((name) => sliders(state, name));
  if (list("switches").includes("swap-order")) asked.push(orderSwitch(state));
  const matrices = list("matrices").map(matrix);
  const views = viewMenu(state);
  const isAboutViews = state.about.view !== null;

  let editor = options.has("edit") ? new ShaderEditor(state, options.get("edit")!) : undefined;
  const more = element("div", { class: "more", hidden: true });
  const open = button("More", () => {
    if (more.childElementCount === 0) {
      more.append(...settings(state, isAboutViews ? "" : views.element));
      if (editor === undefined) more.append((editor = new ShaderEditor(state)).element);
      more.append(command(state));
    }
    more.hidden = !more.hidden;
    open.ariaExpanded = String(!more.hidden);
  });
  open.ariaExpanded = "false";

  picture.onFrame = (frame) => {
    editor?.report(typeof frame === "string" ? frame : frame.warnings.join("\n"));
    if (typeof frame === "string") return;
    for (const each of [...matrices, views]) each.show(frame);
  };
  host.replaceChildren(
    picture.element,
    picture.notice,
    element(
      "div",
      { class: "row main" },
      playButton(state),
      variants(state),
      isAboutViews ? views.element : "",
      open,
    ),
    element("div", { class: "sliders" }, ...asked),
    element("div", { class: "matrices" }, ...matrices.map((each) => each.element)),
    editor?.element ?? "",
    more,
  );
}

function playButton(state: DemoState): HTMLElement {
  const play = button("", () => state.move(() => (state.isPlaying = !state.isPlaying)));
  play.classList.add("play");
  state.onChange(() => {
    play.textContent = state.isPlaying ? "Pause" : "Play";
    play.classList.toggle("playing", state.isPlaying);
  });
  return play;
}

function variants(state: DemoState): HTMLElement | string {
  const { variants: options, variant: value } = state.about;
  if (options.length === 1) return "";
  const made = choice({
    label: "Variant",
    options,
    value,
    onInput: (name) => state.setVariant(name),
  });
  state.onChange(() => made.set(state.about.variant));
  return made;
}

/** A slider for each number of a parameter, or for the one that `translate.x` names. */
function sliders(state: DemoState, asked: string): HTMLElement[] {
  const [name, part] = asked.split(".");
  const now = (): Parameter | undefined =>
    state.about.parameters.find((each) => each.name === name);
  const parameter = now();
  if (parameter === undefined) throw new Error(`${state.about.name} has no parameter ${name}`);
  const [min, max] = parameter.range;
  const letters = /^(eta|background)|colour/.test(name) ? "rgba" : "xyzw";

  return parameter.value.flatMap((value, index) => {
    if (part !== undefined && part !== "xyzw"[index] && part !== "rgba"[index]) return [];
    const isVector = parameter.value.length > 1;
    const made = slider({
      label: isVector ? `${name} ${letters[index]}` : name,
      colour: isVector ? ["red", "green", "blue"][index] : undefined,
      min,
      max,
      step: parameter.is_whole ? 1 : undefined,
      value,
      onInput(number) {
        state.move((scene) => scene.set(name, Float32Array.from(now()!.value.with(index, number))));
      },
    });
    made.title = parameter.meaning;
    state.onChange(() => {
      made.hidden = now() === undefined;
      made.set(now()?.value[index] ?? value);
    });
    return [made];
  });
}

function orderSwitch(state: DemoState): HTMLElement {
  const onInput = (isOn: boolean) => state.move((scene) => scene.set_swap_order(isOn));
  const made = toggle({ label: "Swap translate and rotate", value: false, onInput });
  state.onChange(() => made.set(state.about.swap_order === true));
  return made;
}

/** One of the frame's matrices. The entries that the last change moved light up. */
function matrix(name: string) {
  const cells = Array.from({ length: 16 }, () => element("span", {}, "·"));
  const show = (frame: Frame) => {
    const texts = frame.matrices[name].map((number) =>
      number
        .toFixed(2)
        .replace(/^-(0\.00)$/, "$1")
        .replace("-", "−"),
    );
    if (texts.every((text, index) => text === cells[index].textContent)) return;
    for (const [index, cell] of cells.entries()) {
      cell.classList.toggle(
        "changed",
        cell.textContent !== texts[index] && cell.textContent !== "·",
      );
      cell.textContent = texts[index];
    }
  };
  return {
    element: element("div", {}, element("b", {}, name), element("div", {}, ...cells)),
    show,
  };
}

/** The views that the shaders can give are known once a frame has been drawn. */
function viewMenu(state: DemoState) {
  const holder = element("span");
  let offered = "";
  const show = (frame: Frame) => {
    const value = state.about.view ?? NO_VIEW;
    if (offered === `${frame.views} ${value}`) return;
    offered = `${frame.views} ${value}`;
    const hadFocus = holder.contains(document.activeElement);
    const onInput = (view: string) =>
      state.move((scene) => scene.set_view(view === NO_VIEW ? undefined : view));
    holder.replaceChildren(
      menu({ label: "View", options: [NO_VIEW, ...frame.views], value, onInput }),
    );
    if (hadFocus) holder.querySelector("select")!.focus();
  };
  return { element: holder, show };
}

function settings(state: DemoState, views: HTMLElement | string): HTMLElement[] {
  const menus = [views];
  for (const [flag, { value, options }] of Object.entries(state.about.assets)) {
    const onInput = (name: string) => state.move((scene) => scene.set_asset(flag, name));
    const made = menu({ label: flag === "--env" ? "Sky" : "Mesh", options, value, onInput });
    state.onChange(() => made.set(state.about.assets[flag].value));
    menus.push(made);
  }
  const options = [
    NO_WIPE,
    ...(state.about.variants.length > 1 ? state.about.variants : []),
    RECORDED,
  ];
  const wipe = menu({
    label: "Wipe",
    options,
    value: state.wipe,
    onInput: (name) => state.setWipe(name),
  });
  state.onChange(() => wipe.set(state.wipe));

  // Another variant may have other parameters.
  const all = element("div", { class: "sliders" });
  const listed = new Set<string>();
  state.onChange(() => {
    for (const { name } of state.about.parameters) {
      if (listed.has(name)) continue;
      listed.add(name);
      all.append(...sliders(state, name));
    }
  });
  const last = element(
    "div",
    { class: "row" },
    button("Reset", () => state.reset()),
  );
  if (state.about.swap_order !== null) last.prepend(orderSwitch(state));
  return [element("div", { class: "row" }, ...menus, wipe), all, last];
}

/** The command that opens the same scene in the program's window. */
function command(state: DemoState): HTMLElement {
  const text = element("code");
  const copy = button("Copy", async () => {
    getSelection()!.selectAllChildren(text);
    try {
      await navigator.clipboard.writeText(text.textContent);
      copy.textContent = "Copied";
    } catch {
      copy.textContent = "Press Ctrl+C";
    }
  });
  state.onChange(() => {
    const shaders = Object.keys(state.edits).length > 0 ? ["--shaders", "shaders"] : [];
    text.textContent = ["envbump", ...state.scene.arguments(), ...shaders].join(" ");
    copy.textContent = "Copy";
  });
  return element("div", { class: "command" }, text, copy);
}
