/** @type {Record<string, string>} */
const letterKeys = { ArrowUp: "A", ArrowDown: "B", ArrowRight: "C", ArrowLeft: "D", Home: "H", End: "F", F1: "P", F2: "Q", F3: "R", F4: "S" };
/** @type {Record<string, number>} */
const numberKeys = { Insert: 2, Delete: 3, PageUp: 5, PageDown: 6, F5: 15, F7: 18, F8: 19, F9: 20, F10: 21, F11: 23, F12: 24 };
/** @type {Record<string, string>} */
const plainKeys = { Enter: "\r", Tab: "\t", Escape: "\x1b", Backspace: "\x7f" };
/** @type {Record<string, string>} */
const controlKeys = { " ": "\0", "/": "\x1f", "-": "\x1f", Backspace: "\b" };

/**
 * The bytes that xterm sends for a key. Text, which comes by input events, and
 * the browser's own shortcuts give nothing.
 * @param {KeyboardEvent} event
 * @param {boolean} appCursor
 * @returns {string | undefined}
 */
export function encodeKey(event, appCursor) {
  const { key, shiftKey, altKey, ctrlKey } = event;
  const pastes = (ctrlKey && key.toLowerCase() === "v") || (shiftKey && key === "Insert");
  if (event.metaKey || event.isComposing || pastes || event.getModifierState("AltGraph")) return undefined;

  const modifiers = 1 + Number(shiftKey) + 2 * Number(altKey) + 4 * Number(ctrlKey);
  if (key in letterKeys) {
    if (modifiers > 1) return `\x1b[1;${modifiers}${letterKeys[key]}`;
    return (appCursor || key.startsWith("F") ? "\x1bO" : "\x1b[") + letterKeys[key];
  }
  if (key in numberKeys) return `\x1b[${numberKeys[key]}${modifiers > 1 ? ";" + modifiers : ""}~`;
  if (shiftKey && key === "Tab") return "\x1b[Z";

  // Engines take Alt-Enter for a new line, which people expect of Shift-Enter.
  const prefix = altKey || (shiftKey && key === "Enter") ? "\x1b" : "";
  if (ctrlKey && key in controlKeys) return prefix + controlKeys[key];
  if (key in plainKeys) return prefix + plainKeys[key];
  if (ctrlKey && /^[a-z@[\\\]^_]$/.test(key)) return prefix + String.fromCharCode(key.charCodeAt(0) & 0x1f);
  if (altKey && !ctrlKey && /^[ -~]$/.test(key) && !navigator.userAgent.includes("Mac")) return prefix + key;
  return undefined;
}

/**
 * Pasted text loses its control characters, so that it cannot end its own brackets.
 * @param {string} text
 * @param {boolean} bracketed
 */
export function encodePaste(text, bracketed) {
  const clean = text.replace(/\r?\n/g, "\r").replace(/[^\P{Cc}\r\t]/gu, "");
  return bracketed ? `\x1b[200~${clean}\x1b[201~` : clean;
}
