// What the web terminal's tests look at: fake engines on a real tmux, in a sandbox, and servers for them.
import assert from "node:assert/strict";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { newFolder, output, started } from "./browser.js";

const engines = [
  "claude gates=none turn=1ms on=clean 'approval=rm -rf <b>build</b>' 'approval=rm -rf /srv' 'reply=All clean.' " +
    "on=choose 'ask=Which colour?' choices=Red,Blue 'reply=Painted ${output}.' on=refuse error=400",
  "claude agent=newcomer gates=trust gate-deaf=0s",
  `'${import.meta.dirname}/boxes.yaml' agent=boxes on=paint 'ask=Which colours?' choices=Red,Blue,Green ` +
    "'reply=Painted ${output}.'",
  "gemini gates=none turn=1ms",
];

/** Opens a sandbox, which lasts until `close`. */
export async function openCrew() {
  const cwd = newFolder();
  const tell = "console.log(JSON.stringify(process.env)); process.stdin.resume()";
  const flags = ["--no-namespace", "--tmux", String(process.env.REAL_TMUX), ...engines.flatMap((e) => ["--engine", e])];
  const box = await started(["tmuxsim", "exec", ...flags, "--", process.execPath, "-e", tell], { cwd });
  const inside = { cwd, env: JSON.parse(box.first) };
  /** @type {(() => unknown)[]} */
  const cleanups = [];

  /** @param {string[]} argv */
  const run = async (...argv) => (await output(argv, inside)).trim();
  /** @param {string[]} args */
  async function agent(...args) {
    const said = await run("tmuxsim", "agent", "--json", ...args);
    assert.match(said, /"outcome": ?"succeeded"/);
    return JSON.parse(said);
  }
  /** @param {string} name @param {string} format */
  const paneFact = async (name, format) => run("tmux", "display", "-p", "-t", `=${name}:`, format);

  return {
    run,
    agent,
    paneFact,
    /** @param {string} name */
    sizeOf: (name) => paneFact(name, "#{pane_width}x#{pane_height}"),

    /**
     * Spawns an agent that runs a shell script.
     * @param {string} name
     * @param {string} script
     * @param {string[]} flags
     */
    async script(name, script, ...flags) {
      cleanups.push(() => run("tmuxsim", "agent", "close", name));
      await agent("spawn", name, ...flags, "--", "sh", "-c", script);
    },

    /**
     * @param {string} name
     * @param {string} engine
     * @param {string[]} flags
     */
    async engine(name, engine, ...flags) {
      cleanups.push(() => run("tmuxsim", "agent", "close", name));
      await agent("spawn", name, "--engine", engine, ...flags);
    },

    /** @param {string[]} args */
    async serve(...args) {
      const server = await started(["tmuxsim", "serve", ...args], inside);
      cleanups.push(server.stop);
      return { ...server, address: server.first, port: new URL(server.first).port };
    },

    /**
     * Runs something while a process is stopped.
     * @param {number | undefined} pid
     * @param {() => Promise<unknown>} meanwhile
     */
    async whileStopped(pid, meanwhile) {
      assert.ok(pid && pid > 1);
      process.kill(pid, "SIGSTOP");
      await meanwhile().finally(() => process.kill(pid, "SIGCONT"));
    },

    /** Forwards a port of its own, as an SSH tunnel does, to the one that `target` then holds. */
    async tunnel() {
      /** @type {import("node:net").Socket[]} */
      const ends = [];
      const server = createServer((near) => {
        if (!tunnel.target) return void near.destroy();
        const far = connect(Number(tunnel.target), "127.0.0.1");
        ends.push(near, far);
        for (const end of [near, far]) end.on("error", () => [near, far].forEach((each) => each.destroy()));
        near.on("data", (data) => tunnel.swallows || far.write(data)).on("close", () => far.destroy());
        far.pipe(near);
      });
      await once(server.listen(0, "127.0.0.1"), "listening");
      const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
      const cut = () => ends.splice(0).forEach((end) => end.destroy());
      const tunnel = { origin: `http://127.0.0.1:${port}`, target: "", swallows: false, cut };
      cleanups.push(() => (server.close(), cut()));
      return tunnel;
    },

    /** Ends what one test started. */
    tidy: () => Promise.all(cleanups.splice(0).map((cleanup) => cleanup())),

    async close() {
      box.child.stdin.end();
      await once(box.child, "exit");
    },
  };
}
