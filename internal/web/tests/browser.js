import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

const patience = Number(process.env.PATIENCE ?? 60_000);

export const laptop = { width: 1280, height: 720 };
export const phone = { width: 390, height: 780 };

/** @type {string[]} what the page has logged as an error, or asked of another host, since the last point */
const problems = [];

/**
 * Runs tests on one page of one Chromium.
 * @param {(page: Page) => Promise<void>} tests
 */
export async function inBrowser(tests) {
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
  try {
    const context = await browser.newContext({ viewport: laptop, permissions: ["clipboard-read", "clipboard-write"] });
    const page = await context.newPage();
    context.setDefaultTimeout(patience);
    /** @param {string} address */
    const checkHost = (address) => ["", "127.0.0.1"].includes(new URL(address).hostname) || problems.push(address);
    // Some tests take the server away, which the browser logs by itself.
    const isRefusal = /^(Failed to load resource|WebSocket connection to)/;
    page.on("console", (line) => line.type() === "error" && !isRefusal.test(line.text()) && problems.push(line.text()));
    page.on("pageerror", (error) => problems.push(String(error)));
    page.on("request", (request) => checkHost(request.url()));
    page.on("websocket", (socket) => checkHost(socket.url()));
    await tests(page);
  } finally {
    await browser.close();
  }
}

/**
 * One test. It also fails if the page logs an error, or asks for anything from another host.
 * @param {Page} page
 * @param {string} name
 * @param {() => Promise<unknown>} check
 */
export function point(page, name, check) {
  return test(name, async (t) => {
    await page.setViewportSize(laptop);
    await check().catch(async (error) => {
      t.diagnostic((await page.locator("body").innerText()).replace(/\s+/g, " ").slice(0, 3000));
      throw error;
    });
    assert.deepEqual(problems.splice(0), []);
  });
}

/**
 * Checks that the page fits a phone and a laptop, with no text too small to read. With
 * SCREENSHOTS set to a folder, it saves a picture of each there, in both themes.
 * @param {Page} page
 * @param {string} name
 * @param {() => Promise<unknown>} settled waits until the page has taken its new size
 */
export async function checkLayouts(page, name, settled) {
  for (const size of [phone, laptop]) {
    await page.setViewportSize(size);
    await settled();
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), size.width);
    const smallest = await page.evaluate(() => {
      const visible = [...document.querySelectorAll("body *")].filter((node) => node.checkVisibility());
      return Math.min(...new Set(visible.map((node) => parseFloat(getComputedStyle(node).fontSize))));
    });
    assert.ok(smallest >= 12, `some text is ${smallest}px`);
    for (const colorScheme of process.env.SCREENSHOTS ? /** @type {const} */ (["dark", "light"]) : []) {
      await page.emulateMedia({ colorScheme });
      await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}-${size.width}-${colorScheme}.png` });
    }
  }
}

/**
 * Waits until a row of a screen holds the text.
 * @param {Page | import("playwright-core").Locator} within
 * @param {string | RegExp} text
 */
export function shown(within, text) {
  return within.locator(".rows .row", { hasText: text }).first().waitFor();
}

/**
 * Waits until a function gives the wanted value, and fails with the last one if it never does.
 * @template T
 * @param {() => T | Promise<T>} read
 * @param {T} wanted
 */
export async function becomes(read, wanted) {
  const deadline = Date.now() + patience;
  let value = await read();
  while (!isDeepStrictEqual(value, wanted) && Date.now() < deadline) value = await setTimeout(30).then(read);
  assert.deepEqual(value, wanted);
}

/** A new folder, inside the one that the Go test removes. */
export const newFolder = () => mkdtempSync(join(process.env.SCRATCH ?? tmpdir(), "t"));

/**
 * Runs a program to its end, whatever its status, and returns all that it printed.
 * @param {string[]} argv
 * @param {import("node:child_process").ExecFileOptions} [options]
 * @returns {Promise<string>}
 */
export function output([program, ...args], options) {
  return new Promise((resolve) => {
    execFile(program, args, { cwd: import.meta.dirname, ...options }, (_, out, errors) => resolve(`${out}${errors}`));
  });
}

/**
 * Starts a program, and waits for the first thing that it prints.
 * @param {string[]} argv
 * @param {import("node:child_process").SpawnOptionsWithoutStdio} [options]
 */
export async function started([program, ...args], options) {
  const child = spawn(program, args, { cwd: import.meta.dirname, ...options });
  let errors = "";
  child.stderr.on("data", (text) => (errors += text));
  const ended = once(child, "exit");
  const [first] = await Promise.race([once(child.stdout, "data"), ended]);
  assert.equal(child.exitCode, null, errors);
  /** @param {NodeJS.Signals} [signal] */
  const stop = (signal) => (child.kill(signal), ended);
  return { child, first: String(first).trim(), stop, errors: () => errors };
}
