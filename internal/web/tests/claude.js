// Uses a fake Claude through the page, from its trust gate to a reply.
// Usage: node claude.js URL NAME, where NAME is its entry in the list
import assert from "node:assert/strict";
import { checkLayouts, inBrowser, shown } from "./browser.js";

const [url, name] = process.argv.slice(2);

await inBrowser(url, async (page) => {
  await page.getByRole("link", { name }).click();
  await shown(page, /❯.*No, exit/);
  await page.locator(".terminal").click();
  await page.keyboard.press("ArrowDown");
  await shown(page, /❯.*Yes/);
  await page.keyboard.press("Enter");
  await shown(page, "to cycle");

  await page.keyboard.type("say héllo 日本", { delay: 30 });
  await shown(page, "say héllo 日本");
  await page.keyboard.press("Enter");
  await shown(page, /^●/);

  // The rules around the input follow the terminal's width.
  const redrawn = async () => {
    const small = (page.viewportSize()?.width ?? 0) < 1000;
    const size = await page.locator("#status", { hasText: small ? /^\d\d×/ : /^1\d\d×/ }).innerText();
    await shown(page, new RegExp(`^─{${parseInt(size)}}$`));
    await shown(page, "to cycle");
  };
  await checkLayouts(page, name, redrawn);
  await page.setViewportSize({ width: 900, height: 600 });
  await redrawn();

  const rows = async () => page.locator(".rows .row").allTextContents();
  const before = await rows();
  await page.reload();
  await redrawn();
  assert.deepEqual(await rows(), before);
});
