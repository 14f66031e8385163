// Prints how many milliseconds a report takes to open, from the start of its load until its first paint with a screen.
// Usage: node open.js INDEX.html
import { pathToFileURL } from "node:url";
import { inBrowser } from "./browser.js";

await inBrowser(async (page) => {
  await page.goto(pathToFileURL(process.argv[2]).href);
  console.log(await page.evaluate(async () => {
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    return document.querySelector("#panes .row") && performance.now();
  }));
});
