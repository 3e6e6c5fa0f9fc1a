// One Markdown file as a page of the book. docs/book.md lists the comments that steer it.

import { createRequire } from "node:module";

import katex from "katex";
import MarkdownIt, { type StateCore, type Token } from "markdown-it";

import { highlight } from "../page/highlight.ts";
import { type Links, pageId, picture } from "./links.ts";
import { readText } from "./paths.ts";

export interface Page {
  id: string;
  title: string;
  sections: { id: string; title: string }[];
  html: string;
}

// Its types describe an ES module, which it is not.
const katexPlugin = createRequire(import.meta.url)("@vscode/markdown-it-katex").default;

export const escape = new MarkdownIt().utils.escapeHtml;

/** Pages that the course only refers to go without their photographs, which would fill the file. */
export function renderPage(path: string, links: Links, hasPhotographs: boolean): Page {
  const page: Page = { id: pageId(path), title: "", sections: [], html: "" };
  const markdown = new MarkdownIt({ html: true, typographer: true }).disable("replacements");
  markdown.use(katexPlugin, { throwOnError: true });
  markdown.core.ruler.push("headings", (state) => nameHeadings(state.tokens, page));
  markdown.core.ruler.push("boxes", drawBoxes);

  const rules = markdown.renderer.rules;
  rules.fence = (tokens, index) => {
    const { info, content } = tokens[index];
    return info === "math" ? equations(content) : listing(content, info);
  };
  rules.link_open = (tokens, index) => {
    const address = links.address(path, String(tokens[index].attrGet("href")));
    return address === undefined ? "<a>" : `<a href="${escape(address)}">`;
  };
  rules.image = (tokens, index) => {
    const [link, words] = [String(tokens[index].attrGet("src")), escape(tokens[index].content)];
    const isDiagram = link.endsWith(".svg");
    if (!isDiagram && !hasPhotographs) return "";
    const kind = isDiagram ? "diagram" : "photograph";
    return `<img class="${kind}" alt="${words}" src="${picture(path, link)}">`;
  };
  rules.table_open = () => '<div class="table"><table>';
  rules.table_close = () => "</table></div>";

  page.html = markdown.render(followComments(readText(path), links));
  if (page.html.includes("katex-error")) throw new Error(`${path}: a formula cannot be typeset`);
  page.title ||= path;
  return page;
}

/** Equations that `\qquad` sets side by side go one below the other where the column is narrow. */
function equations(tex: string): string {
  const pieces = [""];
  let depth = 0;
  for (const [word] of tex.matchAll(/\\[a-z]+|\\?[^]/gi)) {
    if (["{", "\\begin", "\\left"].includes(word)) depth++;
    if (["}", "\\end", "\\right"].includes(word)) depth--;
    if (word === "\\qquad" && depth === 0) pieces.push("");
    else pieces[pieces.length - 1] += word;
  }
  const filled = pieces.filter((piece) => piece.trim() !== "");
  const html = filled.map((piece) => katex.renderToString(piece, { displayMode: true }));
  return `<div class="equations">${html.join("")}</div>\n`;
}

function listing(code: string, language: string): string {
  let html = "";
  highlight(code.trimEnd(), language, (text, style) => {
    html += style === "" ? escape(text) : `<span class="${style}">${escape(text)}</span>`;
  });
  // An empty line would end the block of HTML in which a listing may stand.
  return `<pre><code>${html.replaceAll("\n", "&#10;")}</code></pre>\n`;
}

/** Replaces the comments that are meant for the book with what they ask for. */
function followComments(text: string, links: Links): string {
  const DEMO = /^<!-- demo:?(.*?)-->\n+```sh\n([^]*?)```/gm;
  return text
    .replace(/^<!-- not in the book -->\n[^]*?^<!-- end -->/gm, "")
    .replace(/(?<!`)<!-- not in the book -->[^]*?<!-- end -->/g, "")
    .replace(/(?<!`)<!-- in the book:\s([^]*?)\s?-->/g, "$1")
    .replace(/^Next: .*\n*$(?![^])/m, "")
    .replace(/^<!-- exercise: (\S+) -->/gm, '\n<div class="exercise" data-exercise="$1"></div>\n')
    .replace(/^<!-- listing: (\S+) .*-->/gm, (_, path: string) => {
      return `<div class="file"><a href="${links.source(path)}">${path}</a></div>\n`;
    })
    .replace(DEMO, (_, options: string, commands: string) => {
      const command = commands.replaceAll("\\\n", "").trim().split("\n").at(-1)!;
      const words = command
        .replace(/ #.*| --shaders \S+/g, "")
        .replaceAll('"', "")
        .split(/ +/)
        .slice(1);
      const data = `data-demo="${escape(words.join(" "))}" data-options="${escape(options.trim())}"`;
      return `<figure class="demo" ${data}>${listing(commands, "sh").trim()}</figure>\n`;
    });
}

/** Gives each heading the anchor that it has on a repository's page, after the page's own name. */
function nameHeadings(tokens: Token[], page: Page): void {
  for (const [index, token] of tokens.entries()) {
    if (token.type !== "heading_open") continue;
    const title = tokens[index + 1].children!.map((child) => child.content).join("");
    const anchor = title.toLowerCase().replace(/[^\p{L}\p{N} _-]/gu, "");
    const id = `${page.id}/${anchor.replaceAll(" ", "-")}`;
    token.attrSet("id", id);
    if (token.tag === "h1") page.title = title;
    if (token.tag === "h2") page.sections.push({ id, title });
  }
}

/** Puts a box round each "Try it" or "Question", and the code, pictures and answer after it. */
function drawBoxes(state: StateCore): void {
  const html = (content: string) => {
    return Object.assign(new state.Token("html_block", "", 0), { content, block: true });
  };
  const tokens: Token[] = [];
  let isInBox = false;
  // How many <details> and <figure> elements are open, whose paragraphs all belong to the box.
  let depth = 0;
  for (const [index, token] of state.tokens.entries()) {
    if (token.level === 0 && token.nesting >= 0 && depth === 0) {
      const text = token.type === "paragraph_open" ? state.tokens[index + 1].content : "";
      const isPart = /^(<details|<figure|<div class="file"|!\[)/.test(text || token.content);
      if (isInBox && !isPart && token.type !== "fence") {
        tokens.push(html("</div>"));
        isInBox = false;
      }
      if (/^\*\*(Try it|Question)\.\*\*/.test(text)) {
        tokens.push(html('<div class="box">'));
        isInBox = true;
      }
    }
    if (token.type === "html_block") {
      depth += token.content.match(/<(details|figure)\b/g)?.length ?? 0;
      depth -= token.content.match(/<\/(details|figure)>/g)?.length ?? 0;
    }
    tokens.push(token);
  }
  state.tokens = isInBox ? [...tokens, html("</div>")] : tokens;
}
