// One page shows at a time. The address names it and a section, as in `#1-transforms/order`.

import { find, findAll } from "./dom.ts";
import { showSource } from "./source.ts";

/** `onOpen` runs when a page has been put on screen, before it is scrolled to its place. */
export async function startNavigation(onOpen: (page: HTMLElement) => Promise<void>): Promise<void> {
  // The browser would restore the scroll before the page that it belongs to is showing.
  history.scrollRestoration = "manual";
  let timer = 0;
  const notePlace = () => {
    clearTimeout(timer);
    history.replaceState({ scroll: scrollY }, "");
  };
  addEventListener("scroll", () => {
    markSection();
    clearTimeout(timer);
    timer = window.setTimeout(notePlace, 300);
  });
  addEventListener("click", (event) => {
    const link = (event.target as Element).closest<HTMLAnchorElement>("a[href^='#']");
    if (link === null) return;
    notePlace();
    showContents(false);
    link.closest("dialog")?.close();
  });
  addEventListener("hashchange", () => {
    clearTimeout(timer);
    void open(onOpen, true);
  });
  addEventListener("resize", letKeysScroll);
  addEventListener("toggle", letKeysScroll, true);
  addEventListener("keydown", (event) => event.key === "Escape" && showContents(false));
  find("#menu").addEventListener("click", () =>
    showContents(find("#menu").ariaExpanded !== "true"),
  );
  find("#skip").addEventListener("click", () => find("#text").focus());
  await open(onOpen, false);
}

async function open(onOpen: (page: HTMLElement) => Promise<void>, takesFocus: boolean) {
  const hash = location.hash;
  const address = new URLSearchParams(`a=${hash.slice(1)}`).get("a")!;
  const scroll: number | undefined = history.state?.scroll;
  const [name] = address.split("/");
  if (name === "source") await showSource(address.slice("source/".length));

  const pages = findAll(document, "main > article");
  const page = pages.find((each) => each.id === name) ?? pages[0];
  for (const each of pages) each.classList.toggle("open", each === page);
  for (const link of findAll(document, ".contents > ol > li > a")) {
    link.ariaCurrent = link.getAttribute("href") === `#${page.id}` ? "page" : null;
  }
  document.title = `${page.dataset.title} · envbump`;
  await onOpen(page);
  if (location.hash !== hash) return;

  const target = address.includes("/") ? document.getElementById(address) : null;
  if (scroll !== undefined || target === null) scrollTo(0, scroll ?? 0);
  else target.scrollIntoView();
  if (takesFocus) {
    const start = target ?? find("#text");
    start.tabIndex = -1;
    start.focus({ preventScroll: true });
  }
  letKeysScroll();
  markSection();
}

function showContents(isShown: boolean): void {
  find("#menu").ariaExpanded = String(isShown);
  find("#contents").classList.toggle("shown", isShown);
  if (isShown) find("#contents a").focus();
}

/** Marks, in the table of contents, the section that is being read. */
function markSection(): void {
  const headings = findAll(document, "article.open h2");
  const last = headings.findLast((each) => each.getBoundingClientRect().top < innerHeight / 3);
  for (const link of findAll(document, ".contents ol ol a")) {
    link.ariaCurrent = link.getAttribute("href") === `#${last?.id}` ? "location" : null;
  }
}

/** What is too wide for the column scrolls sideways, so a keyboard must be able to reach it. */
function letKeysScroll(): void {
  for (const each of findAll(document, "article.open :is(pre, .table, .equations)")) {
    if (each.scrollWidth > each.clientWidth) each.tabIndex = 0;
    else each.removeAttribute("tabindex");
  }
}
