// Uses the page on a session that runs cat -v in raw mode, after printing some history.
// Usage: node session.js URL
import assert from "node:assert/strict";
import { checkLayouts, inBrowser, shown } from "./browser.js";

await inBrowser(async (page) => {
  await page.goto(process.argv[2]);
  await shown(page, "ready");

  // Markup in a screen or a title is text.
  await shown(page, "<img src=x><script>");
  assert.equal(await page.locator("#title").textContent(), "<b>title</b>");
  assert.equal(await page.locator("main img, main b, main script").count(), 0);

  // Colours show, and two wide characters take the room of four narrow ones.
  const colour = await page.getByText("orange", { exact: true }).evaluate((node) => getComputedStyle(node).color);
  assert.equal(colour, "rgb(255, 128, 0)");
  const bars = await page.getByText("|", { exact: true }).evaluateAll((nodes) => nodes.map((node) => Math.round(node.getBoundingClientRect().x)));
  assert.deepEqual(bars, [bars[0], bars[0]]);

  for (const key of ["a", "ArrowUp", "Control+ArrowLeft", "Control+c", "Alt+b", "Shift+Tab", "Tab", "Backspace", "Enter"]) await page.keyboard.press(key);
  await shown(page, /a\^\[\[A\^\[\[1;5D\^C\^\[b\^\[\[Z +\^\?\^M/);

  // An input method's text is sent once, when it is chosen. cat -v shows é as M-CM-).
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Input.imeSetComposition", { text: "e", selectionStart: 1, selectionEnd: 1 });
  await devtools.send("Input.insertText", { text: "é" });
  await page.getByLabel("Terminal input").evaluate((input) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "x\n\x1b[201~y");
    input.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
  });
  await shown(page, "^MM-CM-)^[[200~x^M[201~y^[[201~");

  await page.locator(".terminal").evaluate((node) => node.scrollTo(0, 0));
  await page.locator(".history .row", { hasText: /^1$/ }).waitFor();

  // F6 leaves the terminal. What is typed in read-only mode never arrives.
  await page.keyboard.press("F6");
  assert.equal(await page.evaluate(() => document.activeElement?.getAttribute("href")), "#main");
  for (const [readOnly, text] of /** @type {const} */ ([[true, "unseen"], [false, "seen"]])) {
    await page.getByLabel("Read-only").setChecked(readOnly);
    await shown(page, "ready");
    await page.keyboard.press("F6");
    await page.keyboard.type(text);
  }
  await shown(page, "201~seen");

  // The page comes back by itself after losing its connection.
  /** @type {import("playwright-core").WebSocketRoute[]} */
  const sockets = [];
  await page.routeWebSocket(/screens/, (socket) => void sockets.push(socket.connectToServer(), socket));
  await page.reload();
  await shown(page, "201~seen");
  await Promise.all(sockets.map((socket) => socket.close()));
  await page.getByText("reconnecting").waitFor();
  await page.getByText(/^\d+×\d+$/).waitFor();
  await page.keyboard.type("-again");
  await shown(page, "seen-again");

  let size = "";
  await checkLayouts(page, "session", async () => {
    await page.locator("#status", { hasText: (page.viewportSize()?.width ?? 0) < 720 ? /^\d\d×/ : /^1\d\d×/ }).waitFor();
    size = await page.locator("#status").innerText();
  });
  console.log(size);
});
