// node refund.ts ORDER AMOUNT, with GATEWAY and TOKEN set. Safe to run again.
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { components } from "./capstile.js";

type Schemas = components["schemas"];

// Every status comes with an outcome.
async function send<T = Schemas["Answer"]>(path: string, body?: Schemas["Call"]): Promise<T> {
  const response = await fetch(process.env.GATEWAY + path, {
    method: body ? "POST" : "GET",
    headers: { Authorization: `Bearer ${process.env.TOKEN}`, "Content-Type": "application/json" },
    body: JSON.stringify(body),
  });
  return (await response.json()) as T;
}

const [order, amount] = process.argv.slice(2);
const call: Schemas["Call"] = {
  toolName: "shop__refund",
  args: { order, amount: Number(amount) },
  idempotencyKey: `refund-${order}`, // The same on every retry, so the refund runs once.
  sessionId: randomUUID(),
  runId: randomUUID(),
  toolCallId: randomUUID(),
  traceId: randomUUID(),
};

let answer = await send("/v1/tools/call", call);
if (answer.outcome === "pending") {
  console.log("waiting for", answer.approvalId);
  const path = `/v1/calls/${answer.callId}`;
  while ((await send<Schemas["StoredCall"]>(path)).approval === "waiting") await sleep(1000);
  answer = await send("/v1/tools/call", call); // Runs if it was approved, and is blocked if rejected.
}

console.log(answer.outcome, JSON.stringify(answer.result ?? answer.message));
if (answer.outcome === "unknown") {
  // Never retry with a new key: the money may have moved.
  console.log("ask an operator to resolve", answer.callId, "and then run this again");
}
