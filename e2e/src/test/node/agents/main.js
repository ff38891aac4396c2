// Runs one coding agent against a scripted model. It is started in a network namespace of its own,
// reads a job from standard input, and prints what the agent told the model about each step.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { networkInterfaces } from "node:os";
import { json, text } from "node:stream/consumers";
import { apis } from "./model-apis.js";

if (Object.keys(networkInterfaces()).some((name) => name !== "lo")) {
  throw new Error("a real agent may run only where there is no network");
}

const job = await json(process.stdin);
const api = apis[job.client];
const results = new Map();

// The conversation shows how far the script has come. A request without tools is for a title or such.
const model = createServer(async (request, response) => {
  const body = JSON.parse((await text(request)) || "{}");
  const told = api.results(body);
  told.forEach((result, step) => results.has(step) || results.set(step, result));
  const step = body.tools?.length ? job.steps[told.length] : undefined;
  const reply = api.reply(request.url, body, step && { ...step, id: `step_${told.length}` });
  if (Array.isArray(reply)) {
    response.writeHead(200, { "content-type": "text/event-stream" });
    for (const event of reply) {
      response.write(`${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`);
    }
    response.end();
  } else {
    response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(reply));
  }
});
await once(model.listen(job.port, "127.0.0.1"), "listening");

const [program, ...args] = job.command;
const agent = spawn(program, args, { cwd: job.folder, env: job.env, stdio: ["ignore", 2, 2] });
const [exitCode] = await once(agent, "exit");
process.stdout.write(JSON.stringify({ exitCode, results: [...results.values()] }), () => process.exit());
