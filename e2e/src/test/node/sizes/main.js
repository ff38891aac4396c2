// Answers of any size and shape, from every kind of tool. It uses no SDK, since the SDKs have size
// limits of their own.
//   main.js stdio              an MCP server on standard input and output
//   main.js http               MCP at /json and /events, and REST at /rest; prints its URL
//   main.js print SHAPE BYTES  a command
import { createServer } from "node:http";
import { createInterface } from "node:readline";
import { json } from "node:stream/consumers";

const repeat = (item, bytes) => `[${`${item},`.repeat(bytes / (item.length + 1))}${item}]`;

/** JSON text of about this many bytes. */
const shapes = {
  text: (bytes) => `"${"x".repeat(bytes)}"`,
  wide: (bytes) => `"${`${"x".repeat(997)}€`.repeat(bytes / 1000)}"`,
  rows: (bytes) => repeat('{"id":7,"n":1.50}', bytes),
  blocks: (bytes) => repeat('{"type":"text","text":"a"}', bytes),
  keys: (bytes) => `{${Array.from({ length: bytes / 12 }, (_, n) => `"${1e6 + n}":1`)}}`,
};

function toolResult({ shape, bytes, fail = false }) {
  const value = shapes[shape](bytes);
  const members = {
    blocks: `"content":${value}`,
    rows: `"content":[],"structuredContent":{"rows":${value}}`,
    keys: `"content":[],"structuredContent":${value}`,
  };
  return `{${members[shape] ?? `"content":[{"type":"text","text":${value}}]`},"isError":${fail}}`;
}

function answer({ id, method, params }) {
  const inputSchema = { type: "object", properties: { shape: {}, bytes: {}, fail: {} } };
  const result = {
    initialize: () =>
      JSON.stringify({
        protocolVersion: "2025-06-18",
        capabilities: { tools: {} },
        serverInfo: { name: "sizes", version: "1" },
      }),
    "tools/list": () =>
      JSON.stringify({ tools: ["read", "write"].map((name) => ({ name, inputSchema })) }),
    "tools/call": () => toolResult(params.arguments),
  }[method];
  const member = result ? `"result":${result()}` : '"error":{"code":-32601,"message":"unknown"}';
  return `{${member},"jsonrpc":"2.0","id":${JSON.stringify(id)}}`;
}

async function serve(request, response) {
  if (request.method !== "POST") return response.writeHead(405).end();
  const body = await json(request);
  const send = (status, type, text) => response.writeHead(status, { "Content-Type": type }).end(text);
  if (request.url === "/rest") {
    send(body.fail ? 422 : 200, "application/json", shapes[body.shape](body.bytes));
  } else if (body.id === undefined) {
    response.writeHead(202).end();
  } else if (request.url === "/events") {
    send(200, "text/event-stream", `data: ${answer(body)}\n\n`);
  } else {
    send(200, "application/json", answer(body));
  }
}

const [mode, shape, bytes] = process.argv.slice(2);
if (mode === "print") {
  process.stdout.write(shapes[shape](Number(bytes)));
} else if (mode === "http") {
  const server = createServer(serve).listen(0, "127.0.0.1", () =>
    console.log(`http://127.0.0.1:${server.address().port}`),
  );
} else {
  for await (const line of createInterface({ input: process.stdin })) {
    const message = JSON.parse(line);
    if (message.id !== undefined) console.log(answer(message));
  }
}
