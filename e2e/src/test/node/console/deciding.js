// What an operator does to answer a request or to resolve a write. The shop hangs up on an order
// whose name starts with "lost".

import assert from "node:assert/strict";

const refund = (gate, order, amount, more, args) => gate.call("support", "shop__refund", { order, amount, ...args }, more);
const button = (within, name) => within.getByRole("button", { name, exact: true });
const sentToShop = async (gate, order) => (await gate.ask({ shop: true })).filter((call) => call.args.order === order);

export const scenarios = {
  async "an operator signs in by link, approves a waiting call by keyboard and sees it run"(gate) {
    const markup = "<img src=x onerror=alert(1)><script>alert(2)</script>";
    await refund(gate, "by-link", 500, { waits: true, actor: "link-user" }, { note: `${markup}\u202e` });
    const link = await gate.ask({ linkFor: "lena" });
    const context = await gate.newContext();
    const previewer = await context.newPage();
    await previewer.goto(link);
    await previewer.close();

    const page = await context.newPage();
    await page.goto(link);
    assert.doesNotMatch(page.url(), /#/);
    await page.keyboard.press("Enter");
    await page.getByRole("heading", { name: "Overview" }).waitFor();
    const calls = await context.newPage();
    await calls.goto(new URL("/calls?outcome=success&actorId=link-user", link).href);
    await calls.getByText("No call matches").waitFor();

    await page.getByRole("link", { name: "Approvals" }).press("Enter");
    await page.getByRole("row", { name: "by-link" }).getByRole("link").press("Enter");
    await page.getByText("Exact arguments").press("Enter");
    await gate.shows(page.locator(".exact"), `"${markup}\\u202e"`);
    assert.equal(await page.locator("main :is(img, script)").count(), 0);
    // Enter in the field must not answer, and the next stop is the button.
    await page.getByLabel("Reason").press("Enter");
    await page.keyboard.press("Tab");
    await button(page, "Approve").and(page.locator(":focus")).press("Enter");
    await page.getByRole("status").getByText("Approved.").waitFor();

    // This page is never reloaded.
    await calls.getByRole("link", { name: "shop__refund" }).click();
    await calls.getByRole("definition").getByText("lena", { exact: true }).waitFor();
    assert.equal((await sentToShop(gate, "by-link")).length, 1);
    await context.close();
  },

  async "the 57th of 60 requests is found by paging, by search and by filter"(gate) {
    const made = await gate.calls(
      Array.from({ length: 60 }, (_, i) => ({
        agent: "support",
        tool: "shop__refund",
        args: { order: `batch-${i + 1}`, amount: 1001 + i },
        actor: `buyer-${i + 1}`,
      })),
    );
    const id = made[56].approvalId;
    const page = await gate.open("/approvals?q=batch-");
    await gate.shows(page.locator("#live"), "60 requests", "1 to 50 of 60");
    await gate.fits(page, "approvals");
    await gate.follow(page.getByRole("link", { name: "Next" }));
    await gate.shows(page.locator(`#${id}`), id, "amount 1057", "for buyer-57", "order:batch-57");

    for (const [field, text] of [["Search", "1057 BATCH"], ["Actor", "Buyer-57"]]) {
      await gate.open("/approvals");
      await page.getByLabel(field, { exact: true }).fill(text);
      await gate.follow(button(page, "Filter"));
      assert.deepEqual(await page.locator("tbody tr").evaluateAll((rows) => rows.map((row) => row.id)), [id]);
    }
  },

  async "a double click is told what really happened"(gate) {
    const { approvalId } = await refund(gate, "twice", 500);
    const { callId } = await refund(gate, "lost-twice", 5);
    for (const [path, name, said] of [
      [`/approvals/${approvalId}`, "Approve", "Approved."],
      [`/calls/${callId}`, "It happened", "Recorded that it happened."],
    ]) {
      const page = await gate.open(path);
      // A tab in view would soon learn of the first answer, and take its buttons away.
      await page.evaluate(() => void Object.defineProperty(document, "hidden", { value: true }));
      // The first of the two forms arrives, and the browser shows the answer to the second.
      await button(page, name).evaluate(({ form }) => {
        const body = new URLSearchParams({ answer: "yes", proof: localStorage.getItem("capstile-proof") });
        return fetch(form.action, { method: "POST", body, redirect: "manual" }).then(() => {});
      });
      await gate.follow(button(page, name), "dblclick");
      await gate.shows(page.getByRole("status"), said);
    }
    assert.equal((await refund(gate, "twice", 500)).outcome, "success");
    await gate.shows((await gate.open(`/approvals/${approvalId}`)).locator("#state"), "Approved by ana", /ran as call_\w+ success/);
  },

  async "of two operators, the later one sees who answered, how, when and why"(gate) {
    const { approvalId } = await refund(gate, "contested", 500);
    const path = `/approvals/${approvalId}`;
    const watching = await gate.open(path, "ana", true);
    await watching.getByLabel("Reason").fill("half typed");
    const late = await gate.open(path);
    await late.route(`**${path}`, (route) => (route.request().method() === "GET" ? undefined : route.continue()));
    const ben = await gate.open(path, "ben");
    await ben.getByLabel("Reason").fill("already paid by hand");
    await gate.follow(button(ben, "Reject"));

    const told = [/Rejected by ben on \d+ \w+ \d\d:\d\d:\d\d/, "already paid by hand"];
    await gate.refresh(watching);
    await watching.getByText("Rejected by").waitFor();
    await gate.shows(watching.locator("#state"), ...told);
    assert.equal(await button(watching, "Approve").count(), 0);
    await watching.close();
    await gate.follow(button(late, "Approve"));
    await late.unrouteAll({ behavior: "ignoreErrors" });
    await gate.shows(late.locator("main"), "Your answer was not recorded", ...told);
    await gate.fits(late, "answered");
  },

  async "two unknown refunds of one order show their arguments, actor, cause and key"(gate) {
    const writes = [await refund(gate, "lost-pair", 11, { actor: "kim" }), await refund(gate, "lost-pair", 22, { actor: "lou" })];
    const got = await sentToShop(gate, "lost-pair");
    const page = await gate.open("/unknown");
    for (const [i, actor] of ["kim", "lou"].entries()) {
      const card = page.locator(`#${writes[i].callId}`);
      await gate.shows(card, new RegExp(`amount\\s+${got[i].args.amount}`), actor, got[i].idempotencyKey, /Cause\s+.*shop/);
    }
    await gate.fits(page, "unknown");
    await gate.follow(button(page.locator(`#${writes[0].callId}`), "It happened"));
    await gate.cli("erase", "--actor", "lou");
    await gate.shows((await gate.open("/unknown")).locator(`#${writes[1].callId}`), "arguments were not kept", got[1].idempotencyKey);
    await gate.shows((await gate.open(`/calls/${writes[0].callId}`)).locator("main"), "The audit keeps only their hash");
    await gate.cli("resolve", writes[1].callId, "--happened");
  },

  async "a write that was retried 120 times is listed once"(gate) {
    const retry = { agent: "support", tool: "shop__refund", args: { order: "lost-often", amount: 5 }, key: "often" };
    const [{ callId }] = await gate.calls(Array(121).fill(retry));
    const page = await gate.open("/");
    await gate.follow(page.getByRole("link", { name: "1 unknown, to resolve", exact: true }));
    assert.equal(await page.locator("#live section").count(), 1);
    await gate.follow(page.getByRole("link", { name: "120, none of which ran" }));
    await gate.shows(page.locator(".total"), /^120 calls/);
    await gate.cli("resolve", callId, "--happened");
  },

  async "that a write did not happen is confirmed by name, with what a retry will do"(gate) {
    await gate.cli("approve", (await refund(gate, "lost-asked", 500)).approvalId);
    const { callId } = await refund(gate, "lost-asked", 500);
    const page = await gate.open("/unknown");
    await page.getByLabel("How you know").fill("not on the statement");
    await gate.follow(button(page, "It did not happen"));
    await gate.shows(page.getByRole("status"), "did not happen", "asks for a new one", callId, "order:lost-asked");
    assert.equal((await refund(gate, "lost-asked", 500)).outcome, "pending");
    await gate.follow(page.getByRole("link", { name: callId }));
    await gate.shows(page.locator("main"), "Resolved as not happened by ana", "not on the statement");
  },

  async "an edit and an overwrite show their diff first, and their exact arguments on a click"(gate) {
    const lines = Array.from({ length: 300 }, (_, i) => `line ${i} of the file\n`).join("");
    const changed = lines.replace("line 150 of", "row <b>150</b> of");
    await gate.ask({ files: { "long.txt": lines, "secret.txt": "hunter2\n", ".git/config": "hunter2\n" } });
    for (const [name, args] of [
      ["edit_file", { path: "long.txt", edits: [{ oldText: lines, newText: changed }] }],
      ["write_file", { path: "long.txt", content: changed }],
    ]) {
      const page = await gate.open(`/approvals/${(await gate.call("coder", `fs__${name}`, args)).approvalId}`);
      const [added, removed] = [page.locator(".diff ins"), page.locator(".diff del")];
      await gate.shows(added, "+row <b>150</b> of the file");
      await gate.shows(removed, "-line 150 of the file");
      assert.ok((await added.boundingBox()).y < 700, "the change is on the first screen");
      const colour = (line) => line.evaluate((element) => getComputedStyle(element).backgroundColor);
      assert.notEqual(await colour(added), await colour(removed));
      assert.doesNotMatch(await page.locator("main").innerText(), /line 20 of/);
      await gate.fits(page, name);
      await page.getByText("Exact arguments").click();
      await gate.shows(page.locator(".exact"), "line 20 of the file\\n");
    }
    for (const path of ["secret.txt", ".git/config"]) {
      const { approvalId } = await gate.call("coder", "fs__write_file", { path, content: "x" });
      const page = await gate.open(`/approvals/${approvalId}`);
      await gate.shows(page.locator("main"), "writes over a file of 8 bytes");
      assert.doesNotMatch(await page.content(), /hunter2/);
    }
  },

  async "Persian, Arabic and emoji read as written, and what could deceive is spelt out"(gate) {
    const texts = { persian: "مشتری نمی\u200cخواهد", arabic: "استرداد الطلب AB-1042 فورا", emoji: "👩\u200d💻 ❤\ufe0f" };
    const { approvalId } = await refund(gate, "words", 500, {}, { ...texts, trick: "pay\u200cpal \u202egpj.exe" });
    const page = await gate.open(`/approvals/${approvalId}`);
    const box = (name) => page.locator(".arguments:not(.exact) > div", { hasText: name }).locator("pre");
    for (const [name, text] of Object.entries(texts)) assert.equal(await box(name).textContent(), text);
    assert.deepEqual(await box("trick").locator("mark").allTextContents(), ["\\u200c", "\\u202e"]);
    const readsFromTheRight = (element) => {
      const left = (at) => {
        const range = new Range();
        range.setStart(element.firstChild, at);
        range.setEnd(element.firstChild, at + 1);
        return range.getBoundingClientRect().left;
      };
      return left(0) > left(element.textContent.indexOf("AB")) && left(element.textContent.indexOf("AB")) > left(element.textContent.length - 1);
    };
    assert.ok(await box("arabic").evaluate(readsFromTheRight));
    await gate.fits(page, "words");
    await page.getByLabel("Reason").fill(texts.arabic);
    await gate.follow(button(page, "Reject"));
    assert.ok(await page.locator("blockquote").evaluate(readsFromTheRight));
  },

  async "a request for a refund that was just paid says so"(gate) {
    await gate.cli("approve", (await refund(gate, "again", 500, { key: "first" })).approvalId);
    const paid = await refund(gate, "again", 500, { key: "first" });
    for (const [amount, likeness] of [[500, "with the same arguments"], [499, "on the same resource, with other arguments"]]) {
      const page = await gate.open(`/approvals/${(await refund(gate, "again", amount, { key: `then-${amount}` })).approvalId}`);
      await gate.shows(page.locator("#state"), "may repeat an earlier call", "success", likeness);
      assert.equal(await page.locator("#state a").getAttribute("href"), `/calls/${paid.callId}`);
      await gate.fits(page, "repeat");
    }
    const other = await gate.open(`/approvals/${(await refund(gate, "agai", 500)).approvalId}`);
    assert.equal(await other.locator("#state").innerText(), "");
  },

  async "a list is live, or says that it is paused and keeps its rows still"(gate) {
    const page = await gate.open("/unknown");
    const { callId } = await refund(gate, "lost-live", 5);
    await page.locator(`#${callId}`).waitFor();
    await gate.cli("resolve", callId, "--happened");

    for (const hold of ["focus", "hover"]) {
      const first = await refund(gate, `still-${hold}-1`, 500);
      await gate.open(`/approvals?q=still-${hold}`);
      const link = page.locator(`#${first.approvalId} a`);
      if (hold === "focus") await page.keyboard.press("Tab");
      await link[hold]();
      const place = await link.boundingBox();
      await gate.cli("reject", first.approvalId);
      const second = await refund(gate, `still-${hold}-2`, 500);
      await gate.refresh(page);
      await page.getByText("Paused, and out of date").waitFor();
      await page.locator(`#${first.approvalId}.gone`).waitFor();
      assert.deepEqual(await link.boundingBox(), place);
      await button(page, "Update").click();
      await page.locator(`#${second.approvalId}`).waitFor();
    }
  },

  async "signing out closes other tabs, and works with local storage cleared"(gate) {
    const path = `/approvals/${(await refund(gate, "left-open", 500)).approvalId}`;
    const other = await gate.open(path, "otto", true);
    await button(await gate.open("/", "otto"), "Sign out").click();
    await other.getByRole("heading", { name: "Sign in" }).waitFor();
    assert.doesNotMatch(await other.content(), /left-open/);
    await other.close();

    const page = await gate.open("/agents", "olga");
    const session = /^session_\S+ .*olga.*$/m;
    assert.match(await gate.cli("operator", "list"), session);
    // A refresh that finds the proof gone while the form is on its way must not cut the form off.
    const refused = page.waitForResponse((response) => response.status() === 401);
    await page.route("**/sign-out", (route) => refused.then(() => route.continue()));
    await button(page, "Sign out").evaluate((signOut) => {
      localStorage.clear();
      signOut.click();
      dispatchEvent(new Event("visibilitychange"));
    });
    await page.getByRole("heading", { name: "Sign in" }).waitFor();
    assert.deepEqual(await page.context().cookies(), []);
    assert.match(await gate.cli("audit", "--events", "--json"), /"operator_session_revoked".*"olga"/);

    // A page with nothing to update notices the end of its session too.
    const revoked = await gate.open("/agents", "rita");
    await gate.cli("operator", "revoke", "rita");
    await gate.refresh(revoked);
    await revoked.getByRole("heading", { name: "Sign in" }).waitFor();
  },

  async "an operator is offered only what their role and groups allow"(gate) {
    const path = `/approvals/${(await gate.call("treasurer", "shop__refund", { order: "big", amount: 9000 })).approvalId}`;
    const { callId } = await refund(gate, "lost-viewed", 5);
    const viewer = await gate.open(path, "vera");
    await gate.shows(viewer.locator("body"), "vera · viewer", "that takes the role approver");
    for (const other of [path, "/unknown", "/agents/support"]) {
      assert.equal(await (await gate.open(other, "vera")).locator("main form").count(), 0);
    }
    await gate.shows((await gate.open(path)).locator("#answer"), "an operator of the group finance");
    const approver = await gate.open(path, "fin");
    await gate.follow(button(approver, "Approve"));
    await gate.shows(approver.locator("#state"), "Approved by fin");
    await gate.cli("resolve", callId, "--happened");
  },

  async "an admin suspends an agent and resumes it"(gate) {
    const page = await gate.open("/agents/stoppable");
    await page.getByLabel("Reason").fill("it loops");
    await gate.follow(button(page, "Suspend"));
    await gate.shows(page.locator(".notice"), "Suspended by ana", "it loops");
    await gate.fits(page, "suspended");
    assert.equal((await gate.call("stoppable", "shop__get", { order: "1" }, { node: -1 })).reason, "suspended");
    await gate.shows((await gate.open("/agents?q=suspended")).locator("tbody"), /^stoppable\s+suspended/);
    await gate.shows((await gate.open("/")).locator(".notice"), "Suspended: stoppable");
    await gate.follow(button(await gate.open("/agents/stoppable"), "Resume"));
    assert.equal((await gate.call("stoppable", "shop__get", { order: "1" }, { node: -1 })).outcome, "success");
  },

  async "a request and its call say why the session asks"(gate) {
    const read = await gate.call("wary", "shop__get", { order: "1" });
    const { approvalId, callId } = await gate.call("wary", "shop__refund", { order: "1", amount: 5 });
    await gate.shows((await gate.open("/approvals?agent=wary")).locator("tbody"), "its session has read untrusted text");
    await gate.shows((await gate.open(`/approvals/${approvalId}`)).locator("main"), /Why it asks\s+.*shop__get/);
    await gate.shows((await gate.open(`/calls/${callId}`)).locator("main"), "Untrusted session", read.callId);
  },
};
