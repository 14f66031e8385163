// Everything that a program, a prompt or a name supplies enters the page through
// these functions, as text.

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {string} className
 * @param {...(string | Node)} children
 */
export function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id */
export function inputById(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/** The data that the server or the report's writer put in the page. */
export function pageData() {
  return JSON.parse(byId("data").textContent ?? "");
}

/**
 * An entry of the side list, which opens by changing the address's fragment.
 * @param {string} key
 * @param {string} name
 * @param {string} state
 * @param {string} tone
 */
export function navEntry(key, name, state, tone) {
  const link = element("a", "", element("span", "", name), element("span", tone, state));
  link.href = "#" + encodeURIComponent(key);
  return element("li", "", link);
}

/** The key of the entry that the address names. */
export function currentKey() {
  return new URLSearchParams("key=" + location.hash.slice(1)).get("key") ?? "";
}

/** @param {string} key */
export function markCurrent(key) {
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.getAttribute("href") === "#" + encodeURIComponent(key) ? "true" : null;
  }
}
