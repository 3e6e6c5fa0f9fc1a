// The page that shows a source file or a licence, or lists a folder of them.

import { element, find } from "./dom.ts";
import { highlight } from "./highlight.ts";
import { unpack } from "./packed.ts";

let unpacked: Promise<Record<string, string>> | undefined;

export async function showSource(path: string): Promise<void> {
  const sources = await (unpacked ??= unpack("sources").json());
  const page = find("#source");
  page.dataset.title = path;
  const body = Object.hasOwn(sources, path) ? listing(path, sources[path]) : folder(path, sources);
  page.replaceChildren(element("h1", {}, path), body);
}

function listing(path: string, text: string): HTMLElement {
  const code = element("code");
  highlight(text, path.split(".").at(-1)!, (piece, style) => {
    code.append(style === "" ? piece : element("span", { class: style }, piece));
  });
  return element("pre", {}, code);
}

function folder(path: string, sources: Record<string, string>): HTMLElement {
  const files = Object.keys(sources).filter((each) => each.startsWith(`${path}/`));
  if (files.length === 0) return element("p", {}, "This file is not in the book.");
  const link = (file: string) =>
    element("a", { href: `#source/${file}` }, file.slice(path.length + 1));
  return element("ul", {}, ...files.map((file) => element("li", {}, link(file))));
}
