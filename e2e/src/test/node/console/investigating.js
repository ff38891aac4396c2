// What an operator does to find out what happened. The first scenario needs an empty ledger.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";

const reads = (count, agent, more) => Array.from({ length: count }, (_, i) => ({ agent, tool: "shop__get", args: { order: `${i}` }, ...more }));
const link = (page, name) => page.getByRole("link", { name });
const openCall = async (gate, ...call) => gate.open(`/calls/${(await gate.call(...call)).callId}`);
const ruleRow = (page, text) => page.locator(".card", { hasText: "Holds" }).locator("tbody tr", { hasText: text });

export const scenarios = {
  async "a figure, a bar and a finding lead to the very calls that they count"(gate) {
    await gate.calls(reads(30, "stranger", { minutesAgo: 20 * 24 * 60 }));
    await gate.calls(reads(15, "stranger", { minutesAgo: 62 }));
    await gate.calls(reads(25, "stranger"));
    const page = await gate.open("/?last=Hour");
    await gate.follow(link(page, "25 blocked in the last hour"));
    await gate.shows(page.locator(".total"), /^25 calls from /);
    assert.match(page.url(), /outcome=blocked&since=.*&until=/);
    await gate.follow(link(page, /^All$/));
    await gate.shows(page.locator("#live"), /^70 calls/, "1 to 50 of 70");
    await gate.follow(link(page, "Older"));
    assert.equal(await page.locator("tbody tr").count(), 20);

    await gate.open("/?last=Month");
    await gate.follow(page.locator(".chart a").first());
    await gate.shows(page.locator(".total"), /^30 calls/);
    await gate.open("/");
    await gate.follow(page.locator(".findings", { hasText: "Agents blocked most" }).getByRole("link"));
    await gate.shows(page.locator(".total"), /^70 calls/);
  },

  async "the last day has as many calls as audit --since 24h"(gate) {
    for (const minutesAgo of [24 * 60 - 5, 24 * 60 + 1]) await gate.calls(reads(13, "support", { minutesAgo }));
    const listed = (await gate.cli("audit", "--since", "24h", "--json")).split("\n").length;
    assert.equal(listed, 53);
    const page = await gate.open("/");
    await gate.fits(page, "overview");
    await gate.follow(link(page, `${listed} calls in the last day`));
    await gate.shows(page.locator(".total"), /^53 calls/);
  },

  async "the files that an agent touched for one person on one day are listed and exported"(gate) {
    const names = Array.from({ length: 151 }, (_, i) => `many/${i}.txt`);
    await gate.ask({ files: Object.fromEntries([...names, "a,=1+1.txt", "other.txt"].map((name) => [name, "text"])) });
    const minutesAgo = 3 * 24 * 60;
    await gate.call("coder", "fs__read_multiple_files", { paths: names }, { actor: "=Dana", minutesAgo });
    await gate.call("coder", "fs__read_text_file", { path: "a,=1+1.txt" }, { actor: "=Dana", minutesAgo });
    await gate.call("coder", "fs__read_text_file", { path: "other.txt" }, { actor: "=Dana" });
    await gate.call("coder", "fs__read_text_file", { path: "other.txt" }, { actor: "eli", minutesAgo });

    const day = (daysAgo) => new Date(Date.now() - daysAgo * 86_400_000).toISOString().slice(0, 10);
    const page = await gate.open("/calls");
    for (const [label, text] of [["Agent", "CODER"], ["Actor", "=dana"], ["From", day(4)], ["Before", day(2)]]) {
      await page.getByLabel(label, { exact: true }).fill(text);
    }
    await gate.follow(page.getByRole("button", { name: "Filter" }));
    await gate.shows(page.locator("#live"), /^2 calls/, "for =Dana", "and 150 more");
    await gate.fits(page, "calls");
    const exported = async () => {
      const [download] = await Promise.all([page.waitForEvent("download"), link(page, "Export as CSV").click()]);
      return readFile(await download.path(), "utf8");
    };
    assert.match(await exported(), /"coder","'=Dana","fs__read_text_file"/);

    await gate.follow(link(page, "Resources"));
    const listed = await gate.shows(page.locator("tbody"), ...names, "a,=1+1.txt");
    assert.doesNotMatch(listed, /other\.txt/);
    await gate.fits(page, "resources");
    assert.match(await exported(), /project\/a,'=1\+1\.txt","fs.read","1","0"/);
    await gate.shows((await gate.open("/calls?resource=OTHER.txt")).locator(".total"), /^2 calls/);
    await gate.shows((await gate.open("/calls?resource=many/150.txt")).locator(".total"), /^1 call/);
  },

  async "a blocked call shows the nearest rule and the fix that explain gives"(gate) {
    const args = { order: "elsewhere", amount: 1 };
    const page = await openCall(gate, "terms", "shop__refund", args);
    const explained = JSON.parse(await gate.ask({ cli: ["explain", "--json", "--agent", "terms", "shop__refund", JSON.stringify(args)], exit: 3 }));
    await gate.shows(page.locator(".ruling"), explained.needs[0].fix, /Nearest rule\s+allow shop.refund on order:small-\*/);
    await gate.fits(page, "blocked");
  },

  async "a call's page points at the part of the rule that decided"(gate) {
    await gate.call("terms", "shop__get", { order: "scarce" });
    for (const [part, ...call] of [
      ["when args.amount < 10", "terms", "shop__refund", { order: "small-1", amount: 50 }],
      ["until 2020-01-01T00:00:00Z", "terms", "shop__get", { order: "old" }],
      ["only in production", "terms", "shop__get", { order: "live" }],
      ["except order:some-secret", "terms", "shop__get", { order: "some-secret" }],
      ["look-up", "support", "shop__get", { order: "2" }, { task: "look-up" }],
      [/^limit 1 per (day|1d)$/, "terms", "shop__get", { order: "scarce" }],
    ]) {
      const page = await openCall(gate, ...call);
      await gate.shows(page.locator(".decisive"), part);
      assert.equal(await page.locator(".ruling .o-allow").count(), 0);
      if (part.test) await gate.fits(page, "limit");
    }
  },

  async "a row names the one file of three that was refused"(gate) {
    await gate.ask({ files: { "one.txt": "1", "secret.txt": "2", "three.txt": "3" } });
    await gate.call("coder", "fs__read_multiple_files", { paths: ["one.txt", "secret.txt", "three.txt"] }, { actor: "trio" });
    await gate.shows((await gate.open("/calls?actorId=trio")).locator("tbody"), "secret.txt and 2 more");
  },

  async "the third call of a run of 70 shows the whole run"(gate) {
    const run = await gate.calls(reads(70, "support", { run: "long-run", node: 0 }));
    const page = await gate.open(`/calls/${run[2].callId}`);
    await gate.shows(page.locator("main"), "Call 3 of 70");
    const shown = await page.locator(".timeline tbody a").evaluateAll((links) => links.map((one) => one.pathname));
    assert.deepEqual(shown, run.map(({ callId }) => `/calls/${callId}`));
    await gate.shows(page.locator(".timeline [aria-current]"), "order:2");
    await gate.fits(page, "run");
  },

  async "a call whose request was rejected says so, with the note and a link"(gate) {
    const { callId, approvalId } = await gate.call("support", "shop__refund", { order: "refused", amount: 500 });
    await gate.cli("reject", approvalId, "--why", "the parcel arrived");
    const page = await gate.open(`/calls/${callId}`);
    await gate.shows(page.locator(".notice"), "Rejected by", "the parcel arrived");
    await gate.fits(page, "rejected");
    await gate.follow(link(page, approvalId));
    await gate.follow(link(page, "The calls of this request"));
    assert.equal(await link(page, "shop__refund").getAttribute("href"), `/calls/${callId}`);
  },

  async "a rule counts each call that it let through, once"(gate) {
    for (const amount of [1, 2, 3]) await gate.call("twins", "shop__refund", { order: "7", amount });
    await gate.call("twins", "shop__move", { from: "shelf-1", to: "shelf-2" });
    assert.equal((await gate.call("twins", "shop__move", { from: "shelf-1", to: "bin" })).outcome, "blocked");
    const page = await gate.open("/agents/twins");
    for (const [rule, count] of [["< 10", "3"], ["> 1000", "unused"], ["shelf-*", "1"]]) {
      assert.equal(await ruleRow(page, rule).locator("td").last().innerText(), count);
    }
    await gate.follow(ruleRow(page, "< 10").getByRole("link"));
    await gate.shows(page.locator(".total"), /^3 calls/);
  },

  async "an agent's page shows what holds today, and what is left of a limit"(gate) {
    await gate.call("terms", "shop__get", { order: "scarce" });
    await gate.call("terms", "shop__refund", { order: "large", amount: 120 }, { actor: "mia" });
    const page = await gate.open("/agents/terms");
    for (const [rule, state] of [["order:old", "expired"], ["order:live", "not in this environment"]]) {
      await gate.shows(ruleRow(page, rule).locator(".badge:not(.o-allow)"), state);
    }
    await gate.shows(ruleRow(page, "order:scarce"), /limit 1 per \w+: 0 left/);
    await gate.shows(ruleRow(page, "order:large"), "380 left for mia");
    await gate.fits(page, "agent");
  },

  async "among 50 agents, full access is flagged before any call"(gate) {
    const page = await gate.open("/agents");
    await gate.shows(page.locator(".total"), "50 agents");
    await gate.shows(page.locator("tbody tr").first(), /^unbounded\s+full access/);
    await gate.fits(page, "agents");
    await gate.follow(link(page, /^Blocked/));
    await gate.shows(page.locator("tbody tr").first(), /^stranger/);
    await page.getByLabel("Search").fill("FS.READ");
    await gate.follow(page.getByLabel("Search"), "press");
    assert.deepEqual(await page.locator("tbody td:first-child").allInnerTexts(), ["coder"]);
    assert.match(await gate.cli("report", "--agent", "unbounded"), /full access/);
  },

  async "filters suggest values from beyond the page, and name a mistake"(gate) {
    await gate.calls(reads(1, "support", { actor: "Long Ago", minutesAgo: 90 * 24 * 60 }));
    const page = await gate.open("/calls?since=1h");
    await page.getByLabel("Actor", { exact: true }).fill("long");
    await page.locator("#actorId-values option[value='Long Ago']").waitFor({ state: "attached" });
    await gate.shows((await gate.open("/calls?since=last+tuesday")).getByRole("status"), "'From' takes a date");
  },

  async "a mistyped address gets a page"(gate) {
    for (const [path, heading] of [["/aprovals", "No such page"], ["/unknown/x", "No such page"], ["/approvals/apr_x", "No such request"], ["/agents/x", "No such agent"]]) {
      await gate.shows((await gate.open(path)).locator("h1"), heading);
    }
  },

  async "a finding that a grant has mended goes away"(gate) {
    await gate.calls(reads(3, "newcomer"));
    const findings = async () => (await gate.open("/")).locator(".findings a[href*=newcomer]").count();
    assert.equal(await findings(), 2);
    await gate.cli("grant", "--agent", "newcomer", "shop.read on order:*", "--ttl", "1h");
    assert.doesNotMatch(await gate.cli("report", "--agent", "newcomer"), /shop\.read|blocked:/);
    // A running gate sees a grant within a second.
    for (const end = Date.now() + 30_000; (await findings()) > 0; ) assert.ok(Date.now() < end, "the finding stays");
  },

  async "calls from a hook and from the proxy are told apart, and found by their door"(gate) {
    for (const door of ["hook", "proxy"]) {
      await gate.call("support", "shop__get", { order: door }, { door });
      const page = await gate.open(`/calls?door=${door}`);
      await gate.shows(page.locator("#live"), /^1 call/, `via ${door}`, "allowed");
      await gate.follow(link(page, "shop__get"));
      await gate.shows(page.locator("main"), "someone else carries it out");
    }
  },
};
