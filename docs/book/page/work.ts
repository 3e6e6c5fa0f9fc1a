// The reader's answers, which the browser's local storage keeps. docs/book.md has the format.
//
// Each edited file has a key of its own, so two tabs never write over each other's other files.

import type { Texts } from "./worker.ts";

const PREFIX = "envbump.answer.";
const VERSION = 1;

const edited: Texts = Object.create(null);
/** Files whose stored record this book cannot read. It leaves those records as they are. */
const foreign = new Set<string>();
/** Files whose last edit could not be stored. */
const unstored = new Set<string>();
const listeners: (() => void)[] = [];
let hasStorage = true;

try {
  for (const key of Object.keys(localStorage)) read(key);
  // Some browsers have a storage that takes nothing.
  localStorage.setItem("envbump.trial", "trial");
  localStorage.removeItem("envbump.trial");
} catch {
  hasStorage = false;
}

// This event tells of what another tab has stored.
addEventListener("storage", ({ key }) => {
  if (key === null) for (const file of Object.keys(edited)) unstored.add(file);
  else read(key);
  tellListeners();
});

addEventListener("beforeunload", (event) => unstored.size > 0 && event.preventDefault());

function read(key: string): void {
  if (!key.startsWith(PREFIX)) return;
  const [file, stored] = [key.slice(PREFIX.length), localStorage.getItem(key)];
  foreign.delete(file);
  if (stored === null) {
    delete edited[file];
    return;
  }
  try {
    const { version, text } = JSON.parse(stored);
    if (version === VERSION && typeof text === "string") edited[file] = text;
    else foreign.add(file);
  } catch {
    foreign.add(file);
  }
}

/** The text of each file that differs from its starter. */
export function answers(): Readonly<Texts> {
  return edited;
}

export function setAnswer(file: string, text: string, starter: string): void {
  if (text === starter) delete edited[file];
  else edited[file] = text;

  unstored.add(file);
  try {
    if (!foreign.has(file)) {
      if (text === starter) localStorage.removeItem(PREFIX + file);
      else localStorage.setItem(PREFIX + file, JSON.stringify({ version: VERSION, text }));
      unstored.delete(file);
    }
  } catch {
    hasStorage = false;
  }
  tellListeners();
}

/** Why edits to these files will not outlast the page, if they will not. */
export function storageWarning(files: string[]): string | undefined {
  if (files.some((file) => foreign.has(file))) {
    return "A newer book has stored this answer, and this one will not write over it. What you type here is gone when you close the page.";
  }
  if (!hasStorage || files.some((file) => unstored.has(file))) {
    return "This browser will not store your work, which is gone when you close the page.";
  }
  return undefined;
}

/** Once the work is in a zip, closing the page loses nothing. */
export function noteSavedAsZip(): void {
  unstored.clear();
}

export function onWorkChange(listener: () => void): void {
  listeners.push(listener);
}

function tellListeners(): void {
  for (const listener of listeners) listener();
}
