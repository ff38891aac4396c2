// An MCP server on stdio that does as little as one can, so that what stands before it is measured.
import { get } from "node:http";
import { createInterface } from "node:readline";

const slowMillis = Number(process.argv[2]);
const endpoint = process.argv[3];
const inputSchema = { type: "object", additionalProperties: true };
const pong = { content: [{ type: "text", text: "pong" }] };

// The answers to one chunk of input leave in one write.
let answers = "";
function answer(id, body) {
  if (answers === "") {
    setImmediate(() => {
      process.stdout.write(answers);
      answers = "";
    });
  }
  answers += JSON.stringify({ jsonrpc: "2.0", id, ...body }) + "\n";
}

// In a sandbox: one new connection to the endpoint, through the gate's proxy.
function fetchEndpoint(id) {
  const { hostname, port } = new URL(process.env.HTTP_PROXY);
  const end = (worked) => answer(id, { result: { ...pong, isError: !worked } });
  get({ hostname, port, path: endpoint, agent: false }, (response) => {
    response.resume().on("end", () => end(response.statusCode === 200));
  }).on("error", () => end(false));
}

createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) return;
  if (method === "tools/call" && params.name === "slow") {
    setTimeout(() => answer(id, { result: pong }), slowMillis);
  } else if (method === "tools/call" && params.name === "fetch") {
    fetchEndpoint(id);
  } else if (method === "tools/call") {
    answer(id, { result: pong });
  } else if (method === "tools/list") {
    const names = endpoint ? ["fetch"] : ["read", "slow"];
    answer(id, { result: { tools: names.map((name) => ({ name, inputSchema })) } });
  } else if (method === "initialize") {
    const serverInfo = { name: "trivial", version: "1" };
    answer(id, { result: { protocolVersion: "2025-11-25", capabilities: { tools: {} }, serverInfo } });
  } else if (method === "ping") {
    answer(id, { result: {} });
  } else {
    answer(id, { error: { code: -32601, message: "no such method" } });
  }
});
