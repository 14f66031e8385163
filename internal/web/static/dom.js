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

/**
 * Data that the server or the report's writer put in the page.
 * @param {string} id
 */
export function pageData(id) {
  return JSON.parse(byId(id).textContent ?? "");
}

/**
 * Sets an element's text, and hides it if that is empty.
 * @param {string} id
 * @param {string} [text]
 */
export function say(id, text = "") {
  const node = byId(id);
  if (node.textContent !== text) node.textContent = text; // which would drop a selection
  node.hidden = !text;
}

/**
 * Scrolls a box, and nothing around it, until an element is in view. Of one that is too tall, that is its end.
 * @param {HTMLElement} box
 * @param {HTMLElement} node
 * @param {number} [covered] how much of the box's top is behind a heading
 */
export function reveal(box, node, covered = 0) {
  const lowest = node.offsetTop + node.offsetHeight - box.clientHeight;
  box.scrollTop = Math.max(Math.min(box.scrollTop, node.offsetTop - covered), lowest);
}
