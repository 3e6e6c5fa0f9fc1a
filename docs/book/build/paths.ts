// Where things are. Every path in the build is relative to the repository, with forward slashes.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
export const BOOK = join(ROOT, "target/book/envbump.html");

export function readText(path: string): string {
  return readFileSync(join(ROOT, path), "utf8").replaceAll("\r\n", "\n");
}

export function readBytes(path: string): Buffer {
  return readFileSync(join(ROOT, path));
}
