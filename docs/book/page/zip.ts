// Work as a zip, which holds the same folder as `envbump exercises` writes.

import { strToU8, unzipSync, zipSync } from "fflate";

import type { Texts } from "./worker.ts";

export const MOST_BYTES_IN_A_ZIP = 20_000_000;
export const MOST_BYTES_IN_A_FILE = 64_000;

export function zipFolder(folder: string, files: Texts): Uint8Array {
  const entries = Object.entries(files).map(([name, text]) => [`${folder}/${name}`, strToU8(text)]);
  return zipSync(Object.fromEntries(entries));
}

/** The files with these names, in whatever folder, and the path of each other file with a reason. */
export function unzipFiles(
  bytes: Uint8Array,
  names: string[],
): { files: Texts; ignored: string[] } {
  const ignored: string[] = [];
  const paths = new Map<string, string>();
  const entries = unzipSync(bytes, {
    filter({ name: path, size, originalSize }) {
      if (path.endsWith("/") || path.startsWith("__MACOSX/")) return false;
      const name = path.split(/[/\\]/).at(-1)!.toLowerCase();
      if (!names.includes(name)) ignored.push(`${path} (no exercise has this name)`);
      else if (Math.max(size, originalSize) > MOST_BYTES_IN_A_FILE)
        ignored.push(`${path} (too large)`);
      else if (paths.has(name)) throw new Error(`it has both ${paths.get(name)} and ${path}`);
      else paths.set(name, path);
      return paths.get(name) === path;
    },
  });
  const files: Texts = {};
  for (const [name, path] of paths) {
    files[name] = new TextDecoder().decode(entries[path]).replace(/\r\n?/g, "\n");
  }
  return { files, ignored };
}
