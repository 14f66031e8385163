import assert from "node:assert/strict";
import { join } from "node:path";
import { becomes, checkLayouts, laptop, newFolder, phone, point, shown } from "./browser.js";
import { openCrew } from "./crew.js";

/** @typedef {Awaited<ReturnType<typeof openCrew>>} Crew */

/** Numbers each line that it is given, so that a test can tell which ran. */
const echo = "echo listening; stty -echo; exec cat -n";

/** @param {import("./browser.js").Page} page */
export async function testBoard(page) {
  /** @type {Crew | undefined} */
  let crew;
  /**
   * @param {string} name
   * @param {(crew: Crew) => Promise<unknown>} check
   */
  const board = (name, check) => point(page, name, async () => {
    crew ??= await openCrew();
    await check(crew).finally(crew.tidy);
  });

  const dialog = page.getByRole("region", { name: "Dialog" });
  /** @param {string} name */
  const entry = (name) => page.locator(`nav a[href="#${encodeURIComponent(name)}"]`);
  /** @param {string} name @param {string | RegExp} text */
  const listed = (name, text) => entry(name).filter({ hasText: text }).waitFor();
  /** @param {string | RegExp} text */
  const told = (text) => page.getByRole("alert").filter({ hasText: text }).waitFor();
  /** @param {string | RegExp} text */
  const status = (text) => page.locator("#status", { hasText: text }).waitFor();
  const live = () => status(/^\d+×\d+$/);
  const isGrey = () => page.locator(".terminal").evaluate((node) => getComputedStyle(node).filter.includes("grayscale"));
  const resume = () => page.getByRole("button", { name: "Resume typing" }).click();
  /** @param {string} name */
  const press = (name) => dialog.getByRole("button", { name }).click();
  /** @param {import("playwright-core").Locator} what */
  const isInView = (what) => what.evaluate((node) => {
    const [box, view] = [node, /** @type {Element} */ (node.closest(".terminal, nav"))].map((n) => n.getBoundingClientRect());
    return box.top >= view.top - 1 && box.bottom <= view.bottom + 1 && box.left >= view.left - 1 && box.left < view.right;
  });
  const keepsTheCrashFirst = async () => {
    assert.match(await page.locator("#agents a").first().innerText(), /^z\s+generic unknown, was exited 3$/);
    assert.ok(await page.locator("#count").isHidden());
  };

  await board("a silent tmux is unknown, and takes no keys", async (crew) => {
    await Promise.all([crew.script("a", echo), crew.script("z", "read x; exit 3")]);
    await crew.run("tmux", "send-keys", "-t=z:", "Enter");
    await page.goto(`${(await crew.serve()).address}#@a`);
    await shown(page, "listening");
    await listed("@a", /ready|busy|starting/);
    await listed("@z", "exited 3");
    await crew.whileStopped(Number(await crew.paneFact("a", "#{pid}")), async () => {
      await listed("@a", "unknown, was");
      await keepsTheCrashFirst();
      await told("tmux does not answer");
      await status("unknown");
      assert.ok(await isGrey());
      assert.match(await page.title(), /^\(\?\)/);
      await page.keyboard.type("echo ");
      await told("were not sent");
    });
    await live();
    assert.ok(!(await isGrey()));
    await page.keyboard.type("rm\n");
    await resume();
    await page.keyboard.type("whole\n");
    await shown(page, /1\s+whole/);
    await listed("@a", /^(?!.*unknown)/);
  });

  await board("a hung server is unknown", async (crew) => {
    await Promise.all([crew.script("a", echo), crew.script("z", "read x; exit 3")]);
    await crew.run("tmux", "send-keys", "-t=z:", "Enter");
    const server = await crew.serve("--", "sh", "-c", echo);
    await page.goto(server.address);
    await shown(page, "listening");
    await listed("@z", "exited 3");
    await crew.whileStopped(server.child.pid, async () => {
      await told("The server does not answer");
      await listed("main", "unknown");
      await listed("@a", "unknown");
      await keepsTheCrashFirst();
      await becomes(isGrey, true);
    });
    await live();
    await listed("main", /^mainrunning/);
  });

  await board("an agent that comes back is shown again", async (crew) => {
    await crew.script("a", "echo first life; exec cat");
    await page.goto(`${(await crew.serve()).address}#@a`);
    await shown(page, "first life");
    await crew.agent("close", "a");
    await status("gone");
    await crew.script("a", echo);
    await shown(page, "listening");
    await page.keyboard.type("again\n");
    await shown(page, /1\s+again/);
  });

  await board("after a restart it reconnects, or says what to open", async (crew) => {
    const keep = ["--token-file", join(newFolder(), "token")];
    const first = await crew.serve(...keep, "--", "sh", "-c", "echo first run; exec cat");
    await page.goto(first.address);
    await shown(page, "first run");
    await first.stop();
    const second = await crew.serve(...keep, "--listen", `:${first.port}`, "--", "sh", "-c", echo);
    await shown(page, "listening");
    await second.stop();
    await crew.serve("--listen", `:${first.port}`);
    await told(/new token. Open the address that it printed/);
  });

  await board("a tunnel's origin is refused with the flag to add", async (crew) => {
    const [server, tunnel] = [await crew.serve("--", "cat"), await crew.tunnel()];
    tunnel.target = server.port;
    await page.goto(tunnel.origin + new URL(server.address).search);
    await told(`--allow-origin ${tunnel.origin}`);
  });

  await board("the rest of a line does not run without keys that were lost", async (crew) => {
    const tunnel = await crew.tunnel();
    const server = await crew.serve("--allow-origin", tunnel.origin, "--", "sh", "-c", echo);
    tunnel.target = server.port;
    await page.goto(tunnel.origin + new URL(server.address).search);
    await shown(page, "listening");

    // First they are lost on their way, and then they are typed while the line is known to be down.
    tunnel.swallows = true;
    await page.keyboard.type("echo ");
    tunnel.cut();
    tunnel.swallows = false;
    await told("may not have arrived");
    await live();
    await page.keyboard.type("rm\n");
    await resume();

    tunnel.target = "";
    tunnel.cut();
    await becomes(isGrey, true);
    await page.keyboard.type("echo ");
    await told("were not sent");
    tunnel.target = server.port;
    await live();
    await page.keyboard.type("rm\n");
    await resume();
    await page.keyboard.type("whole\n");
    await shown(page, /1\s+whole/);
  });

  await board("a phone keeps an engine usable, and gives its size back", async (crew) => {
    await crew.engine("g", "gemini");
    const server = await crew.serve();
    await page.goto(`${server.address}#@g`);
    await status(/^(?!120×40)\d+×\d+$/);
    const onLaptop = await crew.sizeOf("g");

    const small = await page.context().newPage();
    await small.setViewportSize({ width: phone.width, height: 400 });
    await small.goto(`${server.address}#@g`);
    await becomes(() => crew.sizeOf("g"), "80x24");
    await crew.agent("send", "g", "hello");
    await small.close();
    await becomes(() => crew.sizeOf("g"), onLaptop);
    await page.getByLabel("Read-only").check();
    await becomes(() => crew.sizeOf("g"), "120x40");

    await page.getByLabel("Read-only").uncheck();
    await becomes(() => crew.sizeOf("g"), onLaptop);
    await server.stop();
    assert.equal(await crew.sizeOf("g"), "120x40");

    const doomed = await crew.serve();
    await page.goto(`${doomed.address}#@g`);
    await becomes(() => crew.sizeOf("g"), onLaptop);
    await doomed.stop("SIGKILL");
    await becomes(() => crew.sizeOf("g"), "120x40");
  });

  await board("a read-only link stays read-only", async (crew) => {
    await crew.engine("c", "claude", "--prompt", "clean");
    const server = await crew.serve();
    await page.goto(`${server.address}#@c`);
    await page.getByLabel("Read-only").check();
    const link = page.url();
    assert.ok(!link.includes(new URL(server.address).search));
    assert.equal(server.errors(), `read-only: ${link.split("#")[0]}\n`);
    await page.reload();
    assert.ok(await page.getByLabel("Read-only").isEnabled(), "the writer can still go back");

    for (const address of [link, `${server.address}&readonly=1#@c`]) {
      await page.goto("about:blank");
      await page.goto(address);
      await dialog.getByText("rm -rf").waitFor();
      assert.ok(await page.getByLabel("Read-only").isDisabled());
      assert.equal(await dialog.getByRole("button").count(), 0);
      assert.ok(!(await page.content()).includes(String(new URL(server.address).searchParams.get("token"))));
    }
    const { origin, search } = new URL(link);
    assert.equal((await fetch(`${origin}/agents/c/approve${search}`, { method: "POST", body: "{}" })).status, 403);
  });

  await board("agents that need a person come first, and are counted", async (crew) => {
    const longName = "y-reviewer-of-the-payments-service";
    await Promise.all([
      crew.script("a-fine", "read x; exit 0"),
      crew.engine("b-idle", "claude", "--prompt", "hello"),
      crew.engine("w-failed", "claude", "--prompt", "refuse"),
      crew.script("x-crashed", "read x; exit 3"),
      crew.engine(longName, "claude", "--prompt", "clean"),
      crew.script("z-killed", "exec cat"),
    ]);
    await page.goto(`${(await crew.serve()).address}#@${longName}`);
    await listed("@z-killed", "z-killed");
    await crew.run("tmux", "send-keys", "-t=a-fine:", "Enter", ";", "send-keys", "-t=x-crashed:", "Enter");
    await crew.run("tmux", "kill-session", "-t=z-killed");
    const names = () => page.locator("#agents b").allInnerTexts();
    await becomes(names, [longName, "x-crashed", "z-killed", "w-failed", "a-fine", "b-idle"]);
    assert.match(await page.title(), /^\(4\) /);

    await listed("@a-fine", "exited 0");
    /** @param {string} name */
    const colourOf = (name) => entry(name).getByText(/exited \d/).evaluate((node) => getComputedStyle(node).color);
    assert.notEqual(await colourOf("@a-fine"), await colourOf("@x-crashed"));
    const name = await entry("@w-failed").filter({ hasText: "turn failed" }).locator("b").boundingBox();
    assert.ok(name && name.height < 25, "a long state leaves the name on one line");

    await checkLayouts(page, "board", () => status(page.viewportSize()?.width === phone.width ? /^80×/ : /^1\d\d×/));
    await page.setViewportSize(phone);
    assert.ok((await isInView(page.getByText("4 need you"))) && (await isInView(entry(`@${longName}`))));
  });

  await board("a writer approves, denies and answers", async (crew) => {
    await Promise.all([crew.engine("c", "claude", "--prompt", "clean"), crew.engine("newcomer", "claude")]);
    await page.goto(`${(await crew.serve()).address}#@c`);
    await dialog.getByText("rm -rf <b>build</b>").waitFor();
    await press("Approve");
    await dialog.getByText("rm -rf /srv").waitFor();
    await press("Deny");
    await dialog.waitFor({ state: "hidden" });
    assert.match(await crew.run("tmuxsim", "journal"), /approved.*build[^]*declined.*\/srv/);

    await crew.agent("send", "c", "choose");
    await dialog.getByText("Which colour?").waitFor();
    await press("Blue");
    await page.locator("#last", { hasText: "Painted Blue." }).waitFor();
    await crew.agent("send", "c", "choose again");
    await dialog.getByLabel("Your own answer").fill("Green");
    await checkLayouts(page, "question", live);
    await press("Send");
    await page.locator("#last", { hasText: "Painted Green." }).waitFor();
    await checkLayouts(page, "answer", live);

    await entry("@newcomer").click();
    await press("Yes");
    await listed("@newcomer", "ready");
  });

  await board("a question may take several answers", async (crew) => {
    await crew.engine("boxes", "claude", "--prompt", "paint");
    await page.goto(`${(await crew.serve()).address}#@boxes`);
    for (const colour of ["Red", "Green"]) await dialog.getByLabel(colour).check();
    await page.route(/answer/, (route) => route.abort(), { times: 1 });
    await press("Submit");
    await told("It is not known whether boxes got that");
    await press("Submit");
    await page.locator("#last", { hasText: "Painted RedGreen." }).waitFor();
    assert.match(await crew.run("tmuxsim", "journal", "--kind=asked", "--json"), /"choice":"RedGreen"/);
  });

  await board("a click answers only the dialog that it was shown", async (crew) => {
    await crew.engine("c", "claude", "--prompt", "clean");
    await page.goto(`${(await crew.serve()).address}#@c`);
    await dialog.getByText("build").waitFor();
    // Someone else approves while the click is on its way.
    await page.route(/approve/, async (route) => {
      await crew.agent("approve", "c");
      await crew.run("tmuxsim", "screen", "c", "(?s)/srv.*proceed");
      await route.continue();
    }, { times: 1 });
    await press("Approve");
    await told("no longer what c asks");
    assert.match(await crew.run("tmuxsim", "agent", "status", "c"), /approval/);
  });

  await board("a viewer shows and types into only the pane that it names", async (crew) => {
    for (const name of ["a", "b"]) await crew.script(name, `echo I am ${name}; ${echo}`, "--team", "crew");
    const { address } = await crew.serve();
    const other = await page.context().newPage();
    await page.goto(`${address}#@a`);
    await shown(page, "I am a");
    await other.goto(`${address}#@b`);
    await shown(other, "I am b");
    await page.keyboard.type("in a window\n");
    await shown(page, /1\s+in a window/);
    await crew.agent("tile", "crew");
    await page.keyboard.type("tiled\n");
    await shown(page, /2\s+tiled/);
    await crew.agent("close", "a");
    await page.keyboard.type("closed\n");
    await other.keyboard.type("mine\n");
    await shown(other, /1\s+mine/);
    await other.close();
    assert.equal(await page.getByText("I am b").count(), 0);
  });

  await board("an agent scrolls back, also read-only", async (crew) => {
    // The program asks for the mouse, and prints more than tmux keeps while the page is open.
    await crew.script("a", String.raw`printf '\033[?1000;1006h'; seq 300; while read n; do seq 301 $n; done`);
    await page.goto(`${(await crew.serve()).address}&readonly=1#@a`);
    await shown(page, /^300$/);
    await page.locator(".terminal").hover();
    await page.mouse.wheel(0, -100_000);
    await becomes(() => isInView(page.locator(".history .row", { hasText: /^1$/ })), true);
    await page.mouse.wheel(0, 100_000);

    await crew.run("tmux", "send-keys", "-t=a:", "60000", "Enter");
    await shown(page, /^60000$/);
    await page.keyboard.press("Shift+PageUp");
    await page.locator(".history .row", { hasText: /^59900$/ }).waitFor();
    const numbers = (await page.locator(".history .row, .rows .row").allTextContents()).filter(Boolean).map(Number);
    assert.deepEqual(numbers.filter((n, i) => n !== 60000 - numbers.length + 1 + i), []);
  });

  await board("an engine on the alternate screen scrolls back through its record", async (crew) => {
    await crew.engine("c", "claude", "--prompt", "first <i>task</i>");
    await crew.agent("await", "c", "done");
    await crew.agent("send", "c", "clean");
    const { address } = await crew.serve();
    for (const link of [`${address}&readonly=1#@c`, `${address}#@c`]) {
      await page.goto(link);
      await shown(page, "to proceed?");
      await page.locator(".terminal").hover();
      await page.mouse.wheel(0, -1000);
      await becomes(() => isInView(page.locator(".history .row", { hasText: "first <i>task</i>" })), true);
      const rows = (await page.locator(".history .row").allTextContents()).filter(Boolean);
      assert.deepEqual(rows.slice(0, 3), ["> first <i>task</i>", "Done.", "> clean"]);
    }
  });

  await board("a small viewer follows the cursor", async (crew) => {
    const places = String.raw`printf '\033[2;3Htop'; read x; printf '\033[38;110Hend'; read x; ` +
      String.raw`printf '\033[2J\033[?25l\033[3;70H\033[7m#\033[m\033[40H'; read x`;
    await crew.script("a", places);
    await page.setViewportSize({ width: phone.width, height: 420 });
    await page.goto(`${(await crew.serve()).address}&readonly=1#@a`);
    for (const [text, cursor] of [["top", ".cursor"], ["end", ".cursor"], ["#", ".rows span:text-is('#')"]]) {
      await shown(page, text);
      await becomes(() => isInView(page.locator(cursor)), true);
      await crew.run("tmux", "send-keys", "-t=a:", "Enter");
    }
  });

  await board("Ctrl+C copies a wrapped line as one, and then interrupts", async (crew) => {
    const line = "a wrapped  line 日本語 ".repeat(20) + "ends";
    const script = `trap 'echo interrupted' INT; read x; echo '${line}'; echo next; while :; do read x; done`;
    await crew.script("a", script);
    const { address } = await crew.serve("--", "sh", "-c", script);
    for (const key of ["main", "@a"]) {
      await page.goto(`${address}#${key}`);
      await page.locator("#name", { hasText: key.replace("@", "") }).waitFor();
      await status(/^(?!120×40|80×24)\d+×\d+$/);
      await page.keyboard.press("Enter");
      await shown(page, "next");
      const [from, to] = await Promise.all(["wrapped", "next"].map((text) => page.locator(".rows .row", { hasText: text }).first().boundingBox()));
      assert.ok(from && to);
      await page.mouse.move(from.x + 1, from.y + 8);
      await page.mouse.down();
      await page.mouse.move(laptop.width / 2, to.y + 8);
      await page.mouse.up();
      await page.keyboard.press("Control+c");
      assert.equal(await page.evaluate(() => navigator.clipboard.readText()), `${line}\nnext`);
      assert.equal(await page.getByText("interrupted").count(), 0);
      await page.keyboard.press("Control+c");
      await shown(page, "interrupted");
    }
  });

  await board("a selection outlasts new output, so Ctrl+C still copies it", async (crew) => {
    await crew.script("a", "seq 100; read x; seq 101 200; exec cat");
    await page.goto(`${(await crew.serve()).address}&readonly=1#@a`);
    await page.locator(".rows .row", { hasText: /^99$/ }).dblclick({ position: { x: 8, y: 8 } });
    await crew.run("tmux", "send-keys", "-t=a:", "Enter");
    await status("paused while text is selected");
    await page.keyboard.press("Control+c");
    assert.equal(await page.evaluate(() => navigator.clipboard.readText()), "99");
    await shown(page, /^200$/);
    await live();
  });

  await crew?.close();
}
