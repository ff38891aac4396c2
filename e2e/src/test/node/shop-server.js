// An MCP server whose one tool has an output schema, and appends each order to orders.txt.
// It then dies if the item is "fatal", and holds back its answer while the file "hold" exists.
import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { CallToolRequestSchema, ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";

const order = {
  name: "order",
  inputSchema: { type: "object", properties: { item: { type: "string" }, colour: { type: "string" } } },
  outputSchema: { type: "object", properties: { number: { type: "integer" } }, required: ["number"] },
};

const server = new Server({ name: "shop", version: "1" }, { capabilities: { tools: {} } });
server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: [order] }));
server.setRequestHandler(CallToolRequestSchema, async ({ params: { arguments: { item } } }) => {
  appendFileSync("orders.txt", `${item}\n`);
  const number = readFileSync("orders.txt", "utf8").split("\n").length - 1;
  if (item === "fatal") {
    process.exit(1);
  }
  while (existsSync("hold")) {
    await setTimeout(10);
  }
  return { content: [{ type: "text", text: `order ${number}` }], structuredContent: { number } };
});
await server.connect(new StdioServerTransport());
