// Finds the sections that hold every word of a query.

import { element, find, findAll } from "./dom.ts";

const MOST_RESULTS = 20;

interface Section {
  id: string;
  page: string;
  title: string;
  text: string;
}

export function startSearch(): void {
  const dialog = find<HTMLDialogElement>("#search");
  const input = find<HTMLInputElement>("#search input");
  let sections: Section[] | undefined;

  const open = () => {
    dialog.showModal();
    input.select();
  };
  find("#open-search").addEventListener("click", open);
  addEventListener("keydown", (event) => {
    const isTyping = (event.target as Element).closest("[type=search], [contenteditable]") !== null;
    if (event.key !== "/" || isTyping || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    open();
  });
  input.addEventListener("input", () => show((sections ??= readSections()), input.value));
  dialog.addEventListener("keydown", (event) => {
    const stops = [input, ...findAll(dialog, "a")];
    const place = stops.indexOf(event.target as HTMLElement);
    if (event.key === "ArrowDown") stops[place + 1]?.focus();
    else if (event.key === "ArrowUp") stops[place - 1]?.focus();
    else if (event.key === "Enter" && place === 0) stops[1]?.click();
    else if (event.key === "Escape") dialog.close();
    else return;
    event.preventDefault();
  });
}

function readSections(): Section[] {
  const sections: Section[] = [];
  for (const page of findAll(document, "main > article:not(#source)")) {
    for (const part of findAll(page, ":scope > :not(.turn, .exercise)")) {
      if (/^H\d$/.test(part.tagName)) {
        sections.push({
          id: part.id,
          page: page.dataset.title!,
          title: part.textContent,
          text: "",
        });
      } else if (sections.length > 0) {
        sections.at(-1)!.text += ` ${textOf(part)}`;
      }
    }
  }
  return sections;
}

/** Without the controls of figures, and with each formula once. */
function textOf(node: Node): string {
  if (node instanceof Element && node.matches(".live, .demo, .katex-mathml")) return "";
  return node instanceof Text ? node.data : [...node.childNodes].map(textOf).join("");
}

function show(sections: Section[], query: string): void {
  const words = query.toLowerCase().match(/\S+/g) ?? [];
  const scored = sections.map((section) => ({ section, score: score(section, words) }));
  const found = scored.filter((each) => each.score > 0).sort((a, b) => b.score - a.score);
  const results = found.slice(0, MOST_RESULTS).map(({ section }) => result(section, words[0]!));
  find("#search ol").replaceChildren(...results);
  const count = found.length === 1 ? "1 section" : `${found.length || "No"} sections`;
  find("#search p").textContent = words.length > 0 ? count : "";
}

function score(section: Section, words: string[]): number {
  let sum = 0;
  for (const word of words) {
    const inText = section.text.toLowerCase().split(word).length - 1;
    const points = Math.min(inText, 5) + (section.title.toLowerCase().includes(word) ? 10 : 0);
    if (points === 0) return 0;
    sum += points;
  }
  return sum;
}

function result({ id, page, title, text }: Section, word: string): HTMLElement {
  const start = text.toLowerCase().indexOf(word);
  const excerpt = element("span", {}, `${text.slice(0, 130)}…`);
  if (start >= 0) {
    const end = start + word.length;
    const before =
      start > 50 ? text.slice(start - 50, start).replace(/^\S*/, "…") : text.slice(0, start);
    const match = element("mark", {}, text.slice(start, end));
    excerpt.replaceChildren(before, match, `${text.slice(end, end + 80)}…`);
  }
  const heading = [element("b", {}, title), element("small", {}, page)];
  return element("li", {}, element("a", { href: `#${id}` }, ...heading, excerpt));
}
