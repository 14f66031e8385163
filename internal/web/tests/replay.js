import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { checkLayouts, newFolder, output, phone, point, shown, started } from "./browser.js";

/**
 * Returns what gives the address of a command's report. The command runs once, when that is first needed.
 * @param {string} command
 * @param {string[]} args
 */
function reportOf(command, ...args) {
  /** @type {Promise<string> | undefined} */
  let address;
  const make = async (folder = newFolder()) => {
    assert.match(await output(["tmuxsim", command, "--report", folder, ...args]), /^report: /m);
    return pageIn(folder);
  };
  return () => (address ??= make());
}

/** @param {string} folder */
const pageIn = (folder) => pathToFileURL(join(folder, "index.html")).href;

const scenarios = reportOf("run", "--backend=memory", "crowded.txtar", "failing.txtar", "flood.txtar");
const shell = reportOf("exec", "./shell.sh");

/** @param {import("./browser.js").Page} page */
export async function testReplay(page) {
  const chosen = page.getByRole("option", { selected: true });
  const inView = page.locator("#panes [aria-current]");
  const reason = page.getByLabel("Reason");
  /** @param {string | RegExp} text */
  const entry = (text) => page.getByRole("option").filter({ hasText: text });
  /** @param {string} name */
  const lane = (name) => page.locator(".lane", { has: page.getByRole("button", { name, exact: true }) });
  /** @param {string} name */
  const titlesIn = (name) => lane(name).locator("[title]").evaluateAll((all) => all.map((node) => node.getAttribute("title")).join("\n"));

  await point(page, "every pane has a screen, under the user's name for it", async () => {
    await page.goto(await shell());
    assert.deepEqual(await page.locator("figcaption b").allInnerTexts(), ["coder", "team:logs", "output"]);
    await shown(page.getByRole("figure", { name: "coder" }), /fixup.*not found/);
    await shown(page.getByRole("figure", { name: "team:logs" }), "watching");
    assert.match(await inView.locator("figcaption").innerText(), /^coder\s+exited 1\s+claude/);
  });

  await point(page, "a call comes before what it caused, with the screen that it met", async () => {
    await page.goto(await shell());
    const texts = await page.getByRole("option").allTextContents();
    const places = [/send-keys -t coder Enter/, /gatetrust/, /exitedclaude/].map((t) => texts.findIndex((s) => t.test(s)));
    assert.ok(places[0] > 0 && places[0] < places[1] && places[1] < places[2], String(places));
    await entry("send-keys -t coder Enter").click();
    await shown(inView, /❯.*No, exit/);
    assert.match(await inView.locator("figcaption").innerText(), /gate:trust/);
  });

  await point(page, "a failed exec gives its assertion and its last output", async () => {
    await page.goto(await shell());
    assert.match(await reason.innerText(), /exit status 1[^]*received coder 'fixup the test'[^]*coder did not receive/);
    assert.match(await reason.innerText(), /Output\s+the orchestrator waits for its prompt[^]*tmuxsim exec --report .* \.\/shell\.sh/);
  });

  await point(page, "a graded check gives its situation and its command", async () => {
    await page.goto(await reportOf("grade", "--driver=true", "--kind=enter-swallowed", "--timeout=1s")());
    assert.match(await reason.innerText(), /swallows[^]*claimed:[^]*really:[^]*tmuxsim run \S+\.txtar/);
    await page.getByRole("button", { name: "Copy" }).click();
    assert.match(await page.evaluate(() => navigator.clipboard.readText()), /^tmuxsim run \S+\.txtar$/);
  });

  await point(page, "a failure opens at its end, and can be stepped and played", async () => {
    await page.goto(await scenarios());
    assert.equal(await page.locator("nav a").first().innerText(), "failing\nfailed");
    assert.ok(!readFileSync(new URL(page.url()), "utf8").includes("not-for-the-report"));
    await shown(page, "now run the linter");
    await entry("completed").last().click();
    await shown(page, "fix the <button> test");
    assert.equal(await page.locator("#panes button, #timeline button").count(), 0, "markup in a prompt is text");
    await page.getByRole("button", { name: "Jump to failure" }).click();
    await page.getByRole("button", { name: "Back" }).click();
    assert.match(await chosen.innerText(), /send failed/);
    await page.getByRole("button", { name: "Play", exact: true }).click();
    await page.locator(".outcome[aria-selected=true]").waitFor();
  });

  await point(page, "ended launches and respawns are marked", async () => {
    await page.goto(await scenarios());
    assert.match(await titlesIn("coder"), /coder {2}launched[^]*coder {2}relaunched/);
    assert.match(await titlesIn("coder"), /exited \d+, from/);
    assert.match(await inView.locator("figcaption").innerText(), /claude, launch 2/);
  });

  await point(page, "a moment has an address", async () => {
    await page.goto(await scenarios());
    await entry("trust → Yes").first().click();
    const [first, address] = [await chosen.innerText(), page.url()];
    await page.getByLabel("states").uncheck();
    await entry("fix the <button> test").last().click();
    await page.reload();
    assert.match(await chosen.innerText(), /prompt\s+fix the <button> test/);
    assert.equal(await page.getByLabel("states").isChecked(), false);
    await page.getByRole("link", { name: "crowded" }).click();
    for (let i = 0; i < 3; i++) await page.goBack();
    await page.locator("#name", { hasText: "failing" }).waitFor();
    assert.deepEqual([await chosen.innerText(), page.url()], [first, address]);

    for (const [hash, notice] of [["nope?at=3", "no run “nope”"], ["failing?at=9999", "no event “9999”"]]) {
      await page.goto(`${await scenarios()}#${hash}`);
      await page.getByRole("alert").filter({ hasText: notice }).waitFor();
    }
  });

  await point(page, "a dialog is on the screen for as long as it stood", async () => {
    await page.goto(`${await scenarios()}#crowded`);
    const from = parseFloat(await entry(/coder.*stateapproval/).innerText());
    const until = parseFloat(await entry(/coderapproved/).innerText());
    assert.ok(until - from > 5);
    const wrong = await page.evaluate(async ([from, until]) => {
      const wrong = [];
      for (let t = Math.ceil(from * 20) - 5; t < until * 20 + 5; t++) {
        location.hash = `crowded?t=${t * 50}&pane=coder`;
        await new Promise((resolve) => addEventListener("hashchange", resolve, { once: true }));
        const asks = document.querySelector("#panes [aria-current]")?.textContent?.includes("Do you want to proceed?");
        const nearAnEnd = Math.abs(t / 20 - from) < 0.005 || Math.abs(t / 20 - until) < 0.005;
        if (!nearAnEnd && asks !== (t / 20 > from && t / 20 < until)) wrong.push(t / 20);
      }
      return wrong;
    }, [from, until]);
    assert.deepEqual(wrong, []);
  });

  await point(page, "a flood keeps its end and its dialog, and marks its gaps", async () => {
    await page.goto(`${await scenarios()}#flood`);
    await shown(page, "LASTWORDS");
    await entry("approve coder").click();
    await shown(page, "Do you want to proceed?");
    await entry("printed too much").first().click();
    assert.match(await inView.innerText(), /This screen was not recorded from \d/);
    assert.equal(await inView.locator(".row").count(), 0);
  });

  await point(page, "text is legible, and scrolls sideways", async () => {
    await page.goto(`${await scenarios()}#crowded`);
    await checkLayouts(page, "replay", () => shown(inView, "to cycle"));
    await page.setViewportSize(phone);
    await entry("approve coder").click();
    const box = await inView.locator(".row", { hasText: "to proceed?" }).boundingBox();
    assert.ok(box && box.y >= 0 && box.y < phone.height, "the chosen screen is on the phone");
    assert.ok(await inView.locator(".frame").evaluate((frame) => (frame.scrollBy(200, 0), frame.scrollLeft === 200)));
  });

  await point(page, "long names can be told apart", async () => {
    const file = join(newFolder(), "s.txtar");
    const names = ["payments-reviewer-1", "reviewer-of-the-payments-service-in-europe-2"];
    writeFileSync(file, names.map((name) => `tmux new-session -d -s ${name} cat\n`).join(""));
    await page.goto(await reportOf("run", "--backend=memory", file)());
    /** @param {import("playwright-core").Locator} cell */
    const endsInView = (cell) => cell.evaluate((node) => {
      const text = new Range();
      text.selectNodeContents(node);
      const [all, box] = [text.getBoundingClientRect(), node.getBoundingClientRect()];
      return { start: all.left >= box.left - 1, end: all.right <= box.right + 1 };
    });
    /** @param {string} name */
    const cellsOf = (name) => [lane(name).getByRole("button"), entry(`-s ${name}`).first().locator("span").first()];
    for (const cell of cellsOf(names[0])) assert.deepEqual(await endsInView(cell), { start: true, end: true });
    await page.setViewportSize(phone);
    for (const cell of names.flatMap(cellsOf)) assert.ok((await endsInView(cell)).end);
  });

  await point(page, "long lists can be filtered and skipped, and repeats show their seeds", async () => {
    const file = join(newFolder(), "long.txtar");
    writeFileSync(file, "engine claude gates=none\n" + "elapse 1ms\n".repeat(900) + "elapse 7ms\n".repeat(2) + "calm\n");
    await page.goto(await reportOf("run", "--backend=memory", "--count=55", "--seed=100", file)());
    assert.equal(await page.locator("#totals").innerText(), "55 passed, 0 failed, 0 skipped");
    assert.match(await page.locator("nav a").last().innerText(), /long 5 more, seeds 150 to 154/);

    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await page.keyboard.press("Home");
    assert.match(await chosen.innerText(), /line 1\s/);
    await page.keyboard.press("PageDown");
    assert.match(await chosen.innerText(), /line [12]\d\s/);
    await page.getByRole("listbox").evaluate((list) => list.scrollTo(0, list.scrollHeight / 1.5));
    await entry("line 605").waitFor();
    await page.keyboard.type("/7ms");
    await page.keyboard.press("Enter");
    assert.deepEqual((await page.getByRole("option").allInnerTexts()).map((t) => t.match(/line \d+/)?.[0]), ["line 902", "line 903"]);

    await page.keyboard.press("]");
    await reason.filter({ hasText: "--seed 101" }).waitFor();
    await page.getByLabel("Filter runs").fill("seed 13");
    await page.keyboard.press("Enter");
    await page.locator("#detail", { hasText: "seed 113" }).waitFor();
    assert.equal(await page.locator('nav a:not([tabindex="-1"])').count(), 1, "the list is one stop for Tab");
  });

  await point(page, "an interrupted run writes its report", async () => {
    const folder = newFolder();
    const [quick, stuck, fifo] = ["quick.txtar", "stuck.txtar", "fifo"].map((name) => join(folder, name));
    await output(["mkfifo", fifo]);
    writeFileSync(quick, "calm\n");
    writeFileSync(stuck, `spawn coder --engine claude --accept trust\nawait coder ready\nexec sh -c 'echo >${fifo}; exec sleep 600'\n`);
    const run = await started(["tmuxsim", "run", "--report", folder, quick, stuck]);
    await output(["cat", fifo]);
    assert.equal((await run.stop("SIGINT"))[0], 130);
    await page.goto(pageIn(folder));
    assert.equal(await page.locator("#totals").innerText(), "1 passed, 0 failed, 0 skipped, 1 interrupted");
    assert.match(await reason.innerText(), /interrupted at line 3/);
    await shown(page, "to cycle");
  });

  await point(page, "the lanes and the reason say why the guide's example lost a handoff", async () => {
    const folder = newFolder();
    const example = join(import.meta.dirname, "../../../examples/python/orchestrator.py");
    await output([join(import.meta.dirname, "handoff.sh"), example, "out"], { cwd: folder });
    await page.goto(pageIn(join(folder, "out")));
    assert.match(await reason.innerText(), /TaskFailed: worker-2 finished, and reported no commit/);
    assert.deepEqual(await page.locator(".lane button").allInnerTexts(), ["worker-1", "worker-2", "worker-3"]);
    for (const told of [/gate:trust, from/, /busy, from/, /prompt: Task 1/, /ran: git commit/, /turn: completed/]) {
      assert.match(await titlesIn("worker-1"), told);
    }

    // Choosing an event, in a lane or in the list, brings its pane into view.
    const top = async () => (await inView.locator(".row", { hasText: "to cycle" }).boundingBox())?.y ?? -1;
    await lane("worker-3").locator('[title*="prompt"]').dispatchEvent("click");
    await shown(inView, "Task 3");
    assert.ok((await top()) > 200 && (await top()) < 720);
    await reason.getByRole("link", { name: /worker-2 ran: cd && .* exit 1: fatal: not a git repository/ }).click();
    await shown(inView, "Task 2: fix the build");
    assert.ok((await top()) > 200 && (await top()) < 720);

    if (!process.env.PICTURE) return;
    await page.setViewportSize({ width: 1440, height: 860 });
    await page.getByLabel("tmux calls").uncheck();
    await page.getByLabel("states").uncheck();
    await page.getByLabel("Filter events").fill("worker-2");
    await page.getByRole("listbox").focus();
    await page.screenshot({ path: process.env.PICTURE });
  });

  await point(page, "bare line feeds draw no staircase", async () => {
    const file = join(newFolder(), "s.txtar");
    writeFileSync(file, "engine claude gates=none reply=one${NL}two\nspawn a --engine claude --one-shot --prompt hi\nawait a done\n");
    await page.goto(await reportOf("run", file)());
    assert.equal(await page.locator(".row", { hasText: /two$/ }).textContent(), "two");
  });

  await point(page, "a lane marks hooks", async () => {
    const folder = newFolder();
    const settings = JSON.stringify({ hooks: { Stop: [{ hooks: [{ type: "command", command: "true" }] }] } });
    writeFileSync(join(folder, "s.txtar"), `engine claude gates=none\nspawn a --engine claude --prompt hi --arg=--settings '--arg=${settings}'\nhappened hook\n`);
    await page.goto(await reportOf("run", join(folder, "s.txtar"))());
    await page.getByRole("option").filter({ hasText: /hookStop/ }).waitFor();
    assert.match(await titlesIn("a"), /hook: Stop/);
  });
}
