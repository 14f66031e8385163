// Uses both pages in one browser, with the tmuxsim in PATH.
// Usage: node [--test-name-pattern=POINT] pages.js. With PICTURE set, it saves a picture of a lost handoff there.
import { inBrowser } from "./browser.js";
import { testReplay } from "./replay.js";

await inBrowser(async (page) => {
  await testReplay(page);
});
