// Follows a terminal's raw protocol with xterm.js, and prints its last screen as JSON.
// Usage: node --experimental-websocket xterm.js URL
import unicode11 from "@xterm/addon-unicode11";
import xterm from "@xterm/headless";

const terminal = new xterm.Terminal({ allowProposedApi: true });
terminal.loadAddon(new unicode11.Unicode11Addon());
terminal.unicode.activeVersion = "11";

function describeScreen() {
  const buffer = terminal.buffer.active;
  const lines = Array.from({ length: terminal.rows }, (_, y) => buffer.getLine(buffer.baseY + y));
  const looks = lines.map((line) =>
    Array.from({ length: terminal.cols }, (_, x) => {
      const cell = line?.getCell(x);
      return [cell?.getFgColor(), cell?.getBgColor(), cell?.isBold() ? 1 : 0];
    }),
  );
  const text = lines.map((line) => line?.translateToString().trimEnd() + "\n").join("");
  return { text, looks, cursor: [buffer.cursorX, buffer.cursorY] };
}

const socket = new WebSocket(process.argv[2]);
socket.binaryType = "arraybuffer";
terminal.onData((keys) => socket.send(new TextEncoder().encode(keys)));
socket.onmessage = (/** @type {MessageEvent} */ { data }) => {
  if (typeof data !== "string") return terminal.write(new Uint8Array(data));
  const event = JSON.parse(data);
  // Writes are queued, so an event must wait its turn behind them.
  terminal.write("", () => {
    if (event.type === "resize") terminal.resize(event.cols, event.rows);
    if (event.type === "exit") console.log(JSON.stringify(describeScreen()));
  });
};
