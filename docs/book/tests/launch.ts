// Starts the system's Chromium, or the one that CHROMIUM names.

import { execFileSync } from "node:child_process";

import { type Browser, chromium } from "playwright-core";

/** WebGL on the system's own driver, which is the one that `envbump render` draws with. */
const SYSTEM_DRIVER = ["--use-angle=gl-egl", "--ignore-gpu-blocklist", "--enable-gpu"];

/** What Chromium does on a machine with no GPU: it paints on the CPU, and has its own WebGL. */
export const SOFTWARE = ["--disable-gpu", "--enable-unsafe-swiftshader"];

export function launch(flags = SYSTEM_DRIVER): Promise<Browser> {
  const onPath = () =>
    execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath(),
    args: process.platform === "linux" ? flags : [],
  });
}
