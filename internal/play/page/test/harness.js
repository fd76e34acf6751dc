// Runs the real command, and the chromium that is on PATH.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const root = fileURLToPath(new URL("../../../..", import.meta.url));
export const scratch = mkdtempSync(join(tmpdir(), "dovetail-page-"));

// DOVETAIL names a binary to test. Without it, one is built, with the page that is in dist.
const binary = process.env.DOVETAIL ?? join(scratch, "dovetail");
if (!process.env.DOVETAIL) {
  execFileSync("go", ["build", "-o", binary, "./cmd/dovetail"], { cwd: root });
}

const browser = await chromium.launch({
  executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
});
after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

/** Runs the command in the scratch folder, and returns what it prints. */
export function dovetail(...args) {
  return execFileSync(binary, args, { cwd: scratch, encoding: "utf8", stdio: "pipe", maxBuffer: 2 ** 28 });
}

/** Starts `dovetail play` until the test ends. */
export async function serve(t, args = []) {
  const port = args.includes("--port") ? [] : ["--port", "0"];
  const server = spawn(binary, ["play", "--no-browser", ...port, ...args], { cwd: root });
  t.after(() => server.kill());
  const [address] = await once(createInterface(server.stdout), "line");
  return { server, address };
}

/**
 * Starts `dovetail play ARGS…`, and opens it in a new browser profile with Playwright's options.
 * The test fails if the page throws an error or breaks its content security policy.
 */
export async function play(t, args = [], options = {}) {
  const { server, address } = await serve(t, args);
  const context = await browser.newContext({
    viewport: { width: 1280, height: 860 },
    reducedMotion: "reduce",
    ...options,
  });
  context.setDefaultTimeout(20_000);
  const faults = [];
  context.on("weberror", (fault) => faults.push(fault.error().stack));
  context.on("console", (line) => line.text().includes("Content Security Policy") && faults.push(line.text()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  const page = await context.newPage();
  await page.goto(address);
  await page.getByRole("main").waitFor();
  return { page, context, server, address };
}
