/**
 * The selected text of the rows in an element. A line that has wrapped over several rows is one line.
 * @param {HTMLElement} within
 */
export function selectedText(within) {
  const selection = getSelection();
  if (!selection || selection.isCollapsed) return "";
  const whole = selection.getRangeAt(0);
  const rows = [...within.querySelectorAll(":not(.ruler) > .row")].filter((row) => whole.intersectsNode(row));
  const texts = rows.map((row) => {
    const part = new Range();
    part.selectNodeContents(row);
    if (row.contains(whole.startContainer)) part.setStart(whole.startContainer, whole.startOffset);
    if (row.contains(whole.endContainer)) part.setEnd(whole.endContainer, whole.endOffset);
    return row.querySelector(".wraps") || row === rows.at(-1) ? String(part) : `${part}\n`;
  });
  return texts.join("");
}
