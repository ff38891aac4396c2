// node run.js CHROMIUM
// Runs the console's scenarios in one browser, as BrowserTest names them on standard input. It
// first prints their names. A scenario has the test make calls and run commands, a line for each.
// With CONSOLE_PICTURES set to a folder, it also saves each page there, as a desktop and a phone
// show it, light and dark. CONSOLE_SCENARIOS is a pattern for the names of those to run.

import assert from "node:assert/strict";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";
import * as deciding from "./deciding.js";
import * as investigating from "./investigating.js";

const scenarios = { ...investigating.scenarios, ...deciding.scenarios };
const lines = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
const args = ["--disable-gpu", "--in-process-gpu", "--disable-quic"];
const browser = await chromium.launch({ executablePath: process.argv[2], args });
const contexts = new Map();
let troubles = [];
let nodes;

async function ask(message) {
  console.log(JSON.stringify(message));
  const { value, done } = await lines.next();
  return done ? null : JSON.parse(value);
}

async function newContext() {
  const context = await browser.newContext();
  // Generous, for a loaded machine.
  context.setDefaultTimeout(30_000);
  context.on("dialog", (dialog) => troubles.push(`a script ran: ${dialog.message()}`));
  context.on("weberror", (error) => troubles.push(error.error().message));
  context.on("console", (line) => {
    if (line.type() === "error" && !/status of 40[14]/.test(line.text())) troubles.push(line.text());
  });
  context.on("request", (request) => {
    const url = new URL(request.url());
    const sent = url.pathname + url.search + request.headers().referer;
    if (!nodes.includes(url.origin) || sent.includes("capstile_")) troubles.push(url.href);
  });
  return context;
}

// Ana uses the last node, and everyone else the first.
async function tabOf(operator) {
  const origin = nodes.at(operator === "ana" ? -1 : 0);
  const id = operator + origin;
  if (!contexts.has(id)) {
    const context = await newContext();
    contexts.set(id, { context, page: await context.newPage(), operator, origin });
    const flags = { vera: ["--role", "viewer"], fin: ["--role", "approver", "--groups", "finance"] };
    const { page } = contexts.get(id);
    await page.goto(`${origin}/sign-in`);
    await page.getByLabel("Operator key").fill(await gate.cli("operator", "create", operator, ...(flags[operator] ?? [])));
    await page.keyboard.press("Enter");
    await page.getByRole("heading", { name: "Overview" }).waitFor();
  }
  return contexts.get(id);
}

// A page that stayed open would go on asking a gateway that may have stopped. Only Ana is in more
// than one scenario. Her tab stays on the gateway's site, as leaving it would start a process.
async function tidyUp() {
  for (const [id, { context, page, operator, origin }] of contexts) {
    if (operator === "ana") {
      await page.goto(`${origin}/console/icon.svg`);
    } else {
      await context.close();
      contexts.delete(id);
    }
  }
}

const gate = {
  newContext,
  ask,
  cli: (...words) => ask({ cli: words }),
  calls: (calls) => ask({ calls }),
  call: async (agent, tool, args, more) => (await gate.calls([{ agent, tool, args, ...more }]))[0],
  async open(path, operator = "ana", newTab = false) {
    const { context, page: usual, origin } = await tabOf(operator);
    const page = newTab ? await context.newPage() : usual;
    await page.mouse.move(0, 0);
    await page.goto(origin + path);
    await page.locator("h1").waitFor();
    return page;
  },
  // Presses a link or a button, and waits for the page that it leads to.
  async follow(locator, how = "click") {
    const page = locator.page();
    await page.locator("h1").evaluate((heading) => heading.classList.add("left"));
    await locator[how](...(how === "press" ? ["Enter"] : []));
    await page.locator("h1:not(.left)").waitFor();
  },
  // A page refreshes when its tab comes into view, which spares a scenario the wait for the timer.
  refresh: (page) => page.evaluate(() => dispatchEvent(new Event("visibilitychange"))),
  async shows(locator, ...expected) {
    const text = await locator.innerText();
    for (const one of expected) assert.ok(one.test?.(text) ?? text.includes(one), `${one} is not in:\n${text}`);
    return text;
  },
  // No page may be wider than a phone.
  async fits(page, name) {
    const folder = process.env.CONSOLE_PICTURES;
    for (const [device, width] of [["phone", 375], ["desktop", 1280]]) {
      await page.setViewportSize({ width, height: 900 });
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width, `the width of ${name}`);
      for (const colorScheme of folder ? ["dark", "light"] : []) {
        await page.emulateMedia({ colorScheme });
        await page.screenshot({ path: `${folder}/${name}-${device}-${colorScheme}.png`, fullPage: true });
      }
    }
  },
};

try {
  let next = await ask({ scenarios: Object.keys(scenarios).filter((name) => name.match(process.env.CONSOLE_SCENARIOS ?? "")) });
  while (next) {
    if (String(nodes) !== String(next.nodes)) {
      for (const { context } of contexts.values()) await context.close();
      contexts.clear();
    }
    nodes = next.nodes;
    troubles = [];
    const failure = await scenarios[next.scenario](gate)
      .then(() => assert.deepEqual(troubles, []))
      .catch((error) => error.stack);
    await tidyUp();
    next = await ask({ failure: failure ?? "" });
  }
} finally {
  await browser.close();
}
