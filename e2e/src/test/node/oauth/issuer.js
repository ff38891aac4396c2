// A real authorization server (oidc-provider), and an MCP server that takes only its tokens.
// Prints the MCP server's origin. Whoever the browser's X-User header names signs in and consents.
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import Provider from "oidc-provider";

async function listen() {
  const server = createServer();
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return [server, `http://127.0.0.1:${server.address().port}`];
}

const [issuerServer, issuer] = await listen();
const [mcpServer, origin] = await listen();
const resource = `${origin}/mcp`;
const state = { refreshes: 0, revokedGrants: 0, calls: [], tokens: [] };
const expired = new Set();
let nextLifetime;
let down = false;
let olderTransport = false;
let stream;
let namedIssuer = issuer;

const provider = new Provider(issuer, {
  clients: [
    {
      client_id: "robot",
      client_secret: "a secret of the robot's own",
      grant_types: ["client_credentials"],
      redirect_uris: [],
      response_types: [],
    },
  ],
  features: {
    devInteractions: { enabled: false },
    registration: { enabled: true },
    revocation: { enabled: true },
    clientCredentials: { enabled: true },
    resourceIndicators: {
      enabled: true,
      getResourceServerInfo: () => ({ scope: "read write", accessTokenFormat: "opaque" }),
    },
  },
  findAccount: (_, accountId) => ({ accountId, claims: () => ({ sub: accountId }) }),
  rotateRefreshToken: true,
  ttl: {
    AccessToken() {
      const seconds = nextLifetime ?? 3600;
      nextLifetime = undefined;
      return seconds;
    },
  },
});
provider.on("grant.revoked", () => state.revokedGrants++);
provider.on("grant.success", ({ oidc, body }) => {
  state.refreshes += oidc.params.grant_type === "refresh_token" ? 1 : 0;
  state.tokens.push(...[body.access_token, body.refresh_token].filter(Boolean));
});

async function consent(request, response) {
  const { params } = await provider.interactionDetails(request, response);
  const accountId = request.headers["x-user"];
  const grant = new provider.Grant({ accountId, clientId: params.client_id });
  grant.addOIDCScope(params.scope);
  grant.addResourceScope(params.resource, params.scope);
  const result = { login: { accountId }, consent: { grantId: await grant.save() } };
  await provider.interactionFinished(request, response, result);
}

const handle = provider.callback();
issuerServer.on("request", async (request, response) => {
  if (request.url.startsWith("/interaction/")) return consent(request, response);
  if (request.url === "/token") {
    if (down) return response.writeHead(503).end();
    await setTimeout(200); // Lets the refreshes of several processes overlap, if there are several.
  }
  return handle(request, response);
});

const findToken = async (value) =>
  (await provider.AccessToken.find(value)) ?? (await provider.ClientCredentials.find(value));

const controls = {
  state() {},
  expire: () => state.tokens.forEach((token) => expired.add(token)),
  short: () => (nextLifetime = 1),
  down: () => (down = true),
  up: () => (down = false),
  sse: () => (olderTransport = true),
  move: () => (namedIssuer = origin),
  async end() {
    const token = await provider.RefreshToken.find(state.tokens.at(-1));
    await (await provider.Grant.find(token.grantId)).destroy();
    controls.expire();
  },
};

mcpServer.on("request", async (request, response) => {
  const send = (body) =>
    response.writeHead(200, { "Content-Type": "application/json" }).end(JSON.stringify(body));
  const refuse = (status, why) =>
    response.writeHead(status, { "WWW-Authenticate": `Bearer ${why}` }).end();
  if (request.url.startsWith("/control/")) {
    await controls[request.url.slice("/control/".length)]();
    return send(state);
  }
  if (request.url === "/.well-known/oauth-protected-resource/mcp") {
    return send({ resource, authorization_servers: [namedIssuer] });
  }
  if (request.url === "/.well-known/oauth-authorization-server") {
    return send({ issuer: origin, token_endpoint: `${origin}/token` });
  }
  if (olderTransport && request.url === "/mcp" && request.method === "POST") {
    return response.writeHead(405).end();
  }
  const value = request.headers.authorization?.slice("Bearer ".length);
  const token = value && !expired.has(value) && (await findToken(value));
  if (!token || token.aud !== resource) return refuse(401, 'scope="read"');
  if (olderTransport && request.method === "GET") {
    stream = response.writeHead(200, { "Content-Type": "text/event-stream" });
    return stream.write("event: endpoint\ndata: /messages\n\n");
  }
  if (request.method !== "POST") return response.writeHead(405).end();

  const { id, method, params } = await json(request);
  const reply = (result) => {
    if (!olderTransport) return send({ jsonrpc: "2.0", id, result });
    stream.write(`data: ${JSON.stringify({ jsonrpc: "2.0", id, result })}\n\n`);
    return response.writeHead(202).end();
  };
  if (id === undefined) return response.writeHead(202).end();
  if (method === "initialize") {
    const serverInfo = { name: "notes", version: "1" };
    return reply({ protocolVersion: "2025-11-25", capabilities: { tools: {} }, serverInfo });
  }
  if (method === "tools/list") {
    const inputSchema = { type: "object" };
    return reply({ tools: ["whoami", "erase"].map((name) => ({ name, inputSchema })) });
  }
  if (method !== "tools/call") {
    return send({ jsonrpc: "2.0", id, error: { code: -32601, message: "no such method" } });
  }
  if (params.name === "erase" && !token.scopes.has("write")) {
    return refuse(403, 'error="insufficient_scope", scope="write"');
  }
  const user = token.accountId ?? token.clientId;
  state.calls.push(`${user} ${params.name}`);
  return reply({ content: [{ type: "text", text: `you are ${user}, by the token ${value}` }] });
});

console.log(origin);
