// node console-issuer.js CHROMIUM
// Runs a real OpenID provider and prints its address. Then reads the console's address and a
// request's id. Three people sign in: one has no role, one is the call's actor, and one may approve.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { createInterface } from "node:readline";
import Provider from "oidc-provider";
import { chromium } from "playwright-core";

const GROUPS = { eve: ["interns"], ana: ["finance"], fay: ["staff", "finance"] };

const server = createServer().listen(0, "127.0.0.1");
await once(server, "listening");
// Another site than the console's, so that the cookie must survive a cross-site redirect.
const issuer = `http://localhost:${server.address().port}`;
console.log(issuer);
const input = createInterface({ input: process.stdin });
const [gate, approvalId] = (await once(input, "line"))[0].split(" ");
input.close();

const provider = new Provider(issuer, {
  clients: [
    { client_id: "console", client_secret: "a secret+", redirect_uris: [`${gate}/sign-in/callback`] },
  ],
  claims: { profile: ["groups"] },
  pkce: { required: () => true },
  features: { devInteractions: { enabled: false } },
  findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, groups: GROUPS[sub] }) }),
});
let person;
server.on("request", async (request, response) => {
  if (!request.url.startsWith("/interaction/")) return provider.callback()(request, response);
  const grant = new provider.Grant({ accountId: person, clientId: "console" });
  grant.addOIDCScope("openid profile email");
  const result = { login: { accountId: person }, consent: { grantId: await grant.save() } };
  await provider.interactionFinished(request, response, result);
});

const browser = await chromium.launch({
  executablePath: process.argv[2],
  args: ["--disable-gpu", "--disable-quic"],
});

async function signIn(name) {
  person = name;
  const context = await browser.newContext();
  // Generous, for a loaded machine.
  context.setDefaultTimeout(60_000);
  const page = await context.newPage();
  await page.goto(gate);
  await page.getByRole("link", { name: "company account" }).click();
  return page;
}

async function approveAs(name) {
  const page = await signIn(name);
  await page.getByRole("button", { name: "Sign out" }).waitFor();
  assert.doesNotMatch(page.url(), /capstile_|code=/);
  return page.evaluate(async (id) => {
    const proof = localStorage.getItem("capstile-proof");
    const body = new URLSearchParams({ answer: "yes", proof });
    return (await fetch(`/approvals/${id}`, { method: "POST", body })).status;
  }, approvalId);
}

try {
  await (await signIn("eve")).getByText("has a role here").waitFor();
  assert.equal(await approveAs("ana"), 403);
  assert.equal(await approveAs("fay"), 200);
} finally {
  await browser.close();
  server.close();
}
