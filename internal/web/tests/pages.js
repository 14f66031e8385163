// Uses one of the pages in a browser, with the tmuxsim in PATH.
// Usage: node [--test-name-pattern=POINT] pages.js replay|board. With PICTURE set, it saves a lost handoff there.
import { testBoard } from "./board.js";
import { inBrowser } from "./browser.js";
import { testReplay } from "./replay.js";

await inBrowser(process.argv[2] === "board" ? testBoard : testReplay);
