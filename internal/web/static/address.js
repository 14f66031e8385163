// A moment's address is #RUN?at=ENTRY. The other keys appear only where they are needed.

/**
 * @typedef {object} Address
 * @property {string} run
 * @property {string} [at] the number of an entry
 * @property {string} [t] a time after that entry, in milliseconds
 * @property {string} [pane] the name of the pane in view, if it is not the entry's
 * @property {string} [find] the filter's text
 * @property {string} [hide] the filter's boxes that are not ticked
 */

/** @returns {Address} */
export function readAddress() {
  const [run, ...query] = location.hash.slice(1).split("?");
  return { ...Object.fromEntries(new URLSearchParams(query.join("?"))), run };
}

/** @param {Address} address */
export function linkTo({ run, ...keys }) {
  const query = String(new URLSearchParams(Object.entries(keys).filter(([, value]) => value)));
  return `#${run}${query && "?"}${query}`;
}

let unwritten = 0;
let stepping = false;

/**
 * A jump gets a place in the history, and a series of steps shares one.
 * Browsers refuse very frequent changes, so a glide, as when playing or dragging, is written once it rests.
 * @param {Address} address
 * @param {"jump" | "step" | "glide"} move
 */
export function writeAddress(address, move) {
  const write = () => {
    if (linkTo(address) === location.hash) return;
    if (move !== "jump" && stepping) history.replaceState(null, "", linkTo(address));
    else history.pushState(null, "", linkTo(address));
    stepping = move !== "jump";
  };
  clearTimeout(unwritten);
  unwritten = window.setTimeout(write, 300);
  if (move !== "glide") write();
}

/** @param {() => void} listener is called when a link, or Back or Forward, changes the address */
export function onAddress(listener) {
  addEventListener("hashchange", () => {
    clearTimeout(unwritten);
    stepping = false;
    listener();
  });
}
