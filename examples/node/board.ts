// The orchestrator's MCP server, over streamable HTTP. Its one tool takes an agent's commit.
// It is written out so that the example needs no other package.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";

export interface Board extends AsyncDisposable {
  url: string;
  /** The commit that was reported for each task. */
  commits: Map<string, string>;
}

interface Request {
  id?: number | string;
  method: string;
  params: { arguments: { task: string; commit: string } };
}

const reportTool = {
  name: "report",
  description: "Report the commit that finishes a task.",
  inputSchema: {
    type: "object",
    properties: { task: { type: "string" }, commit: { type: "string" } },
    required: ["task", "commit"],
  },
};

export async function openBoard(): Promise<Board> {
  const commits = new Map<string, string>();
  const methods: Record<string, (params: Request["params"]) => object> = {
    initialize: () => ({
      protocolVersion: "2025-06-18",
      capabilities: { tools: {} },
      serverInfo: { name: "board", version: "1" },
    }),
    "tools/list": () => ({ tools: [reportTool] }),
    "tools/call": ({ arguments: { task, commit } }) => {
      commits.set(task, commit.trim());
      return { content: [{ type: "text", text: "Recorded." }] };
    },
  };
  const server = createServer(async (request, response) => {
    if (request.method !== "POST") {
      return response.writeHead(405).end();
    }
    const { id, method, params } = (await json(request)) as Request;
    if (id === undefined) {
      return response.writeHead(202).end(); // a notification
    }
    const result = methods[method]?.(params);
    const answer = result ? { result } : { error: { code: -32601, message: `no method ${method}` } };
    response.writeHead(200, { "content-type": "application/json" });
    response.end(JSON.stringify({ jsonrpc: "2.0", id, ...answer }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/mcp`,
    commits,
    [Symbol.asyncDispose]: () => server[Symbol.asyncDispose](),
  };
}
