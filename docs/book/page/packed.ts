// A page that is opened from a file can fetch nothing, so what it needs is packed inside it.

import { find } from "./dom.ts";

export function unpack(name: "wasm" | "worker" | "sources"): Response {
  const text = atob(find(`#packed-${name}`).textContent);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}

let compiled: Promise<WebAssembly.Module> | undefined;

/** envbump itself. The page and each of its workers run an instance of their own. */
export function program(): Promise<WebAssembly.Module> {
  compiled ??= unpack("wasm").arrayBuffer().then(WebAssembly.compile);
  return compiled;
}
