import { linkTo, onAddress, readAddress } from "./address.js";
import { byId, element, pageData, say } from "./dom.js";
import { Player } from "./player.js";
import { outcomeTones, sentenceOf } from "./replay.js";
import { RunList, seedsOf } from "./runs.js";

/** @type {import("./replay.js").Run[]} */
const runs = pageData("data").runs;
const runList = new RunList(runs);
/** @type {import("./replay.js").Run | undefined} */
let current;
/** @type {Player | undefined} */
let player;

/** @param {import("./replay.js").Run} run */
function openRun(run) {
  current = run;
  player?.pause();
  runList.choose(run.key);
  document.title = `${run.outcome}: ${run.name}`;
  byId("outcome").className = outcomeTones[run.outcome];
  byId("reason").style.setProperty("--tone", `var(--${outcomeTones[run.outcome]})`);
  byId("name").title = run.name;
  say("outcome", run.outcome);
  say("name", run.name);
  say("detail", [seedsOf(run), run.detail].filter(Boolean).join(" · "));
  say("situation", run.situation);
  say("message", run.message);
  say("repeat", run.repeat);
  say("copy", "Copy");
  byId("again").hidden = !run.repeat;
  byId("failure").hidden = run.outcome !== "failed";

  const kept = run.replay !== undefined;
  say("no-replay", kept ? "" : "The report had no room for this replay. Run it alone with --report to get one.");
  byId("player").hidden = !kept;
  byId("lanes").hidden = !kept;
  player = kept ? new Player(run.key, pageData(`block-${run.replay}`)) : undefined;
  say("output", player?.replay.output);
  byId("printed").hidden = byId("output").hidden;
  byId("troubles").replaceChildren(...(player && run.outcome === "failed" ? troublesOf(player) : []));
  byId("troubles").hidden = !byId("troubles").hasChildNodes();
  byId("reason").hidden = !byId("reason").querySelector(":scope > :not([hidden])");
  byId("output").scrollTop = byId("output").scrollHeight;
}

/**
 * Links to the last things that went wrong before the outcome, where its cause most often is.
 * @param {Player} player
 */
function troublesOf({ run, replay, outcome }) {
  const troubles = [...replay.entries.slice(0, outcome).entries()].filter(([, entry]) => {
    return entry.tone === "bad" || (entry.tone === "warn" && !["call", "look", "gap"].includes(entry.group));
  });
  const distinct = new Map(troubles.map((trouble) => [`${trouble[1].pane} ${trouble[1].text}`, trouble]));
  return [...distinct.values()].sort(([a], [b]) => a - b).slice(-3).map(([index, entry]) => {
    const link = element("a", entry.tone ?? "", sentenceOf(replay, entry).slice(0, 300));
    link.onclick = (event) => {
      event.preventDefault(); // the filter stays as it is
      player?.go({ index }, "jump");
    };
    return element("li", "", Object.assign(link, { href: linkTo({ run, at: String(index) }) }));
  });
}

function followAddress() {
  const address = readAddress();
  const named = runs.find((run) => run.key === address.run);
  if (!runs[0]) return say("notice", "Nothing ran.");
  if ((named ?? runs[0]) !== current) openRun(named ?? runs[0]);
  const unknown = address.run && !named;
  say("notice", unknown ? `This report has no run “${address.run}”. Its first is shown instead.` : "");
  const problem = player?.open(unknown ? { run: "" } : address);
  if (problem) say("notice", problem);
}

/** @type {Record<string, (player: Player, move: import("./player.js").Move) => void>} */
const shortcuts = {
  ArrowLeft: (player, move) => player.step(-1, move),
  ArrowRight: (player, move) => player.step(1, move),
  n: (player, move) => player.skipToMark(true, move),
  N: (player, move) => player.skipToMark(false, move),
  ",": (player) => player.changePane(-1),
  ".": (player) => player.changePane(1),
  p: (player) => player.togglePlay(),
  f: (player) => player.go({ index: player.outcome }, "jump"),
  "/": () => byId("find").focus(),
};

/** @type {typeof shortcuts} */
const listKeys = {
  ArrowUp: shortcuts.ArrowLeft,
  ArrowDown: shortcuts.ArrowRight,
  PageUp: (player, move) => player.step(-player.timeline.rowsInView, move),
  PageDown: (player, move) => player.step(player.timeline.rowsInView, move),
  Home: (player) => player.step(-Infinity, "jump"),
  End: (player) => player.step(Infinity, "jump"),
};

/** @type {typeof shortcuts} */
const findKeys = {
  ArrowUp: shortcuts.ArrowLeft,
  ArrowDown: shortcuts.ArrowRight,
  Enter: (player) => {
    player.go({ index: player.timeline.passing[0] ?? player.moment.index }, "jump");
    byId("timeline").focus();
  },
};

/**
 * What a key does where it was pressed. A box of text keeps its own keys, and so does one that scrolls sideways.
 * @param {KeyboardEvent} event
 */
function actionOf({ key, target }) {
  if (target === byId("find")) return findKeys[key];
  if (target === byId("find-run")) return undefined;
  if (key.startsWith("Arrow") && target instanceof Element && target.matches(".frame, #repeat")) return undefined;
  return shortcuts[key] ?? (target === byId("timeline") || target === document.body ? listKeys[key] : undefined);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const isTyping = event.target instanceof HTMLInputElement && event.target.type === "search";
  if (!isTyping && "[]".includes(event.key)) return runList.move(event.key === "[" ? -1 : 1);
  const action = actionOf(event);
  if (!action || !player) return;
  event.preventDefault();
  action(player, event.repeat ? "glide" : "step");
}

async function copyRepeat() {
  getSelection()?.selectAllChildren(byId("repeat"));
  await navigator.clipboard?.writeText(current?.repeat ?? "").then(() => say("copy", "Copied"), () => {});
}

for (const [id, key] of Object.entries({ back: "ArrowLeft", step: "ArrowRight", next: "n", play: "p", failure: "f" })) {
  byId(id).onclick = () => player && shortcuts[key](player, "step");
}
byId("filters").oninput = () => player?.refilter();
byId("skip").onclick = () => byId(player ? "timeline" : "main").focus();
byId("copy").onclick = copyRepeat;
addEventListener("keydown", onKey);
addEventListener("resize", () => player?.show(player.moment));
onAddress(followAddress);
byId("player").hidden = runs.length === 0;
byId("reason").hidden = runs.length === 0;
followAddress();
