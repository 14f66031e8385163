// Reads the report of failing.txtar and of a scenario that passes, and may save a picture of it.
// Usage: node report.js INDEX.html [PICTURE.png]
import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { checkLayouts, inBrowser, shown } from "./browser.js";

await inBrowser(pathToFileURL(process.argv[2]).href, async (page) => {
  const chosen = page.getByRole("option", { selected: true });
  const screen = page.getByLabel("Screens");
  assert.equal(await page.locator("nav a").first().innerText(), "failing\nfailed");
  if (process.argv[3]) {
    await page.setViewportSize({ width: 1440, height: 740 });
    await page.keyboard.press("f");
    await page.screenshot({ path: process.argv[3] });
  }
  await checkLayouts(page, "report", () => shown(page, "now run the linter"));

  // Stepping from the start passes the trust gate, and ends on the prompt that was never submitted.
  await page.getByRole("listbox").press("Home");
  assert.equal(await screen.innerText(), "");
  let sawGate = false;
  while (!(await chosen.getAttribute("class"))?.includes("failed")) {
    await page.keyboard.press("ArrowRight");
    sawGate ||= /trust/i.test(await screen.innerText());
  }
  assert.ok(sawGate);
  await shown(page, "now run the linter");

  // Markup in a prompt is text.
  await shown(page, "fix the <button> test");
  assert.equal(await page.locator("#panes button, #timeline button").count(), 0);

  await page.getByLabel("tmux calls").uncheck();
  await page.getByRole("button", { name: "Back" }).click();
  await page.getByRole("button", { name: "Jump to failure" }).click();
  assert.match(await chosen.innerText(), /failed/);
  await page.getByRole("button", { name: "Back" }).click();
  await page.getByRole("button", { name: "Play" }).click();
  await page.locator(".failed[aria-selected]").waitFor();

  await page.locator("nav a").nth(1).click();
  await page.locator("#outcome", { hasText: "passed" }).waitFor();
});
