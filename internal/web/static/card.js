// What the open agent asks, and what it last answered.
import { byId, element, say } from "./dom.js";
import { access, decide } from "./server.js";

/** @typedef {import("./server.js").Dialog} Dialog */

/** A new dialog takes no click for this many milliseconds, since that click was meant for the one before. */
const readingTime = 600;

let cardShown = "";

/** @param {import("./server.js").Agent} [agent] */
export function showCard(agent) {
  const { name = "", state = "", dialog, error, answer } = agent ?? {};
  byId("last").hidden = Boolean(dialog) || !(error || answer);
  say("last-label", error ? "The last turn's error" : "Last answer");
  say("last-text", error || answer);
  say("detail", agent?.detail);

  const card = JSON.stringify([name, dialog?.id, access.readOnly]);
  if (card === cardShown) return;
  cardShown = card;
  byId("asks").hidden = !dialog;
  byId("asks").replaceChildren(...(dialog ? drawDialog(name, state, dialog) : []));
}

/**
 * @param {string} name
 * @param {string} state
 * @param {Dialog} dialog
 */
function drawDialog(name, state, dialog) {
  /** @type {Record<string, string>} */
  const headings = { approval: `asks to use ${dialog.tool ?? "a tool"}`, question: "asks" };
  const parts = [element("h3", "", `${name} ${headings[state] ?? `waits at ${state}`}`), element("pre", "", dialog.text ?? "")];
  if (access.readOnly) return [...parts, element("p", "quiet", (dialog.options ?? []).join(" · "))];

  const controls = element("fieldset", "bar");
  controls.disabled = true;
  setTimeout(() => (controls.disabled = false), readingTime);
  /** @type {(...args: Parameters<Act>) => Promise<void>} */
  const act = async (verb, choice) => {
    controls.disabled = true;
    say("outcome");
    const { outcome, reason } = await decide(name, verb, { dialog: dialog.id, ...choice });
    if (outcome === "failed") say("outcome", `Could not ${verb} for ${name}: ${reason}`);
    if (outcome === "unknown") say("outcome", `It is not known whether ${name} got that, so look at its screen: ${reason}`);
    // After a success, the same dialog can only be a new one that looks alike. The next listing draws that.
    if (outcome === "succeeded") setTimeout(() => controls.isConnected && (cardShown = ""), 2 * readingTime);
    else controls.disabled = false;
  };
  controls.append(...controlsFor(state, dialog, act));
  return [...parts, controls];
}

/** @typedef {(verb: string, choice?: {options?: number[], text?: string}) => void} Act */

/**
 * @param {string} state
 * @param {Dialog} dialog
 * @param {Act} act
 * @returns {HTMLElement[]}
 */
function controlsFor(state, { options = [], multiple }, act) {
  if (state === "approval") return [actionButton("Approve", () => act("approve")), actionButton("Deny", () => act("deny"))];
  const choices = multiple
    ? tickBoxes(options, act)
    : options.map((label, place) => actionButton(label, () => act("answer", { options: [place] })));
  if (state === "question") return [...choices, freeAnswer(act)];
  return choices.length > 0 ? choices : [element("span", "quiet", "Answer it in the terminal.")];
}

/**
 * @param {string[]} options
 * @param {Act} act
 */
function tickBoxes(options, act) {
  const boxes = options.map(() => Object.assign(element("input", ""), { type: "checkbox" }));
  const ticked = () => boxes.flatMap((box, place) => (box.checked ? [place] : []));
  const labels = boxes.map((box, place) => element("label", "", box, " ", options[place]));
  return [...labels, actionButton("Submit", () => act("answer", { options: ticked() }))];
}

/** @param {Act} act */
function freeAnswer(act) {
  const field = Object.assign(element("input", ""), { type: "text", placeholder: "Your own answer", required: true });
  field.ariaLabel = field.placeholder;
  const form = element("form", "bar", field, element("button", "", "Send"));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    act("answer", { text: field.value });
  });
  return form;
}

/**
 * @param {string} label
 * @param {() => void} onclick
 */
function actionButton(label, onclick) {
  return Object.assign(element("button", "", label), { onclick });
}
