import { element } from "./dom.js";

/**
 * @typedef {{text: string, width?: number, copies?: number, class?: string, fg?: string, bg?: string, line?: string}} Span
 * @typedef {{cols: number, rows: number, cursor?: [number, number], title?: string}} View
 */

/** @param {Span[]} spans */
export function drawRow(spans) {
  return element("div", "row", ...spans.map(drawSpan));
}

/** @param {Span} span */
function drawSpan(span) {
  const node = element("span", span.class ?? "");
  Object.assign(node.style, { color: span.fg, backgroundColor: span.bg, textDecorationColor: span.line });
  if (!span.width) node.append(span.text);
  for (let i = 0; i < (span.copies ?? 0); i++) {
    node.append(element("span", span.width === 2 ? "cell wide" : "cell", span.text));
  }
  return node;
}

/** A grid of rows with a cursor. */
export class Screen {
  rows = element("div", "rows");
  cursor = element("span", "cursor");
  node = element("div", "screen", this.rows);

  /**
   * @param {View} view
   * @param {Record<string, Span[]>} changed rows, by their number
   */
  update(view, changed) {
    const rows = this.rows.children;
    while (rows.length > view.rows) rows[view.rows].remove();
    while (rows.length < view.rows) this.rows.append(drawRow([]));
    for (const [y, spans] of Object.entries(changed)) rows[Number(y)]?.replaceWith(drawRow(spans));
    this.node.style.width = `${view.cols}ch`;
    if (!view.cursor) return this.cursor.remove();
    this.cursor.style.left = `${view.cursor[0]}ch`;
    rows[view.cursor[1]]?.append(this.cursor);
  }
}
