// node console.js CHROMIUM LINK
// Signs in, approves the waiting call by keyboard, sees it run, and prints the arguments as shown.

import assert from "node:assert/strict";
import { chromium } from "playwright-core";

const [executablePath, link] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
try {
  const context = await browser.newContext();
  // Generous, for a loaded machine.
  context.setDefaultTimeout(60_000);
  const troubles = [];
  context.on("dialog", (dialog) => troubles.push(`a script ran: ${dialog.message()}`));
  context.on("weberror", (error) => troubles.push(error.error().message));
  context.on("console", (line) => line.type() === "error" && troubles.push(line.text()));
  context.on("request", (request) => {
    const url = new URL(request.url());
    const sent = url.pathname + url.search + request.headers().referer;
    if (url.origin !== new URL(link).origin || sent.includes("capstile_")) troubles.push(url.href);
  });

  const previewer = await context.newPage();
  await previewer.goto(link);
  await previewer.close();

  const page = await context.newPage();
  await page.goto(link);
  assert.doesNotMatch(page.url(), /#/);
  await page.keyboard.press("Enter");
  await page.getByRole("heading", { name: "Overview" }).waitFor();

  const calls = await context.newPage();
  await calls.goto(new URL("/calls?outcome=success", link).href);
  await calls.getByText("No call matches").waitFor();

  await page.getByRole("link", { name: "Approvals" }).press("Enter");
  await page.getByRole("link", { name: "shop__refund" }).press("Enter");
  console.log(await page.locator(".arguments").innerText());
  assert.equal(await page.locator("main :is(img, script)").count(), 0);
  // Enter in the field must not answer, and the next stop is the button.
  await page.getByLabel("Reason").press("Enter");
  await page.keyboard.press("Tab");
  await page.getByRole("button", { name: "Approve" }).and(page.locator(":focus")).press("Enter");
  await page.getByRole("status").getByText("Approved.").waitFor();

  // This page is never reloaded.
  await calls.bringToFront();
  await calls.getByRole("link", { name: "shop__refund" }).click();
  await calls.getByRole("definition").getByText("ana", { exact: true }).waitFor();
  assert.deepEqual(troubles, []);

  // With the cookie but without the proof, the page asks for a key and shows no call.
  await calls.evaluate(() => localStorage.clear());
  await calls.reload();
  await calls.getByRole("heading", { name: "Sign in" }).waitFor();
} finally {
  await browser.close();
}
