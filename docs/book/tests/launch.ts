// Starts the system's Chromium, or the one that CHROMIUM names.

import { execFileSync } from "node:child_process";

import { type Browser, chromium } from "playwright-core";

/** WebGL on the system's own driver, which is the one that `envbump render` draws with. */
const SYSTEM_DRIVER = ["--use-angle=gl-egl", "--ignore-gpu-blocklist", "--enable-gpu"];

export function launch(): Promise<Browser> {
  const onPath = () =>
    execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath(),
    args: process.platform === "linux" ? SYSTEM_DRIVER : [],
  });
}
