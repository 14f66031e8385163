import assert from "node:assert/strict";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

/**
 * Runs a test in Chromium on the page at url. It fails if the page logs an
 * error or asks for anything from another host.
 * @param {string} url
 * @param {(page: Page) => Promise<void>} test
 */
export async function inBrowser(url, test) {
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
    page.setDefaultTimeout(60_000);
    /** @type {string[]} */
    const problems = [];
    /** @param {string} address */
    const checkHost = (address) => new URL(address).host === new URL(url).host || problems.push(`asked for ${address}`);
    page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
    page.on("pageerror", (error) => problems.push(String(error)));
    page.on("request", (request) => checkHost(request.url()));
    page.on("websocket", (socket) => checkHost(socket.url()));
    await page.goto(url);
    await test(page).catch(async (error) => {
      console.error(problems, await page.locator("body").innerText());
      throw error;
    });
    assert.deepEqual(problems, []);
  } finally {
    await browser.close();
  }
}

/**
 * Checks that the page fits a laptop and a phone, in both themes. With
 * SCREENSHOTS set to a folder, it saves a picture of each there.
 * @param {Page} page
 * @param {string} name
 * @param {() => Promise<unknown>} settled waits until the page has taken its new size
 */
export async function checkLayouts(page, name, settled) {
  for (const [width, height] of [[390, 780], [1280, 720]]) {
    await page.setViewportSize({ width, height });
    await settled();
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
    for (const colorScheme of /** @type {const} */ (["dark", "light"])) {
      await page.emulateMedia({ colorScheme });
      if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}-${width}-${colorScheme}.png` });
    }
  }
}

/**
 * Waits until a row of a screen holds the text.
 * @param {Page} page
 * @param {string | RegExp} text
 */
export function shown(page, text) {
  return page.locator(".rows .row", { hasText: text }).first().waitFor();
}
